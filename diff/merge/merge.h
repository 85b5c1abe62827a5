#ifndef GOLDENDIFF_DIFF_MERGE_MERGE_H_
#define GOLDENDIFF_DIFF_MERGE_MERGE_H_

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "base/execution.h"
#include "codec/model/document.h"
#include "diff/sequence/line_merge.h"

// Combines two edits of one file. To settle conflicts, merge the same files again with decisions:
//
//   GD_ASSIGN_OR_RETURN(Merged merged, MergeDocuments(base, ours, theirs, options));
//   for (const Conflict& conflict : merged.conflicts) {
//     options.decisions[conflict.key] = {Choice::kTheirs};
//   }
//   GD_ASSIGN_OR_RETURN(merged, MergeDocuments(base, ours, theirs, options));
//
// A decision can uncover another conflict or make one needless, so repeat until none is left.
namespace gd::inline diff {

inline constexpr std::string_view kConflictsFolderName = "GoldendiffConflicts";

enum class Choice : uint8_t {
  kOurs,
  kTheirs,
  kBoth,  // Only where Conflict::offers_both. In a script, ours' lines come before theirs'.
  kText,  // Only for a script. The text is its whole source, and settles all of its conflicts.
};

struct Decision {
  Choice choice = Choice::kOurs;
  std::string text;  // For kText.
};

struct MergeOptions {
  // Paths of instances, or of one property ("Car.Body.Color"), at and below which that side wins
  // each conflict. The longest path decides.
  std::vector<std::string> ours, theirs;
  std::optional<ConflictWinner> elsewhere;  // Who wins where no path decides.
  // By Conflict::key. These come before the paths. A key that no conflict has is passed over, and
  // a choice that the conflict does not offer is an error.
  std::map<std::string, Decision, std::less<>> decisions;

  // A float that changed by no more than this is no edit, and yields to the other side.
  double tolerance = 0;
  // Properties where either side's value will do, as `Property`, `Class.Property` or `@Attribute`.
  // They never conflict: ours stays if both changed one, and a removal wins over a change.
  std::vector<std::string> either_side;

  // Ours and theirs are two merge bases of a criss-cross history, and the result is only to be the
  // base of another merge. It is always clean, and notes in itself what the two disagreed about.
  // A merge on that base conflicts there, unless its own two sides agree.
  bool makes_base = false;

  // How the result will be saved, if not as ours is. A binary file cannot leave a property out.
  Encoding encoding = Encoding::kNone;

  Execution execution;
};

enum class ConflictKind : uint8_t {
  kProperty,  // Also a name, a class, or properties that only make sense together.
  kScript,
  kRemoval,
  kMove,
  kCycle,
  kNamesake,   // Both sides changed instances that the files do not tell apart.
  kDuplicate,  // Each side made one of something that must be unique among its siblings.
  kOrder,      // Both sides reordered children whose order decides what a GUI shows.
};

struct Conflict {
  ConflictKind kind;
  std::string class_name;
  std::string property;  // For kProperty and kScript.
  uint32_t line = 0;     // For kScript: from 1, in the merged source.
  // For people: a value as a golden spells it, a script's lines, or what the side did.
  std::string base, ours, theirs;

  // Printable, without spaces, and unique. It is the same whenever the same three files are merged,
  // whatever else has been decided.
  std::string key;
  // The file that path() is from ("base", "ours" or "theirs"), and the instance's id there.
  std::string_view side;
  InstanceId instance = kNoInstance;
  std::shared_ptr<const Document> document;  // That file.
  // If the path fits several instances, which one this is: "#2 of 4". Otherwise empty.
  std::string which;
  // Conflicts with one cause are adjacent and share a number, so one answer can settle them all.
  uint32_t group = 0;
  std::string cause;  // Of the group, for people: "both sides edited Part Car.Body".
  bool offers_both = false;
  // For kScript: the whole merged source, with git's markers around each undecided conflict.
  std::shared_ptr<const std::string> marked_source;

  // In ours, or else in theirs. Empty for the file itself. A deep file's paths are too many to
  // keep.
  std::vector<std::string_view> path() const;
};

struct Merged {
  // Every clean change, and ours at each conflict. If there are conflicts, it also has a Folder
  // named kConflictsFolderName, which points to each and holds theirs' version.
  Document document;
  std::vector<Conflict> conflicts;  // Without those that the options resolved.
  uint64_t resolved_count = 0;
  std::vector<std::string> warnings;

  bool clean() const { return conflicts.empty(); }
};

// Applies to ours what theirs changed since base. No document may be a golden.
absl::StatusOr<Merged> MergeDocuments(std::shared_ptr<const Document> base,
                                      std::shared_ptr<const Document> ours,
                                      std::shared_ptr<const Document> theirs,
                                      const MergeOptions& options = {});

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_MERGE_MERGE_H_
