#ifndef GOLDENDIFF_DIFF_SEQUENCE_WORDS_H_
#define GOLDENDIFF_DIFF_SEQUENCE_WORDS_H_

#include <cstddef>
#include <string_view>
#include <vector>

namespace gd::inline diff {

struct ByteRange {
  size_t begin = 0, end = 0;
  friend bool operator==(const ByteRange&, const ByteRange&) = default;
};

// The ranges are in order and never empty. None splits a UTF-8 character.
struct ChangedWords {
  std::vector<ByteRange> removed, added;
};

// Finds the words, signs and runs of white space that differ. Two changes with only spaces between
// them are one. This guides the eye and need not be minimal: to stay linear, a stretch of many
// thousand words between the first and last difference counts as changed throughout.
ChangedWords DiffWords(std::string_view old_text, std::string_view new_text);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_SEQUENCE_WORDS_H_
