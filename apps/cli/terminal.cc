#include "apps/cli/terminal.h"

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <optional>
#include <string>
#include <string_view>

#include "apps/cli/console.h"
#include "base/os/this_process.h"

namespace gd::cli {
namespace {

constexpr size_t kBarWidth = 24;

}  // namespace

std::optional<char> AskForKey(std::string_view prompt, std::string_view keys) {
  const std::optional<char> key = ReadKey(keys, [&] { Print(prompt); });
  Print(key ? std::string{*key, '\n'} : "\n");
  return key;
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
