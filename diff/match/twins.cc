#include "diff/match/twins.h"

#include <array>
#include <cstdint>
#include <vector>

#include "base/hash_table.h"

namespace gd {
namespace {

constexpr InstanceId kSeveral = kNoInstance - 1;

// For the key of each unpaired instance, the holder on each side: one, kSeveral or kNoInstance.
using Census = HashMap<uint64_t, std::array<InstanceId, 2>>;

template <typename KeyOf>
Census TakeCensus(const Pairing& pairing, KeyOf key_of) {
  Census census;
  // Unpaired instances bring in their keys first. Paired ones only count towards those.
  for (const bool paired : {false, true}) {
    for (const Age age : kAges) {
      const View& view = pairing.side(age).view();
      for (InstanceId id = 0; id < view.instance_count() && !(paired && census.empty()); ++id) {
        if (pairing.paired(age, id) != paired || !view.shown(id)) continue;
        const uint64_t key = key_of(age, id);
        if (key == Pairing::kNoKey) continue;
        const auto entry =
            paired ? census.find(key) : census.insert({key, {kNoInstance, kNoInstance}}).first;
        if (entry == census.end()) continue;
        entry->second[age] = entry->second[age] == kNoInstance ? id : kSeveral;
      }
    }
  }
  return census;
}

void RecordTwins(const Pairing& pairing, const Census& census,
                 std::array<std::vector<InstanceId>, 2>& twins) {
  for (const Age age : kAges) twins[age].assign(pairing.side(age).tree().size(), kNoInstance);
  for (const auto& [key, holders] : census) {
    if (holders[kOld] >= kSeveral || holders[kNew] >= kSeveral) continue;
    for (const Age age : kAges) twins[age][holders[age]] = holders[Other(age)];
  }
}

}  // namespace

Twins::Twins(const Pairing& pairing) {
  const Census hints =
      TakeCensus(pairing, [&](Age age, InstanceId id) { return pairing.Hint(age, id); });
  if (!hints.empty()) RecordTwins(pairing, hints, by_hint_);

  const Census subtrees =
      TakeCensus(pairing, [&](Age age, InstanceId id) { return pairing.side(age).subtree(id); });
  RecordTwins(pairing, subtrees, by_subtree_);
  for (const Age age : kAges) {
    const Side& side = pairing.side(age);
    occurs_[age].resize(side.tree().size());
    for (InstanceId id = 0; id < side.tree().size(); ++id) {
      if (pairing.paired(age, id)) continue;
      const auto entry = subtrees.find(side.subtree(id));
      occurs_[age][id] = entry != subtrees.end() && entry->second[Other(age)] != kNoInstance;
    }
  }
}

}  // namespace gd
