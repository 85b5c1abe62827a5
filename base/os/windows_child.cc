#include <array>
#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "base/os/process.h"
#include "base/os/windows_api.h"
#include "base/os/windows_command_line.h"
#include "base/os/windows_pipe.h"
#include "base/status.h"
#include "base/text.h"

namespace gd::inline base {
namespace {

using StandardHandles = std::array<OwnedHandle, 3>;

BOOL WINAPI LeaveControlCToChild(DWORD event) { return event == CTRL_C_EVENT; }

OwnedHandle InheritableCopy(DWORD stream) {
  HANDLE copy = nullptr;
  DuplicateHandle(GetCurrentProcess(), GetStdHandle(stream), GetCurrentProcess(), &copy, 0, TRUE,
                  DUPLICATE_SAME_ACCESS);
  return Own(copy);
}

// The child inherits `streams` and no other handle, since other threads start programs too.
absl::StatusOr<PROCESS_INFORMATION> Launch(const std::vector<std::string>& arguments,
                                           const StandardHandles& streams, DWORD flags) {
  GD_ASSIGN_OR_RETURN(CommandLine command, CommandLineFor(arguments));
  std::vector<HANDLE> inherited;
  for (const OwnedHandle& stream : streams) {
    if (stream) inherited.push_back(stream.get());
  }
  SIZE_T size = 0;
  InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
  std::vector<std::byte> storage(size);
  auto* const attributes = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(storage.data());
  InitializeProcThreadAttributeList(attributes, 1, 0, &size);
  const absl::Cleanup deleter = [&] { DeleteProcThreadAttributeList(attributes); };
  UpdateProcThreadAttribute(attributes, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                            static_cast<void*>(inherited.data()), inherited.size() * sizeof(HANDLE),
                            nullptr, nullptr);
  STARTUPINFOEXW startup{{.cb = sizeof(startup),
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdInput = streams[0].get(),
                          .hStdOutput = streams[1].get(),
                          .hStdError = streams[2].get()},
                         attributes};
  PROCESS_INFORMATION process;
  if (!CreateProcessW(command.program.c_str(), command.line.data(), nullptr, nullptr,
                      !inherited.empty(), flags | EXTENDED_STARTUPINFO_PRESENT, nullptr, nullptr,
                      &startup.StartupInfo, &process)) {
    const DWORD error = GetLastError();
    return WindowsError(error, Concat("cannot run ", arguments[0]));
  }
  return process;
}

// A group of processes that all end when its handle closes, even if we are killed.
OwnedHandle NewJob() {
  OwnedHandle job = Own(CreateJobObjectW(nullptr, nullptr));
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{{.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE}};
  SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof(limits));
  return job;
}

class WindowsChild final : public ChildProcess {
 public:
  explicit WindowsChild(Mode mode) : mode_(mode) {
    if (mode_ == Mode::kOnTerminal) SetConsoleCtrlHandler(LeaveControlCToChild, TRUE);
  }
  ~WindowsChild() override {
    for (ChildPipe* pipe : {&input_, &output_, &errors_}) pipe->Close();
    if (process_ && mode_ == Mode::kIsolated) {
      TerminateJobObject(job_.get(), 1);
      TerminateProcess(process_.get(), 1);  // In case it could not join the job.
    }
    if (process_) WaitForSingleObject(process_.get(), INFINITE);
    if (mode_ == Mode::kOnTerminal) SetConsoleCtrlHandler(LeaveControlCToChild, FALSE);
  }

  absl::Status Spawn(const std::vector<std::string>& arguments) {
    StandardHandles streams;
    DWORD flags = CREATE_SUSPENDED;  // So that it starts nothing before it is in the job.
    if (mode_ == Mode::kOnTerminal) {
      streams = {InheritableCopy(STD_INPUT_HANDLE), InheritableCopy(STD_OUTPUT_HANDLE),
                 InheritableCopy(STD_ERROR_HANDLE)};
    } else {
      GD_ASSIGN_OR_RETURN(streams[0], input_.Open(ChildPipe::Direction::kToChild));
      GD_ASSIGN_OR_RETURN(streams[1], output_.Open(ChildPipe::Direction::kFromChild));
      GD_ASSIGN_OR_RETURN(streams[2], errors_.Open(ChildPipe::Direction::kFromChild));
      // Where we have no console, as under an editor, the child would open a window for its own.
      if (mode_ == Mode::kIsolated || GetConsoleCP() == 0) flags |= CREATE_NO_WINDOW;
    }
    GD_ASSIGN_OR_RETURN(const PROCESS_INFORMATION started, Launch(arguments, streams, flags));
    process_ = Own(started.hProcess);
    if (mode_ == Mode::kIsolated) {
      input_.Close();
      job_ = NewJob();
      AssignProcessToJobObject(job_.get(), process_.get());
    }
    ResumeThread(Own(started.hThread).get());
    return absl::OkStatus();
  }

  bool Exchange(std::string_view& input, ProgramResult& result) override {
    constexpr DWORD kWaitMilliseconds = 20;
    // Something that the program left running may hold the pipes open, so its exit is the end.
    if (WaitForSingleObject(process_.get(), 0) == WAIT_OBJECT_0) return TakeEnd(result);
    const bool had_input = !input.empty();
    input_.Send(input);
    if (is_input_over_ && !input_.IsSending()) input_.Close();
    const bool has_output = output_.Receive(result.output);
    const bool has_errors = errors_.Receive(result.errors);
    if (has_output || has_errors || (had_input && input.empty())) return true;
    std::vector<HANDLE> events = {process_.get()};
    for (const ChildPipe* pipe : {&input_, &output_, &errors_}) pipe->AddEventTo(events);
    WaitForMultipleObjects(static_cast<DWORD>(events.size()), events.data(), FALSE,
                           kWaitMilliseconds);
    return true;
  }

  void CloseInput() override { is_input_over_ = true; }

 private:
  // Returns true if there was output left, which the caller must see before it hears of the end.
  bool TakeEnd(ProgramResult& result) {
    const size_t known_size = result.output.size() + result.errors.size();
    output_.ReceiveRest(result.output);
    errors_.ReceiveRest(result.errors);
    if (result.output.size() + result.errors.size() > known_size) return true;
    DWORD code = 0;
    GetExitCodeProcess(process_.get(), &code);
    constexpr int kInterrupted = 130;
    if (code == STATUS_CONTROL_C_EXIT) {
      result.status = kInterrupted;
      result.ending = "was ended by Ctrl-C";
    } else if (static_cast<int>(code) < 0) {
      result.ending = Concat("was ended by error 0x", absl::Hex(code));
    } else {
      result.status = static_cast<int>(code);
      result.ending = Concat("exited with status ", code);
    }
    return false;
  }

  const Mode mode_;
  ChildPipe input_, output_, errors_;
  OwnedHandle process_, job_;
  bool is_input_over_ = false;
};

}  // namespace

absl::StatusOr<std::unique_ptr<ChildProcess>> ChildProcess::Start(
    // NOLINTNEXTLINE(performance-unnecessary-value-param): the POSIX version changes them.
    std::vector<std::string> arguments, Mode mode) {
  auto child = std::make_unique<WindowsChild>(mode);
  GD_RETURN_IF_ERROR(child->Spawn(arguments));
  return child;
}

absl::Status OpenInBrowser(const std::string& url) {
  // Linking ShellExecute would slow the start of every command.
  GD_ASSIGN_OR_RETURN(const PROCESS_INFORMATION started,
                      Launch({"rundll32", "url.dll,FileProtocolHandler", url}, {}, 0));
  CloseHandle(started.hThread);
  CloseHandle(started.hProcess);
  return absl::OkStatus();
}

}  // namespace gd::inline base
