// Finds texts in which only line endings or indentation changed.

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "diff/causes/cause.h"
#include "diff/causes/cause_search.h"
#include "diff/causes/finders.h"
#include "diff/causes/luau_tokens.h"
#include "diff/causes/source_edits.h"
#include "diff/script/diff.h"
#include "diff/sequence/lines.h"
#include "diff/sequence/myers.h"

namespace gd::inline diff {
namespace {

// Inside a string that spans lines, indentation is data.
std::vector<std::string_view> StringsIn(std::string_view source) {
  std::vector<std::string_view> strings;
  for (const LuauToken& token : LuauTokens(source)) {
    if (token.kind == LuauToken::Kind::kString) strings.push_back(token.text);
  }
  return strings;
}

bool IsOnlyReindented(const SourceEdit& edit) {
  const Lines &old_lines = edit.lines.old_lines, &new_lines = edit.lines.new_lines;
  if (old_lines.size() != new_lines.size()) return false;
  for (uint32_t line = 0; line < old_lines.size(); ++line) {
    if (TrimmedLine(old_lines[line]) != TrimmedLine(new_lines[line])) return false;
  }
  return StringsIn(edit.old_text) == StringsIn(edit.new_text);
}

}  // namespace

void FindLineEndingChanges(CauseSearch& search) {
  ChangeBins<std::string_view> by_property;
  for (const uint32_t index : search.Open(Operation::kSet)) {
    if (search.values().ChangesOnlyLineEndings(search[index])) {
      by_property[search[index].property].push_back(index);
    }
  }
  for (auto& [property, changes] : by_property) {
    search.Claim(std::move(changes), CauseTopic::kDrift, LineEndingChange{});
  }
}

void FindReindentations(CauseSearch& search) {
  std::vector<uint32_t> changes;
  size_t line_count = 0;
  for (const SourceEdit* edit : search.OpenSourceEdits()) {
    if (!IsOnlyReindented(*edit)) continue;
    changes.insert(changes.end(), edit->changes.begin(), edit->changes.end());
    line_count += AddedCount(edit->lines.edits);
  }
  if (line_count < 2) return;  // The hunk of one changed line is as short, and says more.
  search.Claim(std::move(changes), CauseTopic::kCode, Reindentation{});
}

}  // namespace gd::inline diff
