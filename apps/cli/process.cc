#include "apps/cli/process.h"

#include <malloc.h>
#include <pthread.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "apps/cli/command.h"
#include "apps/cli/files.h"

namespace gd::cli {
namespace {

constexpr std::array kEndingSignals{SIGINT, SIGTERM, SIGHUP};

sigset_t EndingSignals() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : kEndingSignals) sigaddset(&signals, signal);
  return signals;
}

[[noreturn]] void FailToRun(const std::string& program, int error) {
  throw Failure("cannot run " + program + ": " + std::strerror(error) +
                (error == ENOENT ? ". Install it, or put it on the PATH." : ""));
}

pid_t Spawn(const std::vector<std::string>& arguments, const std::array<File, 3>& streams) {
  std::vector<char*> words;
  words.reserve(arguments.size() + 1);
  for (const std::string& word : arguments) words.push_back(const_cast<char*>(word.c_str()));
  words.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    posix_spawn_file_actions_adddup2(&actions, fileno(streams[stream].get()), stream);
  }
  // Ctrl-C reaches the child also while we are Uninterrupted.
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
  pid_t child = 0;
  const int error = posix_spawnp(&child, words[0], &actions, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) FailToRun(arguments[0], error);
  return child;
}

}  // namespace

ProgramResult RunProgram(const std::vector<std::string>& arguments, std::string_view input) {
  // With nameless files in place of pipes, neither program can block the other.
  const std::array<File, 3> streams{File(std::tmpfile()), File(std::tmpfile()),
                                    File(std::tmpfile())};
  const auto& [in, out, errors] = streams;
  if (!in || !out || !errors ||
      (!input.empty() && std::fwrite(input.data(), input.size(), 1, in.get()) != 1) ||
      std::fseek(in.get(), 0, SEEK_SET) != 0) {
    throw Failure(std::string("cannot write a temporary file: ") + std::strerror(errno));
  }
  const pid_t child = Spawn(arguments, streams);
  int status = 0;
  while (waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) FailToRun(arguments[0], errno);
  }
  if (std::fseek(out.get(), 0, SEEK_SET) != 0 || std::fseek(errors.get(), 0, SEEK_SET) != 0) {
    FailToRun(arguments[0], errno);
  }
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
          ReadRest(out.get(), arguments[0]), ReadRest(errors.get(), arguments[0])};
}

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

}  // namespace gd::cli
