#ifndef GOLDENDIFF_DIFF_MERGE_MERGE_H_
#define GOLDENDIFF_DIFF_MERGE_MERGE_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "base/execution.h"
#include "codec/model/document.h"
#include "diff/sequence/line_merge.h"

namespace gd {

struct MergeOptions {
  // Paths of instances, or of one property ("Car.Body.Color"), at and below which that side wins
  // each conflict. The longest path decides.
  std::vector<std::string> ours, theirs;
  std::optional<ConflictWinner> elsewhere;  // Who wins where no path decides.
  Execution execution;
};

enum class ConflictKind : uint8_t {
  kProperty,  // Also a name, a class, or properties that only make sense together.
  kScript,
  kRemoval,
  kMove,
  kCycle,
  kNamesake,
};

struct Conflict {
  ConflictKind kind;
  std::string class_name;
  std::vector<std::string> path;  // In ours, or else in theirs. Empty for the file itself.
  std::string property;           // For kProperty and kScript.
  uint32_t line = 0;              // For kScript: from 1, in the merged source.
  // For people: a value as a golden spells it, a script's lines, or what the side did.
  std::string base, ours, theirs;
};

struct Merged {
  // Every clean change, and ours at each conflict. If there are conflicts, it also has a Folder
  // named GoldendiffConflicts, with an ObjectValue that points to each.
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

}  // namespace gd

#endif  // GOLDENDIFF_DIFF_MERGE_MERGE_H_
