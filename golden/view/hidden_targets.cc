#include "golden/view/hidden_targets.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <span>
#include <string_view>
#include <tuple>
#include <vector>

#include "golden/view/hash.h"
#include "golden/view/plan.h"

namespace gd::inline golden {
namespace {

uint64_t HashWords(uint64_t a, uint64_t b) {
  const std::array words{a, b};
  return HashBytes({reinterpret_cast<const char*>(words.data()), sizeof(words)}).low;
}

std::vector<HiddenPaths::Position> NumberHiddenPaths(const ViewPlan& plan) {
  const Document& document = *plan.document;
  std::vector<HiddenPaths::Position> positions(document.instance_count());
  // A path first occurs after its parent's path, so the groups are in an order that can be
  // numbered.
  std::vector<std::vector<InstanceId>> groups;
  HashMap<uint64_t, size_t> group_of_path;
  for (InstanceId id = 0; id < positions.size(); ++id) {
    const InstanceId parent = document.tree.parent(id);
    positions[id].path_hash = HashWords(parent == kNoInstance ? 0 : positions[parent].path_hash,
                                        HashBytes(plan.name(id)).low);
    const auto [group, is_new] = group_of_path.try_emplace(positions[id].path_hash, groups.size());
    if (is_new) groups.emplace_back();
    groups[group->second].push_back(id);
  }
  std::vector<uint32_t> ranks(positions.size());
  const auto is_hidden = [&](InstanceId id) { return plan.roles[id] == Role::kHidden; };
  for (std::vector<InstanceId>& group : groups) {
    std::ranges::sort(group, {}, [&](InstanceId id) {
      const InstanceId parent = document.tree.parent(id);
      return std::tuple(parent == kNoInstance ? 0 : ranks[parent], document.class_name(id), id);
    });
    const auto count = static_cast<uint32_t>(std::ranges::count_if(group, is_hidden));
    uint32_t rank = 0, number = 0;
    for (const InstanceId id : group) {
      ranks[id] = rank++;
      positions[id].count = count;
      if (is_hidden(id)) positions[id].number = ++number;
    }
  }
  return positions;
}

}  // namespace

const HiddenPaths::Position& HiddenPaths::Of(const ViewPlan& plan, InstanceId id) const {
  std::call_once(once_, [&] { positions_ = NumberHiddenPaths(plan); });
  return positions_[id];
}

TargetFingerprints::TargetFingerprints(const ViewPlan& plan,
                                       std::span<const Hash128> content_hashes)
    : plan_(&plan), sums_(content_hashes.size() + 1) {
  for (InstanceId id = 0; id < content_hashes.size(); ++id) {
    const uint64_t label =
        HashWords(HashBytes(plan.name(id)).low, HashBytes(plan.document->class_name(id)).low);
    sums_[id + 1] = sums_[id] + HashWords(label, content_hashes[id].low);
  }
}

TargetFingerprints::Keys TargetFingerprints::Of(InstanceId id) const {
  const Tree& tree = plan_->document->tree;
  const UniqueId* unique_id = plan_->unique_id(id);
  const InstanceId parent = tree.parent(id);
  return {unique_id == nullptr ? 0
                               : HashWords(static_cast<uint64_t>(unique_id->random),
                                           uint64_t{unique_id->time} << 32 | unique_id->index),
          SumOf(id, id + 1), SumOf(id, tree.end(id)),
          parent == kNoInstance ? 0 : SumOf(parent, tree.end(parent))};
}

HiddenTargetIndex::HiddenTargetIndex(const ViewPlan& plan, std::span<const Hash128> content_hashes)
    : plan_(&plan), fingerprints_(plan, content_hashes) {
  for (InstanceId id = 0; id < content_hashes.size(); ++id) {
    const HiddenPaths::Position& position = plan.hidden_paths->Of(plan, id);
    if (plan.roles[id] != Role::kHidden || position.count == 1) continue;
    const TargetFingerprints::Keys keys = fingerprints_.Of(id);
    for (size_t level = 0; level < keys.size(); ++level) {
      ++counts_[{position.path_hash, level, keys[level]}];
    }
  }
}

bool HiddenTargetIndex::IsSame(InstanceId id, const HiddenTargetIndex& other,
                               InstanceId other_id) const {
  const HiddenPaths::Position& here = plan_->hidden_paths->Of(*plan_, id);
  const HiddenPaths::Position& there = other.plan_->hidden_paths->Of(*other.plan_, other_id);
  if (here.path_hash != there.path_hash) return false;
  const TargetFingerprints::Keys keys = fingerprints_.Of(id);
  const TargetFingerprints::Keys other_keys = other.fingerprints_.Of(other_id);
  for (size_t level = 0; level < keys.size(); ++level) {
    // A key decides if, on each side, exactly one instance with the path has it.
    const auto decides = [&](uint64_t key) {
      return key != 0 &&
             (here.count == 1 ? key == keys[level] : HasOnlyOne(here.path_hash, level, key)) &&
             (there.count == 1 ? key == other_keys[level]
                               : other.HasOnlyOne(here.path_hash, level, key));
    };
    if (decides(keys[level]) || decides(other_keys[level])) return keys[level] == other_keys[level];
  }
  return here.number == there.number;
}

bool HiddenTargetIndex::HasOnlyOne(uint64_t path_hash, size_t level, uint64_t key) const {
  const auto found = counts_.find({path_hash, level, key});
  return found != counts_.end() && found->second == 1;
}

}  // namespace gd::inline golden
