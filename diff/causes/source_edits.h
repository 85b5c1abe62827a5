#ifndef GOLDENDIFF_DIFF_CAUSES_SOURCE_EDITS_H_
#define GOLDENDIFF_DIFF_CAUSES_SOURCE_EDITS_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "base/execution.h"
#include "base/hash_table.h"
#include "diff/script/diff.h"
#include "diff/sequence/lines.h"
#include "diff/sequence/myers.h"

// The line diff of each edited script, made once for the finders and the report. Copies of a script
// that were edited alike share one.
//
//   if (const SourceEdit* edit = sources.Find(change_index)) Print(AddedCount(edit->lines.edits));
namespace gd::inline diff {

struct SourceEdit {
  std::vector<uint32_t> changes;   // The sets of `Source`, as indexes into Diff::changes.
  std::string old_text, new_text;  // With Unix line endings.
  LineDiff lines;                  // Views the texts.

  // Sets the texts and the lines, after which it must not move. Fails only if cancelled.
  absl::Status Compare(std::string_view before, std::string_view after, const Execution& execution);

  // Equal for edits that remove and add the same lines, in any script.
  size_t HashOf(const Edit& edit) const;
};

class SourceEdits {
 public:
  // Fails only if cancelled.
  static absl::StatusOr<SourceEdits> Of(const Diff& diff, const Execution& execution);

  std::span<const std::unique_ptr<SourceEdit>> all() const { return edits_; }
  const SourceEdit* Find(uint32_t change) const;  // Null if it edits no script.

 private:
  std::vector<std::unique_ptr<SourceEdit>> edits_;
  HashMap<uint32_t, const SourceEdit*> by_change_;
};

// A line without its indentation, its line ending and any white space before that.
std::string_view TrimmedLine(std::string_view line);
// Whether two different lines are equal when trimmed. If not, a diff of the trimmed lines would be
// no shorter, and need not be made.
bool TrimmingJoinsLines(const LineDiff& diff);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_CAUSES_SOURCE_EDITS_H_
