#include "diff/causes/source_edits.h"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <utility>

#include "absl/hash/hash.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "base/execution.h"
#include "base/hash_table.h"
#include "base/status.h"
#include "base/text.h"
#include "diff/causes/change_facts.h"
#include "diff/script/diff.h"
#include "diff/sequence/lines.h"
#include "diff/sequence/myers.h"

namespace gd::inline diff {

absl::Status SourceEdit::Compare(std::string_view before, std::string_view after,
                                 const Execution& execution) {
  old_text = WithUnixLineEndings(before);
  new_text = WithUnixLineEndings(after);
  GD_ASSIGN_OR_RETURN(lines, DiffLines(old_text, new_text, execution));
  return absl::OkStatus();
}

size_t SourceEdit::HashOf(const Edit& edit) const {
  return absl::HashOf(lines.old_lines.Range(edit.old_begin, edit.old_end),
                      lines.new_lines.Range(edit.new_begin, edit.new_end));
}

absl::StatusOr<SourceEdits> SourceEdits::Of(const Diff& diff, const Execution& execution) {
  SourceEdits sources;
  ValueInspector values;
  HashMap<std::pair<std::string_view, std::string_view>, SourceEdit*> by_texts;
  for (uint32_t index = 0; index < diff.changes.size(); ++index) {
    const Change& change = diff.changes[index];
    if (change.property != kSourceProperty || !values.ChangesLines(change)) continue;
    const std::pair texts(BytesOrEmpty(change.old_value), BytesOrEmpty(change.new_value));
    SourceEdit*& edit = by_texts[texts];
    if (edit == nullptr) {
      edit = sources.edits_.emplace_back(std::make_unique<SourceEdit>()).get();
      GD_RETURN_IF_ERROR(edit->Compare(texts.first, texts.second, execution));
    }
    edit->changes.push_back(index);
    sources.by_change_[index] = edit;
  }
  return sources;
}

const SourceEdit* SourceEdits::Find(uint32_t change) const {
  const auto entry = by_change_.find(change);
  return entry == by_change_.end() ? nullptr : entry->second;
}

std::string_view TrimmedLine(std::string_view line) {
  return ToStd(absl::StripAsciiWhitespace(ToAbsl(line)));
}

bool TrimmingJoinsLines(const LineDiff& diff) {
  HashMap<std::string_view, std::string_view> by_trimmed;
  for (const Lines* lines : {&diff.old_lines, &diff.new_lines}) {
    for (uint32_t number = 0; number < lines->size(); ++number) {
      const std::string_view line = (*lines)[number];
      if (by_trimmed.try_emplace(TrimmedLine(line), line).first->second != line) return true;
    }
  }
  return false;
}

}  // namespace gd::inline diff
