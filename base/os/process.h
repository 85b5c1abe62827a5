#ifndef GOLDENDIFF_BASE_OS_PROCESS_H_
#define GOLDENDIFF_BASE_OS_PROCESS_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "base/execution.h"

// Runs other programs. The first argument is looked up on the PATH, and no shell comes between.
// On Windows, `sh` and `/bin/sh` name the shell of Git for Windows.
//
//   GD_ASSIGN_OR_RETURN(ProgramResult result, RunProcess({"git", "hash-object", "--stdin"}, text));
namespace gd::inline base {

struct ProgramResult {
  int status = -1;     // The exit status, or 128 plus the number of a signal, or -1 for neither.
  std::string ending;  // The same in words: "exited with status 3", "timed out after 5 s".
  std::string output, errors;
};

// These fail only if the program cannot start; with NotFound if there is none of that name.
absl::StatusOr<ProgramResult> RunProcess(const std::vector<std::string>& arguments,
                                         std::string_view input = {});
// The program uses our standard streams, as an editor must. Ctrl-C reaches it, and not us.
absl::StatusOr<ProgramResult> RunOnTerminal(const std::vector<std::string>& arguments);

// Shows a page in the user's browser, and does not wait for that.
absl::Status OpenInBrowser(const std::string& url);

struct ProcessLimits {
  double timeout_seconds;
  uint64_t max_output_size;
};

// Runs a program with no input and no terminal, and returns its standard output. Unless it exits
// with 0, the error says how it ended, with the end of its standard error on the lines below.
// Nothing that it started outlives the call.
absl::StatusOr<std::string> RunIsolated(const std::vector<std::string>& arguments,
                                        const ProcessLimits& limits, const Execution& execution);

// A running program, and all that the functions of this file need from the system.
class ChildProcess {
 public:
  enum class Mode : uint8_t { kPiped, kOnTerminal, kIsolated };
  static absl::StatusOr<std::unique_ptr<ChildProcess>> Start(std::vector<std::string> arguments,
                                                             Mode mode);
  // Closes the pipes and waits for the program. An isolated one is killed, with all it started.
  virtual ~ChildProcess() = default;

  // Waits some milliseconds at most, sends the start of `input` and drops that from it, and appends
  // what the program has printed to `result`. Returns false once the program has ended and all its
  // output is read; `result` is then complete.
  virtual bool Exchange(std::string_view& input, ProgramResult& result) = 0;
  virtual void CloseInput() = 0;
};

// A program that answers many requests, such as `git cat-file --batch`. If it ends too soon, the
// error says how, with what it printed to standard error. Requests and answers may have any size.
class Coprocess {
 public:
  static absl::StatusOr<Coprocess> Start(const std::vector<std::string>& arguments);

  absl::Status Write(std::string_view bytes);
  absl::StatusOr<std::string> ReadLine(char end = '\n');  // The result leaves out `end`.
  absl::StatusOr<std::string> Read(size_t size);

 private:
  absl::Status Exchange(std::string_view& input);

  std::string name_;
  std::unique_ptr<ChildProcess> child_;
  ProgramResult printed_;
  size_t read_size_ = 0;  // Of `printed_.output`.
};

}  // namespace gd::inline base

#endif  // GOLDENDIFF_BASE_OS_PROCESS_H_
