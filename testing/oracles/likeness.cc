#include "testing/oracles/likeness.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <string_view>
#include <vector>

#include "base/hash_table.h"
#include "golden/generate/random.h"
#include "golden/view/floats.h"

namespace gd::inline harness {
namespace {

uint64_t Combined(uint64_t a, uint64_t b) { return Random(Random(a).Bits() + b).Bits(); }

uint64_t Combined(uint64_t a, std::string_view text) {
  return Combined(a, std::hash<std::string_view>()(text));
}

// These leave out the root's name.
std::vector<uint64_t> UnnamedHashes(const View& view, bool with_places) {
  std::vector<uint64_t> hashes(view.instance_count());
  for (InstanceId id = view.instance_count(); id-- > 0;) {
    const uint64_t content = with_places ? view.content_hash(id).low : view.unplaced_hash(id);
    hashes[id] = Combined(Combined(hashes[id], content), view.class_name(id));
    const InstanceId parent = view.tree().parent(id);
    if (parent != kNoInstance) hashes[parent] += Combined(hashes[id], view.name(id));
  }
  return hashes;
}

std::vector<uint64_t> PathHashes(const View& view) {
  std::vector<uint64_t> hashes(view.instance_count());
  for (InstanceId id = 0; id < view.instance_count(); ++id) {
    const InstanceId parent = view.tree().parent(id);
    const uint64_t above = parent == kNoInstance ? 0 : hashes[parent];
    hashes[id] = Combined(Combined(above, view.class_name(id)), view.name(id));
  }
  return hashes;
}

void MarkRepeats(const std::vector<uint64_t>& old_keys, const std::vector<uint64_t>& new_keys,
                 const std::vector<InstanceId>& new_ids, std::vector<bool>& repeats) {
  HashMap<uint64_t, int> counts;
  for (const uint64_t key : old_keys) ++counts[key];
  for (const uint64_t key : new_keys) ++counts[key];
  for (InstanceId id = 0; id < old_keys.size(); ++id) {
    const uint64_t before = old_keys[id];
    const bool survives = new_ids[id] != kNoInstance;
    const uint64_t after = survives ? new_keys[new_ids[id]] : before;
    const int own_count = survives && before == after ? 2 : 1;
    if (counts[before] > own_count || counts[after] > own_count) repeats[id] = true;
  }
}

}  // namespace

bool DiffersByRounding(Value a, Value b) {
  if (!a || !b || a.type() != b.type()) return false;
  if (a.type() == Type::kColor3uint8) {
    const auto x = a.as<Color3uint8>(), y = b.as<Color3uint8>();
    return std::max({std::abs(x.r - y.r), std::abs(x.g - y.g), std::abs(x.b - y.b)}) <= 1;
  }
  const FloatWords x(a), y(b);
  if (x.size() == 0 || x.size() != y.size()) return false;
  // A turn spreads the rounding of a position's largest coordinate to the other two.
  double largest = 0;
  for (size_t i = 0; i < x.size(); ++i) {
    if (x.is_float(i)) largest = std::max<double>(largest, std::abs(x.number(i)));
  }
  for (size_t i = 0; i < x.size(); ++i) {
    if (x.bits(i) == y.bits(i)) continue;
    const bool is_near = std::abs(double{x.number(i)} - y.number(i)) <= 1e-3 + 2e-6 * largest;
    if (!x.is_float(i) || !is_near) return false;
  }
  return true;
}

std::vector<uint64_t> SubtreeHashes(const View& view) {
  std::vector<uint64_t> hashes = UnnamedHashes(view, /*with_places=*/true);
  for (InstanceId id = 0; id < hashes.size(); ++id)
    hashes[id] = Combined(hashes[id], view.name(id));
  return hashes;
}

std::vector<bool> HaveLookAlikes(const View& old_view, const View& new_view,
                                 const std::vector<InstanceId>& new_ids) {
  std::vector<bool> repeats(new_ids.size());
  MarkRepeats(PathHashes(old_view), PathHashes(new_view), new_ids, repeats);
  MarkRepeats(UnnamedHashes(old_view, /*with_places=*/false),
              UnnamedHashes(new_view, /*with_places=*/false), new_ids, repeats);
  return repeats;
}

std::vector<InstanceId> OldIdsFrom(const std::vector<InstanceId>& new_ids, uint32_t new_count) {
  std::vector<InstanceId> old_ids(new_count, kNoInstance);
  for (InstanceId id = 0; id < new_ids.size(); ++id) {
    if (new_ids[id] != kNoInstance) old_ids[new_ids[id]] = id;
  }
  return old_ids;
}

}  // namespace gd::inline harness
