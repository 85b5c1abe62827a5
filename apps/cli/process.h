#ifndef GOLDENDIFF_APPS_CLI_PROCESS_H_
#define GOLDENDIFF_APPS_CLI_PROCESS_H_

#include <string>
#include <string_view>
#include <utility>
#include <vector>

// The command's calls to the operating system for other programs and for signals.
namespace gd::cli {

struct ProgramResult {
  int status;  // 128 plus the number of a signal that ended it.
  std::string output, errors;
};

// Runs a program from the PATH, with no shell between. Throws Failure if it cannot start.
ProgramResult RunProgram(const std::vector<std::string>& arguments, std::string_view input = {});

// Suits the process to the system's limits on file size and memory. Call it first.
void PrepareProcess();

// The absolute path of the running command.
std::string OwnPath();

// While one lives, Ctrl-C and other requests to end wait, so that they leave no temporary file.
class Uninterrupted {
 public:
  Uninterrupted();
  Uninterrupted(const Uninterrupted&) = delete;
  Uninterrupted& operator=(const Uninterrupted&) = delete;
  ~Uninterrupted();

  // Whether such a request is waiting. A long call polls this to cancel itself.
  static bool Requested();

 private:
  bool outermost_;
};

// Freeing a large document takes milliseconds, and the system is about to take it all back.
template <typename Result>
const Result& KeepUntilExit(Result result) {
  static const Result* volatile kept;  // Reachable, so no leak to a checker.
  kept = new Result(std::move(result));
  return *kept;
}

}  // namespace gd::cli

#endif  // GOLDENDIFF_APPS_CLI_PROCESS_H_
