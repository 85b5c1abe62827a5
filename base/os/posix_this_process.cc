#include <malloc.h>
#include <pthread.h>
#include <sys/resource.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "absl/cleanup/cleanup.h"
#include "base/os/this_process.h"

namespace gd::inline base {
namespace {

constexpr std::array kEndingSignals{SIGINT, SIGTERM, SIGHUP};

sigset_t EndingSignals() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : kEndingSignals) sigaddset(&signals, signal);
  return signals;
}

}  // namespace

void PrepareProcess() {
  std::signal(SIGXFSZ, SIG_IGN);  // The write then fails, and we report it.
#ifdef M_ARENA_MAX
  // For each thread glibc reserves 64 MiB of heap and 8 of stack, which `ulimit -v` counts.
  if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) {
    mallopt(M_ARENA_MAX, 1);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, size_t{512} << 10);
    pthread_setattr_default_np(&attributes);
    pthread_attr_destroy(&attributes);
  }
#endif
}

std::string OwnPath() { return std::filesystem::read_symlink("/proc/self/exe").string(); }

std::string EnvironmentVariable(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::vector<std::string> EnvironmentVariableNames() {
  std::vector<std::string> names;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    names.emplace_back(text.substr(0, text.find('=')));
  }
  return names;
}

void IgnoreBrokenPipes() { std::signal(SIGPIPE, SIG_IGN); }

bool IsTerminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

std::optional<char> ReadKey(std::string_view keys, absl::FunctionRef<void()> prompt) {
  constexpr char kControlC = 3, kControlD = 4;
  termios saved{};
  const bool is_terminal = tcgetattr(STDIN_FILENO, &saved) == 0;
  termios single_keys = saved;
  single_keys.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO | ISIG);
  single_keys.c_cc[VMIN] = 1;
  single_keys.c_cc[VTIME] = 0;
  if (is_terminal) tcsetattr(STDIN_FILENO, TCSANOW, &single_keys);
  const absl::Cleanup restorer = [&] {
    if (is_terminal) tcsetattr(STDIN_FILENO, TCSANOW, &saved);
  };
  prompt();  // Only now, or a quick answer would be echoed.
  for (char key = 0; read(STDIN_FILENO, &key, 1) == 1 && key != kControlC && key != kControlD;) {
    if (keys.find(key) != std::string_view::npos) return key;
  }
  return std::nullopt;
}

Uninterrupted::Uninterrupted() {
  const sigset_t signals = EndingSignals();
  sigset_t before;
  pthread_sigmask(SIG_BLOCK, &signals, &before);
  outermost_ = sigismember(&before, SIGINT) == 0;
}

Uninterrupted::~Uninterrupted() {
  const sigset_t signals = EndingSignals();
  if (outermost_) pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
}

bool Uninterrupted::Requested() {
  sigset_t pending;
  sigpending(&pending);
  return std::ranges::any_of(kEndingSignals, [&](int signal) {
    // One that is ignored, as under nohup, also waits while it is blocked.
    struct sigaction action{};
    return sigismember(&pending, signal) == 1 && sigaction(signal, nullptr, &action) == 0 &&
           action.sa_handler != SIG_IGN;
  });
}

}  // namespace gd::inline base
