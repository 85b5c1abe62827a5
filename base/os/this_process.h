#ifndef GOLDENDIFF_BASE_OS_THIS_PROCESS_H_
#define GOLDENDIFF_BASE_OS_THIS_PROCESS_H_

#include <cstdio>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"

// The running program: its signals, its environment and its terminal. Only a program may call what
// changes the whole process. The library never does.
namespace gd::inline base {

// Suits the process to the system: to its limits on file size and memory, and on Windows to its
// console and its long paths. Call it first.
void PrepareProcess();

// The absolute path of the running command.
std::string OwnPath();

// Empty if it is not set.
std::string EnvironmentVariable(const char* name);
std::vector<std::string> EnvironmentVariableNames();

// The user's home folder, as git understands it. Empty if there is none.
std::string HomeFolder();

// The folders in which programs are looked up, apart from any that depend on the current folder.
std::vector<std::filesystem::path> FoldersOnPath();

// From now on, a write to a pipe that nobody reads fails with EPIPE, and does not end the process.
void IgnoreBrokenPipes();
// Whether that is why the last write to a standard stream failed.
bool IsBrokenPipe();

// Hands the process over to the program at the path `arguments[0]`. Returns only if it cannot.
// Windows has no such call.
absl::Status ReplaceProcess(std::vector<std::string> arguments);

bool IsTerminal(std::FILE* stream);

// A path that leads to the file behind `stdin` or `stdout`, if the shell has redirected it to one.
std::string PathOfStream(std::FILE* stream);

// Prints a prompt with `prompt`, and waits for one of `keys` on standard input. A terminal needs no
// Enter. Gives nothing at the end of the input, and for Ctrl-C or Ctrl-D.
std::optional<char> ReadKey(std::string_view keys, absl::FunctionRef<void()> prompt);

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

}  // namespace gd::inline base

#endif  // GOLDENDIFF_BASE_OS_THIS_PROCESS_H_
