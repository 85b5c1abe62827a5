#ifndef GOLDENDIFF_DIFF_MATCH_FILE_ORDER_H_
#define GOLDENDIFF_DIFF_MATCH_FILE_ORDER_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "diff/match/group.h"
#include "diff/match/pairing.h"

// Order in the file as evidence. Studio keeps siblings in order, and appends a new or moved one.
//
// Paired siblings that are still in order are anchors, and the others lie in the gaps between
// anchors. In `A x B` against `A y B z`, y can only be what x became, while z was appended.
namespace gd::inline diff {

enum class FileOrder : uint8_t {
  kKept,
  kLost,     // A golden is sorted, and some tools shuffle.
  kUnclear,  // In a small file, a few edits look like a shuffle.
};
FileOrder JudgeFileOrder(const Side& old_side, const Side& new_side);

// The pairs of namesakes in which each has the other's position in the file. They may
// rather have traded places in the world, or on the screen. `pairs` are siblings, sorted.
std::vector<std::array<IdPair, 2>> Transposed(const Pairing& pairing,
                                              std::span<const IdPair> pairs);

// The pairs among the children of two paired parents, sorted.
std::vector<IdPair> PairedChildren(const Pairing& pairing, IdPair parents);

// How many children in the whole file are not where Studio would have saved them.
size_t CountOutOfOrder(const Pairing& pairing);

// The order of the children of two paired parents.
class SiblingOrder {
 public:
  // `proposed` are further pairs among the children, to be taken as if they were made.
  SiblingOrder(const Pairing& pairing, IdPair parents, bool file_keeps_order,
               std::span<const IdPair> proposed = {});

  // If not, there are no anchors, so all lie in one gap, and no pair gets a bonus.
  bool is_evidence() const { return is_evidence_; }
  bool is_anchor(IdPair pair) const;
  // The children that are neither paired nor proposed.
  const Group& rest() const { return rest_; }
  // How many anchors come before the instance.
  size_t gap(OldOrNew which, InstanceId id) const;

  // Visits the members of rest() in each gap that has both old and new ones.
  void ForEachGap(absl::FunctionRef<void(const Group& gap, bool is_last)> visit) const;
  // The first new child that can only have been put between two anchors, or kNoInstance.
  InstanceId FirstInsertion() const;
  // In points, for two members of rest(). It is negative if Studio would not have saved them so.
  double Bonus(IdPair pair) const;

 private:
  // The members of rest() in one gap.
  std::span<const InstanceId> Members(OldOrNew which, size_t gap) const;

  bool is_evidence_ = false;
  Group anchors_, rest_;
};

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_MATCH_FILE_ORDER_H_
