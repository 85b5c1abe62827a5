#ifndef GOLDENDIFF_TESTING_ORACLES_LIKENESS_H_
#define GOLDENDIFF_TESTING_ORACLES_LIKENESS_H_

#include <cstdint>
#include <vector>

#include "codec/model/value.h"
#include "golden/view/view.h"

// What the oracles mean by "the same", apart from how the matcher and the merge decide it.
//
//   const std::vector<uint64_t> hashes = SubtreeHashes(view);
//   const bool is_copy = hashes[door] == hashes[other_door];
namespace gd::inline harness {

// Whether two values differ by no more than a save or a tool rounds them: a thousandth, a few
// float steps, or one step of a part's colour.
bool DiffersByRounding(Value a, Value b);

// By id, of the class, name and content of an instance and of all below it, in any order.
std::vector<uint64_t> SubtreeHashes(const View& view);

// By old id: whether either file has another instance with the same path, or with the same class
// and content all the way down, apart from its own name and its place in the world.
std::vector<bool> HaveLookAlikes(const View& old_view, const View& new_view,
                                 const std::vector<InstanceId>& new_ids);

// Turns new ids by old id into old ids by new id.
std::vector<InstanceId> OldIdsFrom(const std::vector<InstanceId>& new_ids, uint32_t new_count);

// Maps an id, and leaves kNoInstance as it is.
inline InstanceId IdThrough(const std::vector<InstanceId>& ids, InstanceId id) {
  return id == kNoInstance ? id : ids[id];
}

}  // namespace gd::inline harness

#endif  // GOLDENDIFF_TESTING_ORACLES_LIKENESS_H_
