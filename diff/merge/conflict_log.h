#ifndef GOLDENDIFF_DIFF_MERGE_CONFLICT_LOG_H_
#define GOLDENDIFF_DIFF_MERGE_CONFLICT_LOG_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "base/hash_table.h"
#include "diff/merge/merge.h"
#include "golden/path/numbered_path.h"
#include "golden/view/locator.h"
#include "golden/view/view.h"

// Every step of a merge brings its conflicts here, and is told which side to take.
//
//   LoggedConflict entry = log.At(ConflictKind::kMove, Version::kOurs, door);
//   entry.conflict.ours = "in House";
//   entry.conflict.theirs = "in Shed";
//   if (log.Decide(std::move(entry)) == Choice::kTheirs) { /* Move the door. */ }
namespace gd::inline diff {

enum class Version : uint8_t { kOurs, kTheirs, kBase };

// A conflict, with what the merge needs to show it in the file.
struct LoggedConflict {
  Conflict conflict;
  // The instance that the conflict's path names.
  Version version = Version::kOurs;
  InstanceId id = kNoInstance;
  // Theirs' instances that the folder of conflicts should hold copies of.
  std::vector<InstanceId> copied;
  bool copies_descendants = true;

  // For MergeOptions::makes_base. If `disputed` has ids of the base, the dispute is about those
  // instances, and has the kind `dispute_kind`.
  Choice choice_for_base = Choice::kOurs;
  std::vector<InstanceId> disputed;
  ConflictKind dispute_kind = ConflictKind::kNamesake;
  std::string_view disputed_property;  // Otherwise, if it is not the conflict's own.
};

class ConflictLog {
 public:
  // The views are in the order of Version. The options must outlive the log.
  static absl::StatusOr<ConflictLog> Create(const MergeOptions& options,
                                            std::array<std::shared_ptr<const View>, 3> views);

  bool makes_base() const { return options_->makes_base; }

  // A conflict with the class and the path of an instance, or about the file for kNoInstance.
  LoggedConflict At(ConflictKind kind, Version version, InstanceId id,
                    std::string_view property = {});
  // The path, with a number if it fits several instances.
  std::string PathOf(Version version, InstanceId id);
  bool HasUniquePath(Version version, InstanceId id) {
    return locator(version).RankOf(id).count == 1;
  }

  // The user's choice. If there is none, the conflict stays open and the answer is kOurs. Call it
  // in the same order on every run for the conflicts of one property, since their keys count them.
  Choice Decide(LoggedConflict entry);
  bool TheirsWins(LoggedConflict entry) { return Decide(std::move(entry)) == Choice::kTheirs; }
  // The source that the user wrote for the script of this conflict, or null.
  const std::string* EditedSource(const LoggedConflict& entry) const;

  std::vector<LoggedConflict>& open() { return open_; }
  uint64_t resolved_count() const { return resolved_count_; }

  // Fails if a decision was not on offer. Warns of a path that had no conflict, since a mistyped
  // one lets the other side win.
  absl::Status CheckOptions(std::vector<std::string>& warnings) const;

 private:
  struct WinnerRule {
    NumberedPath path;
    ConflictWinner winner;
    std::string text;  // As the user gave it.
    bool met_conflict = false;
  };

  bool Covers(const WinnerRule& rule, const LoggedConflict& entry);
  std::optional<Choice> ChoiceFor(const LoggedConflict& entry);
  Locator& locator(Version version) { return *locators_[static_cast<size_t>(version)]; }

  const MergeOptions* options_ = nullptr;
  std::array<std::shared_ptr<const View>, 3> views_;
  std::array<std::unique_ptr<Locator>, 3> locators_;
  std::vector<WinnerRule> rules_;          // The most specific comes first.
  HashMap<std::string, uint32_t> counts_;  // By the part of a key before its number.
  std::vector<LoggedConflict> open_;
  uint64_t resolved_count_ = 0;
  absl::Status status_;
};

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_MERGE_CONFLICT_LOG_H_
