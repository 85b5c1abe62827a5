#include "diff/report/html/part_records.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string_view>
#include <vector>

#include "codec/model/value.h"
#include "diff/causes/change_facts.h"
#include "diff/report/html/merged_tree.h"
#include "diff/report/html/part_record.h"
#include "diff/report/html/property_reader.h"
#include "diff/script/diff.h"
#include "golden/view/view.h"

namespace gd::inline diff {
namespace {

constexpr float kMaxCoordinate = 1e9;  // Also keeps a grid cell's number within 32 bits.

bool IsMeshChild(std::string_view class_name) {
  return class_name == "SpecialMesh" || class_name == "BlockMesh" || class_name == "CylinderMesh" ||
         class_name == "FileMesh";
}

// Whether a change to such a child changes how its parent looks.
bool DressesParent(std::string_view class_name) {
  return IsMeshChild(class_name) || class_name == "Decal" || class_name == "Texture" ||
         class_name == "SurfaceAppearance";
}

PartShape ShapeOfMeshType(uint32_t mesh_type) {
  constexpr PartShape kShapes[] = {kUprightCylinderShape, kBlockShape,   kWedgeShape, kBallShape,
                                   kCylinderShape,        kStandInShape, kBlockShape};
  return mesh_type < std::size(kShapes) ? kShapes[mesh_type] : kStandInShape;
}

class PartReader {
 public:
  // Nothing for an instance that is no part, or that cannot be drawn.
  std::optional<PartRecord> Read(const View& view, InstanceId id) {
    const CFrame* frame = id == kNoInstance ? nullptr : view.placement(id);
    if (frame == nullptr || view.class_name(id) == "Terrain") return std::nullopt;
    properties_.Load(view, id);
    PartRecord part{.position = std::bit_cast<Floats3>(frame->position),
                    .size = Vector("Size", {4, 1.2f, 2}),
                    .shape = ShapeOf(view.class_name(id))};
    part.color = ColorOr(part.color);
    if (const float clear = properties_.Get<float>("Transparency", Type::kFloat); clear > 0) {
      part.opacity = static_cast<uint8_t>(255 * (1 - std::min(clear, 1.0f)));
    }
    // Roblox keeps these two round, within their size.
    if (part.shape == kBallShape) part.size.fill(std::ranges::min(part.size));
    if (part.shape == kCylinderShape)
      part.size[1] = part.size[2] = std::min(part.size[1], part.size[2]);
    for (const InstanceId child : view.tree().children(id)) {
      if (!view.shown(child) || !IsMeshChild(view.class_name(child))) continue;
      TakeMeshChild(view, child, *frame, part);
      break;
    }
    const auto in_range = [](float number) { return std::abs(number) < kMaxCoordinate; };
    if (!std::ranges::all_of(part.position, in_range) ||
        !std::ranges::all_of(part.size, in_range) ||
        !std::ranges::all_of(frame->rotation, in_range)) {
      return std::nullopt;
    }
    for (size_t i = 0; i < part.rotation.size(); ++i) {
      part.rotation[i] =
          static_cast<int16_t>(std::clamp(frame->rotation[i], -1.0f, 1.0f) * INT16_MAX);
    }
    return part;
  }

 private:
  Floats3 Vector(std::string_view name, Vector3 fallback) {
    return std::bit_cast<Floats3>(properties_.Get(name, Type::kVector3, fallback));
  }

  // A tool other than Studio can save a colour that is no whole number of 255ths.
  Color3uint8 ColorOr(Color3uint8 fallback) {
    const Value color = properties_.Find("Color");
    if (!Holds(color, Type::kColor3)) return properties_.Get("Color", Type::kColor3uint8, fallback);
    const auto byte = [](float channel) {
      return static_cast<uint8_t>(channel > 0 ? 255 * std::min(channel, 1.0f) : 0);
    };
    const auto [r, g, b] = color.as<Color3>();
    return {byte(r), byte(g), byte(b)};
  }

  PartShape ShapeOf(std::string_view class_name) {
    if (class_name == "WedgePart") return kWedgeShape;
    if (class_name == "CornerWedgePart") return kCornerWedgeShape;
    if (class_name == "MeshPart" || class_name == "TrussPart" ||
        class_name.ends_with("Operation")) {
      return kStandInShape;
    }
    const auto shape = properties_.Get<uint32_t>("Shape", Type::kEnum, kBlockShape);
    return shape <= kCornerWedgeShape ? static_cast<PartShape>(shape) : kStandInShape;
  }

  void TakeMeshChild(const View& view, InstanceId child, const CFrame& frame, PartRecord& part) {
    const std::string_view class_name = view.class_name(child);
    properties_.Load(view, child);
    part.shape = class_name == "BlockMesh"      ? kBlockShape
                 : class_name == "CylinderMesh" ? kUprightCylinderShape
                 : class_name == "FileMesh"
                     ? kStandInShape
                     : ShapeOfMeshType(properties_.Get<uint32_t>("MeshType", Type::kEnum));
    ShiftPart(part, frame, Vector("Offset", {}));
    // The scale of a mesh from Roblox's servers is of a size that the file does not hold.
    if (part.shape == kStandInShape) return;
    const auto scale = Vector("Scale", {1, 1, 1});
    for (size_t axis = 0; axis < 3; ++axis) part.size[axis] *= std::abs(scale[axis]);
    if (part.shape == kUprightCylinderShape)
      part.size[0] = part.size[2] = std::min(part.size[0], part.size[2]);
  }

  PropertyReader properties_;
};

// What happened to each node as a thing in the world. There, what a builder can see counts most, a
// part goes where its model goes, and a save changes nothing.
std::vector<NodeMark> WorldMarks(const Diff& diff, const MergedTree& merged) {
  std::vector<NodeMark> marks(merged.nodes.size());
  std::vector<bool> has_new_parent(marks.size());
  const auto raise = [&](NodeId node, NodeMark mark) { marks[node] = std::max(marks[node], mark); };
  for (size_t index = 0; index < diff.changes.size(); ++index) {
    const NodeId node = merged.node_of_change[index], parent = merged.tree.parent(node);
    const NodeMark mark = merged.mark_of_change[index];
    const bool is_move = diff.changes[index].operation == Operation::kMove;
    if (is_move) has_new_parent[node] = true;
    if (mark == NodeMark::kEdited || mark == NodeMark::kPlaced) raise(node, mark);
    const bool can_show = mark != NodeMark::kResaved && (mark != NodeMark::kMoved || is_move);
    if (can_show && parent != kNoInstance && DressesParent(merged.nodes[node].class_name)) {
      raise(parent, NodeMark::kEdited);
    }
  }
  for (NodeId node = 0; node < marks.size(); ++node) {
    const NodeId parent = merged.tree.parent(node);
    if (parent != kNoInstance && has_new_parent[parent]) has_new_parent[node] = true;
    const NodeMark own = merged.nodes[node].mark;
    if (own >= NodeMark::kAdded) marks[node] = own;
    if (marks[node] == NodeMark::kNone && (has_new_parent[node] || own == NodeMark::kMoved)) {
      marks[node] = NodeMark::kMoved;
    }
  }
  return marks;
}

}  // namespace

void ShiftPart(PartRecord& part, const CFrame& frame, const Floats3& offset) {
  for (size_t i = 0; i < frame.rotation.size(); ++i)
    part.position[i / 3] += frame.rotation[i] * offset[i % 3];
}

std::vector<PartRecord> PartRecords(const Diff& diff, const MergedTree& merged) {
  const std::vector<NodeMark> marks = WorldMarks(diff, merged);
  PartReader reader;
  std::vector<PartRecord> parts;
  for (NodeId node = 0; node < marks.size(); ++node) {
    const auto add = [&](PartRecord part, PartSide side, NodeMark mark) {
      part.node = node;
      part.side = side;
      part.mark = mark;
      parts.push_back(part);
    };
    const NodeMark mark = marks[node];
    const auto after = reader.Read(*diff.new_view, merged.nodes[node].new_id);
    if (mark == NodeMark::kNone || mark == NodeMark::kMoved) {
      if (after) add(*after, PartSide::kBoth, mark);
      continue;
    }
    const auto before = reader.Read(*diff.old_view, merged.nodes[node].old_id);
    if (before && after) {
      // The old record has a mark only if a ghost of it would show something.
      const bool has_ghost =
          mark == NodeMark::kPlaced || before->size != after->size || before->shape != after->shape;
      add(*before, PartSide::kOld, has_ghost ? mark : NodeMark::kNone);
      add(*after, PartSide::kNew, mark);
    } else if (before) {
      add(*before, PartSide::kOld, NodeMark::kRemoved);
    } else if (after) {
      add(*after, PartSide::kNew, NodeMark::kAdded);
    }
  }
  return parts;
}

}  // namespace gd::inline diff
