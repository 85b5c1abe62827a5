#ifndef GOLDENDIFF_DIFF_SEQUENCE_LINES_H_
#define GOLDENDIFF_DIFF_SEQUENCE_LINES_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "base/execution.h"
#include "diff/sequence/myers.h"

namespace gd::inline diff {

// The lines of a text, which it views. A line includes its "\n"; the last may lack one.
class Lines {
 public:
  Lines() = default;
  explicit Lines(std::string_view text);  // Under 4 GiB.

  uint32_t size() const { return static_cast<uint32_t>(starts_.size() - 1); }
  std::string_view operator[](uint32_t line) const { return Range(line, line + 1); }
  std::string_view Range(uint32_t begin, uint32_t end) const {
    return {text_ + starts_[begin], starts_[end] - starts_[begin]};
  }
  size_t offset(uint32_t line) const { return starts_[line]; }
  // How many lines end at or before the offset.
  uint32_t CountBefore(size_t offset) const;

 private:
  const char* text_ = nullptr;
  std::vector<uint32_t> starts_{0};  // Ends with the text's size.
};

// The same lines, with "\n" for each "\r\n".
std::string WithUnixLineEndings(std::string_view text);

struct LineDiff {
  Lines old_lines, new_lines;
  EditScript edits;
};

// A shortest script over lines, compared byte for byte. An edit that could stand in several places
// stands where git would put it. The result views both texts.
absl::StatusOr<LineDiff> DiffLines(std::string_view old_text, std::string_view new_text,
                                   const Execution& execution = {});

// Nearby edits with the lines around them.
struct Hunk {
  Edit range;
  std::span<const Edit> edits;  // Views the LineDiff.
};

std::vector<Hunk> MakeHunks(const LineDiff& diff, uint32_t context_line_count);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_SEQUENCE_LINES_H_
