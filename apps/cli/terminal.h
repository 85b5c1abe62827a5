#ifndef GOLDENDIFF_APPS_CLI_TERMINAL_H_
#define GOLDENDIFF_APPS_CLI_TERMINAL_H_

#include <chrono>
#include <cstdint>
#include <optional>
#include <string_view>

namespace gd::cli {

// Prints `prompt`, and waits for one of `keys` on standard input. A terminal needs no Enter. Gives
// nothing at the end of the input, and for Ctrl-C or Ctrl-D.
std::optional<char> AskForKey(std::string_view prompt, std::string_view keys);

// One line on standard error, if that is a terminal and the work is not over at once.
class ProgressBar {
 public:
  ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { Clear(); }

  void Show(uint64_t done, uint64_t total);
  void Clear();

 private:
  bool enabled_;
  bool shown_ = false;
  std::chrono::steady_clock::time_point last_time_ = std::chrono::steady_clock::now();
};

}  // namespace gd::cli

#endif  // GOLDENDIFF_APPS_CLI_TERMINAL_H_
