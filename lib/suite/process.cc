#include "lib/suite/process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstddef>
#include <string>
#include <string_view>
#include <thread>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "base/limits.h"
#include "base/status.h"
#include "base/text.h"

namespace gd {
namespace {

constexpr size_t kKeptErrorSize = 2000;

class Pipe {
 public:
  Pipe() = default;
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;
  ~Pipe() {
    Close(ends_[0]);
    Close(ends_[1]);
  }

  // Other threads start programs too, and those must not inherit it.
  bool Open() { return pipe2(ends_.data(), O_CLOEXEC) == 0; }
  int reader() const { return ends_[0]; }  // -1 after the end of the data.
  int writer() const { return ends_[1]; }
  void CloseWriter() { Close(ends_[1]); }

  void ReadSome(std::string& text) {
    std::array<char, 1 << 16> buffer;
    const ssize_t size = read(ends_[0], buffer.data(), buffer.size());
    if (size > 0) text.append(buffer.data(), static_cast<size_t>(size));
    if (size == 0 || (size < 0 && errno != EINTR)) Close(ends_[0]);
  }

 private:
  static void Close(int& end) {
    if (end >= 0) close(std::exchange(end, -1));
  }

  std::array<int, 2> ends_{-1, -1};
};

// A program that leads a session of its own, so that one signal ends all that it started.
class Child {
 public:
  Child() = default;
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() {
    if (id_ <= 0) return;
    kill(-id_, SIGKILL);
    while (waitpid(id_, nullptr, 0) < 0 && errno == EINTR) continue;
  }

  // Returns an errno, or 0.
  int Start(std::vector<std::string> arguments, int output, int errors) {
    std::vector<char*> argv;
    argv.reserve(arguments.size() + 1);
    for (std::string& argument : arguments) argv.push_back(argument.data());
    argv.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigaddset(&signals, SIGPIPE);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    const int error = posix_spawnp(&id_, argv[0], &actions, &attributes, argv.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) id_ = 0;
    return error;
  }

  // Leaves the process unreaped, so that its id cannot pass to another before the destructor.
  bool HasEnded() {
    if (waitid(P_PID, static_cast<id_t>(id_), &end_, WEXITED | WNOHANG | WNOWAIT) != 0) id_ = 0;
    return id_ == 0 || end_.si_pid != 0;
  }

  // Empty after an exit with 0.
  std::string Complaint() const {
    if (id_ == 0) return "ended with a status that the system did not keep";
    if (end_.si_code != CLD_EXITED) return Concat("was ended by signal ", end_.si_status);
    return end_.si_status == 0 ? "" : Concat("exited with status ", end_.si_status);
  }

 private:
  pid_t id_ = 0;
  siginfo_t end_{};
};

absl::Status FailureOf(std::string_view complaint, const std::string& errors) {
  const absl::string_view said = absl::StripAsciiWhitespace(errors);
  return absl::UnknownError(Concat("the command ", complaint, said.empty() ? "" : ":\n", said));
}

}  // namespace

absl::StatusOr<std::string> RunProcess(const std::vector<std::string>& arguments,
                                       const ProcessLimits& limits, const Execution& execution) {
  using Clock = std::chrono::steady_clock;
  constexpr int kPollMilliseconds = 20;
  Pipe output_pipe, error_pipe;
  if (!output_pipe.Open() || !error_pipe.Open()) {
    return absl::ErrnoToStatus(errno, "cannot make a pipe");
  }
  Child child;
  if (const int error = child.Start(arguments, output_pipe.writer(), error_pipe.writer())) {
    return absl::ErrnoToStatus(error, Concat("cannot run ", arguments[0]));
  }
  output_pipe.CloseWriter();
  error_pipe.CloseWriter();

  std::string output, errors;
  const Clock::time_point start = Clock::now();
  for (auto pause = std::chrono::microseconds(50);;) {
    // Something that the program left running may hold the pipes open, so its exit is the end.
    const bool has_ended = child.HasEnded();
    std::array<pollfd, 2> pipes{{{output_pipe.reader(), POLLIN}, {error_pipe.reader(), POLLIN}}};
    const bool is_open = pipes[0].fd >= 0 || pipes[1].fd >= 0;
    const int ready =
        poll(pipes.data(), pipes.size(), is_open && !has_ended ? kPollMilliseconds : 0);
    if (has_ended && ready == 0) break;
    if (pipes[0].revents != 0) output_pipe.ReadSome(output);
    if (pipes[1].revents != 0) error_pipe.ReadSome(errors);
    if (!is_open) std::this_thread::sleep_for(pause = std::min(pause * 2, decltype(pause)(10'000)));

    if (errors.size() > kKeptErrorSize) errors.erase(0, errors.size() - kKeptErrorSize);
    if (output.size() > limits.max_output_size) return TooLargeError(limits.max_output_size);
    GD_RETURN_IF_ERROR(execution.Report("running", 0, 0));
    if (std::chrono::duration<double>(Clock::now() - start).count() > limits.timeout_seconds) {
      return FailureOf(Concat("timed out after ", limits.timeout_seconds, " s"), errors);
    }
  }
  const std::string complaint = child.Complaint();
  if (!complaint.empty()) return FailureOf(complaint, errors);
  return output;
}

}  // namespace gd
