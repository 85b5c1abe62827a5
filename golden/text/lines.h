#ifndef GOLDENDIFF_GOLDEN_TEXT_LINES_H_
#define GOLDENDIFF_GOLDEN_TEXT_LINES_H_

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

#include "base/text.h"
#include "golden/path/quoting.h"

namespace gd::inline golden {

inline bool IsBlank(char c) { return c == ' ' || c == '\t'; }

inline std::string_view TrimStart(std::string_view text) {
  while (!text.empty() && IsBlank(text.front())) text.remove_prefix(1);
  return text;
}

// The start of some input, in backticks, for a message.
inline std::string Backticked(std::string_view text) {
  constexpr size_t kMaxSize = 60;
  return Concat("`", Printable(text.substr(0, kMaxSize)), text.size() > kMaxSize ? "...`" : "`");
}

// Moves through a text line by line. A line has no ending, and no white space at its end.
class LineReader {
 public:
  explicit LineReader(std::string_view text, uint64_t first_number = 1)
      : rest_(text), number_(first_number - 1) {}

  bool Next() {
    if (rest_.empty()) return false;
    line_ = rest_.substr(0, rest_.find('\n'));
    rest_.remove_prefix(std::min(rest_.size(), line_.size() + 1));
    while (!line_.empty() && (IsBlank(line_.back()) || line_.back() == '\r'))
      line_.remove_suffix(1);
    ++number_;
    return true;
  }

  std::string_view line() const { return line_; }
  uint64_t number() const { return number_; }
  std::string_view rest() const { return rest_; }  // What follows the line.

  bool is_comment() const { return line_.starts_with('#'); }
  bool is_header() const { return !line_.empty() && !IsBlank(line_[0]) && !is_comment(); }

 private:
  std::string_view rest_, line_;
  uint64_t number_;
};

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_TEXT_LINES_H_
