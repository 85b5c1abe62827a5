#include "diff/report/html/part_records.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/arena.h"
#include "base/hash_table.h"
#include "codec/model/value.h"
#include "diff/causes/change_facts.h"
#include "diff/report/html/merged_tree.h"
#include "diff/script/diff.h"
#include "golden/schema/schema.h"
#include "golden/view/view.h"

namespace gd::inline diff {
namespace {

constexpr size_t kMaxNeighbourCount = 100'000;
constexpr float kMaxCoordinate = 1e9;  // Also keeps a grid cell's number within 32 bits.

// The values of Enum.PartType.
enum class PartShape : uint8_t { kBall, kBlock, kCylinder, kWedge, kCornerWedge };

// Which file a record shows. A changed part has a record for each file that holds it.
enum class PartSide : uint8_t { kBoth, kOld, kNew };

struct PartRecord {
  NodeId node = 0;
  std::array<float, 3> position{}, size{4, 1.2f, 2};
  std::array<int16_t, 9> rotation{};  // By rows, in 32,767ths.
  PartShape shape = PartShape::kBlock;
  PartSide side = PartSide::kBoth;
  Color3uint8 color{163, 162, 165};
  uint8_t opacity = 255;
};
static_assert(sizeof(PartRecord) == 52 && std::endian::native == std::endian::little);

void TakeProperty(std::string_view name, Value value, PartRecord& part) {
  if (name == "Size" && Holds(value, Type::kVector3)) {
    part.size = std::bit_cast<std::array<float, 3>>(value.as<Vector3>());
  } else if (name == "Color" && Holds(value, Type::kColor3uint8)) {
    part.color = value.as<Color3uint8>();
  } else if (name == "Shape" && Holds(value, Type::kEnum) &&
             value.as<uint32_t>() <= static_cast<uint32_t>(PartShape::kCornerWedge)) {
    part.shape = static_cast<PartShape>(value.as<uint32_t>());
  } else if (name == "Transparency" && Holds(value, Type::kFloat) && value.as<float>() > 0) {
    part.opacity = static_cast<uint8_t>(255 * (1 - std::min(value.as<float>(), 1.0f)));
  }
}

class PartReader {
 public:
  // Nothing for an instance that is no part, or that cannot be drawn.
  std::optional<PartRecord> Read(const View& view, InstanceId id) {
    const CFrame* frame = id == kNoInstance ? nullptr : view.placement(id);
    if (frame == nullptr || view.class_name(id) == "Terrain") return std::nullopt;
    PartRecord part = DefaultPart(view.class_name(id));
    view.Properties(id, scratch_, properties_);
    for (const Property& property : properties_) TakeProperty(property.name, property.value, part);
    part.position = std::bit_cast<std::array<float, 3>>(frame->position);
    const auto in_range = [](float number) { return std::abs(number) < kMaxCoordinate; };
    if (!std::ranges::all_of(part.position, in_range) ||
        !std::ranges::all_of(part.size, in_range) ||
        !std::ranges::all_of(frame->rotation, in_range)) {
      return std::nullopt;
    }
    std::ranges::transform(frame->rotation, part.rotation.begin(), [](float number) {
      return static_cast<int16_t>(std::clamp(number, -1.0f, 1.0f) * INT16_MAX);
    });
    return part;
  }

 private:
  const PartRecord& DefaultPart(std::string_view class_name) {
    const auto [entry, is_new] = defaults_.try_emplace(class_name);
    if (is_new) {
      const ClassSchema schema(class_name);
      for (const std::string_view name : {"Size", "Color", "Shape", "Transparency"}) {
        TakeProperty(name, schema.Default(name, scratch_), entry->second);
      }
      if (class_name == "WedgePart") entry->second.shape = PartShape::kWedge;
      if (class_name == "CornerWedgePart") entry->second.shape = PartShape::kCornerWedge;
    }
    return entry->second;
  }

  HashMap<std::string_view, PartRecord> defaults_;
  Arena scratch_;
  std::vector<Property> properties_;
};

// Orders parts roughly by their distance from the nearest changed one, in linear time: on grids of
// doubling cells, by the first grid in which they share a cell.
void SortByNearness(std::span<const PartRecord> changed, std::vector<PartRecord>& parts) {
  constexpr int kFinestCell = 8, kCoarsestCell = 8192;
  using Cell = std::array<int32_t, 3>;
  auto unsorted = parts.begin();
  for (int width = kFinestCell; width <= kCoarsestCell && unsorted != parts.end(); width *= 2) {
    const auto cell_of = [&](const PartRecord& part, std::array<float, 3> shift) {
      Cell cell;
      for (size_t axis = 0; axis < 3; ++axis) {
        cell[axis] = static_cast<int32_t>(std::floor(part.position[axis] / width + shift[axis]));
      }
      return cell;
    };
    HashSet<Cell> near;
    for (const PartRecord& part : changed) {
      for (const float x : {-0.5f, 0.5f}) {
        for (const float y : {-0.5f, 0.5f}) {
          for (const float z : {-0.5f, 0.5f}) near.insert(cell_of(part, {x, y, z}));
        }
      }
    }
    const auto is_near = [&](const PartRecord& part) {
      // A floor or a wall is a landmark from wherever its centre lies.
      return std::ranges::max(part.size) * width >= 2048 || near.contains(cell_of(part, {}));
    };
    unsorted = std::stable_partition(unsorted, parts.end(), is_near);
  }
}

}  // namespace

std::string PartRecords(const Diff& diff, const MergedTree& merged, bool verbose) {
  PartReader reader;
  std::vector<PartRecord> changed, others;
  for (NodeId id = 0; id < merged.nodes.size(); ++id) {
    const MergedTree::Node& node = merged.nodes[id];
    const auto add = [&](PartSide side, std::vector<PartRecord>& parts) {
      std::optional<PartRecord> part = side == PartSide::kOld
                                           ? reader.Read(*diff.old_view, node.old_id)
                                           : reader.Read(*diff.new_view, node.new_id);
      if (!part) return;
      part->node = id;
      part->side = side;
      parts.push_back(*part);
    };
    if (node.mark == NodeMark::kNone) {
      add(PartSide::kBoth, others);
    } else {
      add(PartSide::kOld, changed);
      add(PartSide::kNew, changed);
    }
  }
  SortByNearness(changed, others);
  if (!verbose) others.resize(std::min(others.size(), kMaxNeighbourCount));
  changed.insert(changed.end(), others.begin(), others.end());
  return {reinterpret_cast<const char*>(changed.data()), changed.size() * sizeof(PartRecord)};
}

}  // namespace gd::inline diff
