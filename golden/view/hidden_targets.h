#ifndef GOLDENDIFF_GOLDEN_VIEW_HIDDEN_TARGETS_H_
#define GOLDENDIFF_GOLDEN_VIEW_HIDDEN_TARGETS_H_

#include <array>
#include <cstdint>
#include <mutex>
#include <span>
#include <string_view>
#include <tuple>
#include <vector>

#include "base/hash_table.h"
#include "codec/model/value.h"
#include "golden/view/view.h"

// A shown instance may refer to one that `ignore` or `only` hides. Hidden instances are never
// matched, so this file decides whether such a reference kept its target.
//
// In a golden, the second of several hidden parts `Map.Post` is "(hidden) Map.Post #2". Between two
// models we know more: if the first post is deleted, the target becomes #1 but is still the same.
namespace gd::inline golden {

struct ViewPlan;

inline constexpr std::string_view kHiddenTargetPrefix = "(hidden) ";

inline bool NamesHiddenTarget(Value value) {
  return value.type() == Type::kString && value.bytes().starts_with(kHiddenTargetPrefix);
}

// Numbers the hidden instances that share a path, in the order in which a golden would list them.
// The work is done on the first call, from any thread, since most views never need it.
class HiddenPaths {
 public:
  struct Position {
    uint64_t path_hash = 0;
    uint32_t number = 0;  // From 1.
    uint32_t count = 0;   // Of the hidden instances with this path.
  };
  const Position& Of(const ViewPlan& plan, InstanceId id) const;

 private:
  mutable std::once_flag once_;
  mutable std::vector<Position> positions_;
};

// Hashes that tell instances with one path apart, from the best evidence to the weakest: the
// UniqueId, the content, the content of all below, and the content of all below the parent.
class TargetFingerprints {
 public:
  using Keys = std::array<uint64_t, 4>;

  TargetFingerprints(const ViewPlan& plan, std::span<const Hash128> content_hashes);
  Keys Of(InstanceId id) const;

 private:
  uint64_t SumOf(InstanceId begin, InstanceId end) const { return sums_[end] - sums_[begin]; }

  const ViewPlan* plan_;
  std::vector<uint64_t> sums_;  // Of the hashes of all instances before each id.
};

// The hidden instances of one view, by path and fingerprint.
class HiddenTargetIndex {
 public:
  HiddenTargetIndex(const ViewPlan& plan, std::span<const Hash128> content_hashes);

  // Whether `id` in this view is the instance that `other_id` is in the other.
  bool IsSame(InstanceId id, const HiddenTargetIndex& other, InstanceId other_id) const;

 private:
  bool HasOnlyOne(uint64_t path_hash, size_t level, uint64_t key) const;

  const ViewPlan* plan_;
  TargetFingerprints fingerprints_;
  HashMap<std::tuple<uint64_t, size_t, uint64_t>, uint32_t> counts_;
};

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_VIEW_HIDDEN_TARGETS_H_
