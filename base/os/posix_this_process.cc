#include <fcntl.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "absl/cleanup/cleanup.h"
#include "base/os/pages.h"
#include "base/os/posix_environment.h"
#include "base/os/this_process.h"

#ifdef __APPLE__
#include <mach-o/dyld.h>
#else
#include <malloc.h>
#endif

namespace gd::inline base {
namespace {

constexpr std::array kEndingSignals{SIGINT, SIGTERM, SIGHUP};

sigset_t EndingSignals() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : kEndingSignals) sigaddset(&signals, signal);
  return signals;
}

#ifdef __GLIBC__
// Faulting in small pages is a third of a diff. So the heap grows once, by addresses that cost
// nothing until they are used, asks for huge pages there, and keeps what is freed.
void PutHeapOnHugePages() {
  constexpr int kReserve = 1 << 30, kUsualPadding = 128 << 10, kLargestHeapBlock = 32 << 20;
  // A tiny run ends sooner than one huge page is cleared.
  constexpr size_t kOnSmallPages = size_t{256} << 10;
  char* const start = static_cast<char*>(sbrk(0));
  mallopt(M_MMAP_THRESHOLD, kLargestHeapBlock);
  mallopt(M_TRIM_THRESHOLD, 2 * (kReserve - 1));
  mallopt(M_TOP_PAD, kReserve);
  const size_t gap = -(reinterpret_cast<uintptr_t>(start) + kOnSmallPages) % kHugePageSize;
  // This block makes the heap grow. It is never used, and ends just short of a huge page.
  [[maybe_unused]] static void* volatile skipped = std::malloc(gap + 2 * kHugePageSize);
  mallopt(M_TOP_PAD, kUsualPadding);
  if (static_cast<char*>(sbrk(0)) - start < kReserve) return;
  char* const first_huge_page = start + gap + 2 * kHugePageSize + kOnSmallPages;
  heap_has_huge_pages = madvise(first_huge_page, kReserve - 4 * kHugePageSize, MADV_HUGEPAGE) == 0;
}
#endif

}  // namespace

void PrepareProcess() {
  std::signal(SIGXFSZ, SIG_IGN);  // The write then fails, and we report it.
#ifdef __GLIBC__
  // For each thread glibc reserves 64 MiB of heap and 8 of stack, which `ulimit -v` counts.
  if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) {
    mallopt(M_ARENA_MAX, 1);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, size_t{512} << 10);
    pthread_setattr_default_np(&attributes);
    pthread_attr_destroy(&attributes);
  } else {
    PutHeapOnHugePages();
  }
#endif
}

std::string OwnPath() {
#ifdef __APPLE__
  uint32_t size = 0;
  _NSGetExecutablePath(nullptr, &size);
  std::string path(size, '\0');
  _NSGetExecutablePath(path.data(), &size);
  return std::filesystem::canonical(path.c_str());
#else
  return std::filesystem::read_symlink("/proc/self/exe");
#endif
}

std::string EnvironmentVariable(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::vector<std::string> EnvironmentVariableNames() {
  std::vector<std::string> names;
  for (char** entry = Environment(); *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    names.emplace_back(text.substr(0, text.find('=')));
  }
  return names;
}

std::string HomeFolder() { return EnvironmentVariable("HOME"); }

void IgnoreBrokenPipes() { std::signal(SIGPIPE, SIG_IGN); }

bool IsBrokenPipe() { return errno == EPIPE; }

bool IsTerminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

std::string PathOfStream(std::FILE* stream) {
#ifdef __APPLE__
  // Its /dev/stdout is on a device of its own, and so never equals the file.
  std::array<char, PATH_MAX> path{};
  fcntl(fileno(stream), F_GETPATH, path.data());
  return path.data();
#else
  return stream == stdin ? "/dev/stdin" : "/dev/stdout";
#endif
}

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
