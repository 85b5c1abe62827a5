#ifndef GOLDENDIFF_DIFF_MATCH_MOVE_POOL_H_
#define GOLDENDIFF_DIFF_MATCH_MOVE_POOL_H_

#include <array>
#include <cstdint>

#include "base/hash_table.h"
#include "diff/match/group.h"
#include "diff/match/pairing.h"

// What the whole of both files says about the instances that have no partner. A decal that left
// one part and appeared on another probably moved. If a thousand parts have that decal, or if it
// appeared inside a copy of a model, it proves nothing.
namespace gd::inline diff {

// Counts the instances of each file that share a key with one that was unpaired when it was made.
// The keys are IntactKey(), Side::unplaced() and Side::label().
class KeyCensus {
 public:
  explicit KeyCensus(const Pairing& pairing);

  uint32_t count(OldOrNew which, uint64_t key) const {
    const auto found = counts_.find(key);
    return found != counts_.end() ? found->second[which] : 0;
  }

 private:
  HashMap<uint64_t, std::array<uint32_t, 2>> counts_;
};

// The unpaired instances that may have moved. It leaves out what lies inside a subtree that the
// other file has too, since that moved with the subtree or is part of a copy.
class MovePool {
 public:
  struct Entry {
    InstanceId home;      // The nearest paired ancestor, by its old id.
    bool is_inside_copy;  // Of a model that stands elsewhere. Only new instances can be.
  };

  MovePool(const Pairing& pairing, const KeyCensus& census);

  const Group& members() const { return members_; }
  const Entry& entry(OldOrNew which, InstanceId id) const { return entries_[which].at(id); }
  // How many members have this IntactKey().
  struct Count {
    uint32_t all = 0, outside_copies = 0;
  };
  Count count(OldOrNew which, uint64_t key) const {
    const auto found = counts_.find(key);
    return found != counts_.end() ? found->second[which] : Count();
  }

 private:
  Group members_;
  std::array<HashMap<InstanceId, Entry>, 2> entries_;
  HashMap<uint64_t, std::array<Count, 2>> counts_;
};

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_MATCH_MOVE_POOL_H_
