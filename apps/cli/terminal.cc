#include "apps/cli/terminal.h"

#include <termios.h>
#include <unistd.h>

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <optional>
#include <string>
#include <string_view>

#include "apps/cli/console.h"

namespace gd::cli {
namespace {

constexpr size_t kBarWidth = 24;

// While one lives, a terminal hands over each key as it is pressed, Ctrl-C too.
class SingleKeys {
 public:
  SingleKeys() : is_terminal_(tcgetattr(STDIN_FILENO, &saved_) == 0) {
    termios mode = saved_;
    mode.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO | ISIG);
    mode.c_cc[VMIN] = 1;
    mode.c_cc[VTIME] = 0;
    if (is_terminal_) tcsetattr(STDIN_FILENO, TCSANOW, &mode);
  }
  SingleKeys(const SingleKeys&) = delete;
  SingleKeys& operator=(const SingleKeys&) = delete;
  ~SingleKeys() {
    if (is_terminal_) tcsetattr(STDIN_FILENO, TCSANOW, &saved_);
  }

 private:
  termios saved_{};
  bool is_terminal_;
};

}  // namespace

std::optional<char> AskForKey(std::string_view prompt, std::string_view keys) {
  constexpr char kControlC = 3, kControlD = 4;
  const SingleKeys single_keys;
  Print(prompt);
  for (char key = 0; read(STDIN_FILENO, &key, 1) == 1 && key != kControlC && key != kControlD;) {
    if (keys.find(key) == std::string_view::npos) continue;
    Print(std::string{key, '\n'});
    return key;
  }
  Print("\n");
  return std::nullopt;
}

ProgressBar::ProgressBar() : enabled_(IsTerminal(stderr)) {}

void ProgressBar::Show(uint64_t done, uint64_t total) {
  const auto now = std::chrono::steady_clock::now();
  if (!enabled_ || total == 0 || now - last_time_ < std::chrono::milliseconds(100)) return;
  last_time_ = now;
  std::string bar(done * kBarWidth / total, '=');
  bar.resize(kBarWidth, ' ');
  const std::string line = "\r[" + bar + "] " + std::to_string(done) + "/" + std::to_string(total);
  std::fprintf(stderr, "%-48s", line.c_str());
  shown_ = true;
}

void ProgressBar::Clear() {
  if (shown_) std::fprintf(stderr, "\r%48s\r", "");
  shown_ = false;
}

}  // namespace gd::cli
