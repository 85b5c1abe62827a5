#include "diff/sequence/words.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "absl/strings/ascii.h"
#include "diff/sequence/common_ends.h"
#include "diff/sequence/interner.h"
#include "diff/sequence/myers.h"

namespace gd::inline diff {
namespace {

constexpr size_t kMaxComparedSize = 16 << 10;

bool IsWordByte(char c) {
  const auto byte = static_cast<unsigned char>(c);
  return absl::ascii_isalnum(byte) || c == '_' || byte >= 0x80;
}
bool IsSpace(char c) { return c == ' ' || c == '\t'; }

bool IsBoundary(std::string_view text, size_t offset) {
  if (offset == 0 || offset == text.size()) return true;
  const char before = text[offset - 1], after = text[offset];
  return !(IsWordByte(before) && IsWordByte(after)) && !(IsSpace(before) && IsSpace(after));
}

struct Words {
  std::vector<Token> tokens;
  std::vector<size_t> starts;  // Ends with the end of the last word.
};

Words SplitWords(std::string_view text, ByteRange range, Interner& interner) {
  Words words{{}, {range.begin}};
  for (size_t offset = range.begin + 1; offset <= range.end; ++offset) {
    if (!IsBoundary(text, offset)) continue;
    const size_t start = words.starts.back();
    words.tokens.push_back(interner.Intern(text.substr(start, offset - start)));
    words.starts.push_back(offset);
  }
  return words;
}

void Mark(std::string_view text, ByteRange range, std::vector<ByteRange>& marks) {
  if (range.begin == range.end) return;
  if (!marks.empty() &&
      std::ranges::all_of(text.substr(marks.back().end, range.begin - marks.back().end), IsSpace)) {
    marks.back().end = range.end;
  } else {
    marks.push_back(range);
  }
}

}  // namespace

ChangedWords DiffWords(std::string_view old_text, std::string_view new_text) {
  size_t front = CommonPrefixSize(old_text, new_text);
  while (!IsBoundary(old_text, front) || !IsBoundary(new_text, front)) --front;
  size_t back = CommonSuffixSize(old_text.substr(front), new_text.substr(front));
  while (!IsBoundary(old_text, old_text.size() - back) ||
         !IsBoundary(new_text, new_text.size() - back)) {
    --back;
  }
  const ByteRange old_range{front, old_text.size() - back},
      new_range{front, new_text.size() - back};

  ChangedWords changed;
  const size_t size = std::max(old_range.end, new_range.end) - front;
  if (size > kMaxComparedSize) {
    Mark(old_text, old_range, changed.removed);
    Mark(new_text, new_range, changed.added);
    return changed;
  }
  Interner interner(size / 4);
  const Words old_words = SplitWords(old_text, old_range, interner);
  const Words new_words = SplitWords(new_text, new_range, interner);
  // It cannot fail: nothing cancels it, and the input is small.
  const EditScript edits = ShortestEditScript(old_words.tokens, new_words.tokens).value();
  for (const Edit& edit : edits) {
    Mark(old_text, {old_words.starts[edit.old_begin], old_words.starts[edit.old_end]},
         changed.removed);
    Mark(new_text, {new_words.starts[edit.new_begin], new_words.starts[edit.new_end]},
         changed.added);
  }
  return changed;
}

}  // namespace gd::inline diff
