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
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <thread>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "base/os/posix_environment.h"
#include "base/os/process.h"
#include "base/os/this_process.h"
#include "base/status.h"
#include "base/text.h"

namespace gd::inline base {
namespace {

class Pipe {
 public:
  enum End : uint8_t { kReader, kWriter };

  Pipe() = default;
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;
  ~Pipe() { Close(); }

  // Other threads start programs too, and those must not inherit it.
  bool Open() {
#ifdef __APPLE__
    return pipe(ends_.data()) == 0 && fcntl(ends_[kReader], F_SETFD, FD_CLOEXEC) == 0 &&
           fcntl(ends_[kWriter], F_SETFD, FD_CLOEXEC) == 0;
#else
    return pipe2(ends_.data(), O_CLOEXEC) == 0;
#endif
  }
  int operator[](End end) const { return ends_[end]; }  // -1 once closed.
  void Close(End end) {
    if (ends_[end] >= 0) close(std::exchange(ends_[end], -1));
  }
  void Close() {
    Close(kReader);
    Close(kWriter);
  }

  void ReadSome(std::string& text) {
    std::array<char, 1 << 16> buffer;
    const ssize_t size = read(ends_[kReader], buffer.data(), buffer.size());
    if (size > 0) text.append(buffer.data(), static_cast<size_t>(size));
    if (size == 0 || (size < 0 && errno != EINTR)) Close(kReader);
  }
  void WriteSome(std::string_view& bytes) {
    const ssize_t size = write(ends_[kWriter], bytes.data(), bytes.size());
    if (size > 0) bytes.remove_prefix(static_cast<size_t>(size));
  }

 private:
  std::array<int, 2> ends_{-1, -1};
};

// The result views `arguments`.
std::vector<char*> ArgumentVector(std::vector<std::string>& arguments) {
  std::vector<char*> pointers(arguments.size() + 1);
  std::ranges::transform(arguments, pointers.begin(),
                         [](std::string& word) { return word.data(); });
  return pointers;
}

class PosixChild final : public ChildProcess {
 public:
  explicit PosixChild(Mode mode) : mode_(mode) {
    if (mode_ == Mode::kOnTerminal) on_interrupt_ = std::signal(SIGINT, SIG_IGN);
  }
  ~PosixChild() override {
    for (Pipe* pipe : {&input_, &output_, &errors_}) pipe->Close();
    // An isolated program leads a session of its own, so one signal ends all that it started.
    if (id_ > 0 && mode_ == Mode::kIsolated) kill(-id_, SIGKILL);
    while (id_ > 0 && waitpid(id_, nullptr, 0) < 0 && errno == EINTR) continue;
    if (mode_ == Mode::kOnTerminal) std::signal(SIGINT, on_interrupt_);
  }

  absl::Status Spawn(std::vector<std::string>& arguments) {
    const std::vector<char*> argv = ArgumentVector(arguments);
    if ((mode_ == Mode::kPiped && !input_.Open()) ||
        (mode_ != Mode::kOnTerminal && (!output_.Open() || !errors_.Open()))) {
      return absl::ErrnoToStatus(errno, "cannot make a pipe");
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (mode_ == Mode::kPiped) {
      // We keep the reading end open too, so that writing to an ended program raises no SIGPIPE.
      posix_spawn_file_actions_adddup2(&actions, input_[Pipe::kReader], STDIN_FILENO);
      fcntl(input_[Pipe::kWriter], F_SETFL, O_NONBLOCK);
    } else if (mode_ == Mode::kIsolated) {
      posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    }
    if (mode_ != Mode::kOnTerminal) {
      posix_spawn_file_actions_adddup2(&actions, output_[Pipe::kWriter], STDOUT_FILENO);
      posix_spawn_file_actions_adddup2(&actions, errors_[Pipe::kWriter], STDERR_FILENO);
    }
    // The program must not inherit the signals that we block or ignore.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigaddset(&signals, SIGPIPE);
    if (mode_ == Mode::kOnTerminal) sigaddset(&signals, SIGINT);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    constexpr int16_t kFlags = POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF;
    posix_spawnattr_setflags(&attributes,
                             mode_ == Mode::kIsolated ? kFlags | POSIX_SPAWN_SETSID : kFlags);
    const int error =
        posix_spawnp(&id_, argv[0], &actions, &attributes, argv.data(), Environment());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    output_.Close(Pipe::kWriter);
    errors_.Close(Pipe::kWriter);
    if (error == 0) return absl::OkStatus();
    id_ = 0;
    return absl::ErrnoToStatus(error, Concat("cannot run ", arguments[0]));
  }

  bool Exchange(std::string_view& input, ProgramResult& result) override {
    constexpr int kPollMilliseconds = 20;
    constexpr std::chrono::microseconds kLongestPause(10'000);
    // Something that the program left running may hold the pipes open, so its exit is the end.
    const bool has_ended = HasEnded();
    std::array<pollfd, 3> pipes{{{has_ended || input.empty() ? -1 : input_[Pipe::kWriter], POLLOUT},
                                 {output_[Pipe::kReader], POLLIN},
                                 {errors_[Pipe::kReader], POLLIN}}};
    const bool is_open =
        std::ranges::any_of(pipes, [](const pollfd& pipe) { return pipe.fd >= 0; });
    const int ready =
        poll(pipes.data(), pipes.size(), is_open && !has_ended ? kPollMilliseconds : 0);
    if (has_ended && ready == 0) {
      DescribeEnd(result);
      return false;
    }
    if (pipes[0].revents != 0) input_.WriteSome(input);
    if (pipes[1].revents != 0) output_.ReadSome(result.output);
    if (pipes[2].revents != 0) errors_.ReadSome(result.errors);
    if (!is_open) std::this_thread::sleep_for(pause_ = std::min(pause_ * 2, kLongestPause));
    return true;
  }

  void CloseInput() override { input_.Close(); }

 private:
  // Leaves the process unreaped, so that its id cannot pass to another before the destructor.
  bool HasEnded() {
    if (id_ != 0 && waitid(P_PID, static_cast<id_t>(id_), &end_, WEXITED | WNOHANG | WNOWAIT) != 0)
      id_ = 0;
    return id_ == 0 || end_.si_pid != 0;
  }

  void DescribeEnd(ProgramResult& result) const {
    if (id_ == 0) return void(result.ending = "ended with a status that the system did not keep");
    const bool exited = end_.si_code == CLD_EXITED;
    result.status = exited ? end_.si_status : 128 + end_.si_status;
    result.ending = Concat(exited ? "exited with status " : "was ended by signal ", end_.si_status);
  }

  const Mode mode_;
  Pipe input_, output_, errors_;
  pid_t id_ = 0;
  siginfo_t end_{};
  std::chrono::microseconds pause_{50};
  void (*on_interrupt_)(int) = SIG_DFL;
};

}  // namespace

absl::StatusOr<std::unique_ptr<ChildProcess>> ChildProcess::Start(
    std::vector<std::string> arguments, Mode mode) {
  auto child = std::make_unique<PosixChild>(mode);
  GD_RETURN_IF_ERROR(child->Spawn(arguments));
  return child;
}

absl::Status OpenInBrowser(const std::string& url) {
#ifdef __APPLE__
  const std::string opener = "open";
#else
  const std::string opener = "xdg-open";
#endif
  // The opener may last as long as the browser.
  constexpr char kScript[] = R"(command -v "$0" && { "$0" "$1" >/dev/null 2>&1 & })";
  GD_ASSIGN_OR_RETURN(const ProgramResult result,
                      RunProcess({"/bin/sh", "-c", kScript, opener, url}));
  return result.status == 0 ? absl::OkStatus()
                            : absl::ErrnoToStatus(ENOENT, Concat("cannot run ", opener));
}

absl::Status ReplaceProcess(std::vector<std::string> arguments) {
  execv(arguments[0].c_str(), ArgumentVector(arguments).data());
  return absl::ErrnoToStatus(errno, Concat("cannot start ", arguments[0]));
}

}  // namespace gd::inline base
