#ifndef GOLDENDIFF_DIFF_MERGE_CONFLICT_LOG_H_
#define GOLDENDIFF_DIFF_MERGE_CONFLICT_LOG_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "codec/model/editor.h"
#include "diff/merge/merge.h"
#include "golden/view/view.h"

namespace gd {

// Decides conflicts by the user's options, and keeps those that no option decides.
class ConflictLog {
 public:
  static absl::StatusOr<ConflictLog> Create(const MergeOptions& options);

  // A conflict with the class and path of an instance.
  static Conflict At(ConflictKind kind, const View& view, InstanceId id,
                     std::string_view property = {});

  std::optional<ConflictWinner> WinnerOf(const Conflict& conflict) const;

  // Records the conflict. Unless an option says otherwise, ours stays. `marked` is the instance,
  // in the editor's ids, that the user should look at.
  bool TheirsWins(Conflict conflict, InstanceId marked);

  // Adds the folder by which the conflicts are found in Studio, and hands them over. Warns of a
  // path that has no conflict, since a mistyped one lets the other side win.
  void Finish(DocumentEditor& editor, Merged& merged) &&;

 private:
  struct Rule {
    std::vector<std::string> path;
    ConflictWinner winner;
    std::string text;  // As the user gave it.
    bool met_conflict = false;

    bool Covers(const Conflict& conflict) const;
  };

  std::vector<Rule> rules_;  // Longest path first.
  std::vector<Conflict> conflicts_;
  std::vector<InstanceId> marked_;
  uint64_t resolved_count_ = 0;
};

}  // namespace gd

#endif  // GOLDENDIFF_DIFF_MERGE_CONFLICT_LOG_H_
