#include "diff/report/html/part_meshes.h"

#include <bit>
#include <cmath>
#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <tuple>
#include <utility>

#include "base/hash_table.h"
#include "codec/blob/mesh.h"
#include "codec/model/csg_dictionary.h"
#include "codec/model/document.h"
#include "codec/model/value.h"
#include "diff/causes/change_facts.h"
#include "diff/report/html/merged_tree.h"
#include "diff/report/html/mesh_table.h"
#include "diff/report/html/part_record.h"
#include "diff/report/html/part_records.h"
#include "diff/script/diff.h"
#include "golden/view/view.h"

namespace gd::inline diff {
namespace {

// The best shape comes first. A view hides these as derived, so they are read as saved.
constexpr std::string_view kShapeProperties[] = {"SolidMeshHolder", "MeshData2", "MeshData",
                                                 "PhysicsData", "PhysicalConfigData"};

class MeshFinder {
 public:
  MeshFinder(MeshTable& table, size_t size_limit) : table_(table), size_limit_(size_limit) {}

  void Dress(const View& view, InstanceId id, PartRecord& part) {
    const Document& document = view.document();
    const Value uses_part_color = document.Find(id, "UsePartColor");
    const bool wants_colors = !Holds(uses_part_color, Type::kBool) || !uses_part_color.as<bool>();
    for (const std::string_view property : kShapeProperties) {
      const Found found = Find(BlobOf(document, id, property), wants_colors);
      if (!found.entry) continue;
      Fit(*found.entry, document.Find(id, "InitialSize"), *view.placement(id), part);
      if (found.has_colors) part.color = {255, 255, 255};
      return;
    }
  }

 private:
  struct Found {
    std::optional<MeshTable::Entry> entry;
    bool has_colors = false;
  };

  std::string_view BlobOf(const Document& document, InstanceId id, std::string_view property) {
    Value value = document.Find(id, property);
    if (value && IsCsgKey(value)) {
      const InstanceId entry =
          dictionaries_.try_emplace(&document, document).first->second.Find(value.bytes());
      value = entry != kNoInstance ? document.Find(entry, "Value") : Value();
    }
    return value && IsString(value.type()) ? value.bytes() : "";
  }

  // Thousands of parts can share one blob, so it is known by its address before it is hashed.
  Found Find(std::string_view blob, bool wants_colors) {
    if (blob.empty()) return {};
    const auto [known, is_new_address] =
        by_address_.try_emplace({blob.data(), blob.size(), wants_colors});
    if (is_new_address) {
      const auto [equal, is_new] = by_content_.try_emplace({blob, wants_colors});
      if (is_new) equal->second = Decode(blob, wants_colors);
      known->second = equal->second;
    }
    return known->second;
  }

  Found Decode(std::string_view blob, bool wants_colors) {
    if (table_.size() >= size_limit_) return {};
    std::optional<TriangleMesh> mesh = DecodeMesh(blob);
    if (!mesh) return {};
    if (!wants_colors) mesh->colors.clear();
    const bool is_surface = mesh->kind == TriangleMesh::kSurface;
    return {table_.Add(*mesh, is_surface ? MeshOrigin::kSurface : MeshOrigin::kHulls),
            !mesh->colors.empty()};
  }

  // A mesh is of the part at its `InitialSize`. Without one, it is taken to fill the part.
  static void Fit(const MeshTable::Entry& mesh, Value initial_size, const CFrame& frame,
                  PartRecord& part) {
    constexpr float kLeastSize = 0.001f, kLargestRatio = 100;
    part.shape = mesh.shape;
    if (!Holds(initial_size, Type::kVector3)) return;
    const auto initial = std::bit_cast<Floats3>(initial_size.as<Vector3>());
    Floats3 offset{};
    for (size_t axis = 0; axis < 3; ++axis) {
      const float reach = mesh.size[axis] + std::abs(mesh.center[axis]);
      if (!(initial[axis] > kLeastSize && reach < kLargestRatio * initial[axis])) continue;
      const float scale = part.size[axis] / initial[axis];
      offset[axis] = mesh.center[axis] * scale;
      part.size[axis] = mesh.size[axis] * scale;
    }
    ShiftPart(part, frame, offset);
  }

  MeshTable& table_;
  size_t size_limit_;
  HashMap<const Document*, CsgDictionary> dictionaries_;
  HashMap<std::tuple<const void*, size_t, bool>, Found> by_address_;
  HashMap<std::pair<std::string_view, bool>, Found> by_content_;
};

}  // namespace

void FindPartMeshes(const Diff& diff, const MergedTree& merged, size_t size_limit,
                    std::span<PartRecord> parts, MeshTable& table) {
  MeshFinder finder(table, size_limit);
  for (PartRecord& part : parts) {
    if (part.shape != kStandInShape) continue;
    const MergedTree::Node& node = merged.nodes[part.node];
    if (part.side == PartSide::kOld) {
      finder.Dress(*diff.old_view, node.old_id, part);
    } else {
      finder.Dress(*diff.new_view, node.new_id, part);
    }
  }
}

}  // namespace gd::inline diff
