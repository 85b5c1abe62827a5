#include "diff/report/html/terrain_records.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "base/execution.h"
#include "base/hash_table.h"
#include "base/status.h"
#include "codec/blob/material_colors.h"
#include "codec/blob/mesh.h"
#include "codec/blob/smooth_grid.h"
#include "codec/blob/voxels.h"
#include "codec/model/value.h"
#include "diff/blob/terrain_diff.h"
#include "diff/report/html/merged_tree.h"
#include "diff/report/html/mesh_table.h"
#include "diff/report/html/part_record.h"
#include "diff/report/html/property_reader.h"
#include "diff/report/html/voxel_field.h"
#include "diff/report/html/voxel_surface.h"
#include "diff/script/diff.h"
#include "golden/view/view.h"

namespace gd::inline diff {
namespace {

using ChunkSet = std::set<GridPoint>;

// How many cells a terrain may cover, seen from above. Each costs about 25 bytes of the page.
constexpr size_t kFineCellBudget = 40'000, kCoarseCellBudget = 70'000, kIdleCellBudget = 20'000;
constexpr size_t kCellsPerColumn = 128;    // Bounds the work for terrain that is very tall.
constexpr size_t kMaxQuadCount = 500'000;  // Bounds the page for terrain that is full of holes.
constexpr int kRegionShift = 3;  // A mesh spans 8 chunks, so that 16 bits can place its vertices.
constexpr int kFarthestChunk = 1 << 20;

// One file's terrain. It has no chunks if it is absent, or if a golden holds only its digest.
struct SavedTerrain {
  SavedTerrain(const View& view, InstanceId id, const TerrainChunks& similar = {}) {
    if (id == kNoInstance) return;
    reader.Load(view, id);
    const Value grid = reader.Find("SmoothGrid"), palette = reader.Find("MaterialColors");
    std::optional<TerrainChunks> decoded = TerrainChunks();
    if (grid)
      decoded = IsString(grid.type()) ? DecodeSmoothGrid(grid.bytes(), similar) : std::nullopt;
    is_readable = decoded.has_value();
    if (decoded) chunks = *std::move(decoded);
    std::erase_if(chunks, [](const TerrainChunk& chunk) {
      return std::ranges::any_of(chunk.position,
                                 [](int n) { return n < -kFarthestChunk || n > kFarthestChunk; });
    });
    colors.fill(PartRecord().color);
    if (palette && IsString(palette.type()))
      colors = DecodeMaterialColors(palette.bytes()).value_or(colors);
    const auto [r, g, b] = reader.Get<Color3>("WaterColor", Type::kColor3);
    // Water is lighter than its colour, since it reflects the sky.
    const auto byte = [](float own, float sky) {
      return static_cast<uint8_t>(170 * (own > 0 ? std::min(own, 1.0f) : 0) + sky);
    };
    colors[Voxel::kWater] = {byte(r, 45), byte(g, 65), byte(b, 85)};
  }

  Color3uint8 ColorOf(uint8_t material) const {
    return material < colors.size() ? colors[material] : PartRecord().color;
  }

  PropertyReader reader;  // Owns what the chunks may view.
  bool is_readable = true;
  TerrainChunks chunks;
  MaterialColors colors{};
};

// The smallest cells with which the chunks stay within the budget.
int StepFor(const ChunkSet& chunks, size_t budget) {
  HashSet<std::pair<int, int>> columns;
  for (const GridPoint& chunk : chunks) columns.insert({chunk[0], chunk[2]});
  size_t side = kChunkSide;
  while (side > 1 && (columns.size() * side * side > budget ||
                      chunks.size() * side * side * side > budget * kCellsPerColumn)) {
    side /= 2;
  }
  return kChunkSide / static_cast<int>(side);
}

// Those of `all` that are among the chunks, or touch one.
ChunkSet WithNeighbours(const ChunkSet& chunks, const ChunkSet& all) {
  ChunkSet near;
  for (const GridPoint& chunk : chunks) {
    for (int i = 0; i < 27; ++i) {
      const GridPoint other{chunk[0] + i % 3 - 1, chunk[1] + i / 3 % 3 - 1, chunk[2] + i / 9 - 1};
      if (all.contains(other)) near.insert(other);
    }
  }
  return near;
}

// Whether the chunk is in the set and one beside it is not, or the other way round.
bool IsAtBorder(const GridPoint& chunk, const ChunkSet& set, const ChunkSet& all) {
  return std::ranges::any_of(WithNeighbours({chunk}, all), [&](const GridPoint& other) {
    return other[1] == chunk[1] && set.contains(other) != set.contains(chunk);
  });
}

GridPoint ChunkAround(const Floats3& studs) {
  GridPoint chunk;
  std::ranges::transform(studs, chunk.begin(), [](float along) {
    return static_cast<int>(std::floor(along / (kChunkSide * kStudsPerVoxel)));
  });
  return chunk;
}

// Gathers quads into meshes, and makes a record of each.
class TerrainMeshes {
 public:
  TerrainMeshes(NodeId node, const SavedTerrain& before, const SavedTerrain& after,
                MeshTable& table, std::vector<PartRecord>& records)
      : node_(node), before_(before), after_(after), table_(table), records_(records) {}

  void Add(const GridPoint& chunk, PartSide side, std::span<const SurfaceQuad> quads) {
    const GridPoint region{chunk[0] >> kRegionShift, chunk[1] >> kRegionShift,
                           chunk[2] >> kRegionShift};
    if (quad_count_ > kMaxQuadCount && side != PartSide::kNeither) return;
    quad_count_ += quads.size();
    for (const SurfaceQuad& quad : quads) {
      Open& open = open_[{region, side, quad.material}];
      if (open.mesh.positions.size() + 4 > MeshTable::kMaxVertexCount)
        Close(side, quad.material, std::exchange(open, {}).mesh);
      for (const int corner : {0, 1, 2, 0, 2, 3}) {
        const auto [entry, is_new] =
            open.indexes.try_emplace(quad.corners[corner], open.indexes.size());
        if (is_new) open.mesh.positions.push_back(std::bit_cast<Vector3>(quad.corners[corner]));
        open.mesh.indices.push_back(entry->second);
      }
    }
  }

  void Finish() {
    for (const auto& [key, open] : open_)
      Close(std::get<PartSide>(key), std::get<uint8_t>(key), open.mesh);
  }

 private:
  struct Open {
    TriangleMesh mesh;
    HashMap<Floats3, uint32_t> indexes;
  };

  void Close(PartSide side, uint8_t material, const TriangleMesh& mesh) {
    constexpr uint8_t kWaterOpacity = 190;
    const std::optional<MeshTable::Entry> entry = table_.Add(mesh, MeshOrigin::kTerrain);
    if (!entry) return;
    const auto add = [&](PartSide each, NodeMark mark) {
      records_.push_back({.node = node_,
                          .position = entry->center,
                          .size = entry->size,
                          .shape = entry->shape,
                          .side = each,
                          .mark = mark,
                          .color = (each == PartSide::kOld ? before_ : after_).ColorOf(material),
                          .opacity = material == Voxel::kWater && each != PartSide::kNeither
                                         ? kWaterOpacity
                                         : uint8_t{255}});
    };
    const auto bytes = [&](const SavedTerrain& terrain) {
      return std::bit_cast<std::array<uint8_t, 3>>(terrain.ColorOf(material));
    };
    if (side == PartSide::kNeither) {
      add(side, static_cast<NodeMark>(material));
    } else if (side == PartSide::kBoth && bytes(before_) != bytes(after_)) {
      add(PartSide::kOld, NodeMark::kNone);
      add(PartSide::kNew, NodeMark::kEdited);
    } else {
      add(side, NodeMark::kNone);
    }
  }

  NodeId node_;
  const SavedTerrain &before_, &after_;
  MeshTable& table_;
  std::vector<PartRecord>& records_;
  std::map<std::tuple<GridPoint, PartSide, uint8_t>, Open> open_;
  size_t quad_count_ = 0;
};

absl::Status DrawTerrain(const SavedTerrain& before, const SavedTerrain& after,
                         std::span<const PartRecord> changed_parts, const Execution& execution,
                         TerrainMeshes& meshes) {
  ChunkSet all, edited, busy;
  for (const SavedTerrain* terrain : {&before, &after}) {
    for (const TerrainChunk& chunk : terrain->chunks) all.insert(chunk.position);
  }
  if (all.empty()) return absl::OkStatus();
  for (const GridPoint& chunk : DifferingChunks(before.chunks, after.chunks)) edited.insert(chunk);
  for (const PartRecord& part : changed_parts) busy.insert(ChunkAround(part.position));
  const ChunkSet near_edits = WithNeighbours(edited, all);
  ChunkSet fine = WithNeighbours(busy, all);
  fine.insert(near_edits.begin(), near_edits.end());
  const int coarse_step =
      StepFor(all, edited.empty() && busy.empty() ? kIdleCellBudget : kCoarseCellBudget);
  const int fine_step = std::min(coarse_step, StepFor(fine, kFineCellBudget));

  VoxelField old_field(before.chunks), new_field(after.chunks), edits(before.chunks, after.chunks);
  const int edit_step = StepFor(edited, kFineCellBudget);
  for (const GridPoint& chunk : edited) {
    meshes.Add(chunk, PartSide::kNeither,
               SurfaceOfChunk(edits, chunk, edit_step, /*has_undersides=*/true));
  }
  std::vector<GridPoint> order(all.begin(), all.end());
  std::ranges::stable_partition(order,
                                [&](const GridPoint& chunk) { return fine.contains(chunk); });
  for (size_t index = 0; index < order.size(); ++index) {
    GD_RETURN_IF_ERROR(execution.Report("reporting", index, order.size()));
    const GridPoint& chunk = order[index];
    const int step = index < fine.size() ? fine_step : coarse_step;
    const bool meets_other_step = fine_step != coarse_step && IsAtBorder(chunk, fine, all);
    const auto surface_of = [&](VoxelField& field) {
      // From afar, terrain is seen from above.
      std::vector<SurfaceQuad> surface = SurfaceOfChunk(field, chunk, step, step == 1);
      if (meets_other_step) AddSkirts(surface, static_cast<float>(coarse_step * kStudsPerVoxel));
      return surface;
    };
    const std::vector<SurfaceQuad> quads = surface_of(new_field);
    const std::vector<SurfaceQuad> old_quads =
        near_edits.contains(chunk) ? surface_of(old_field) : quads;
    meshes.Add(chunk, old_quads == quads ? PartSide::kBoth : PartSide::kNew, quads);
    if (old_quads != quads) meshes.Add(chunk, PartSide::kOld, old_quads);
  }
  meshes.Finish();
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::vector<PartRecord>> TerrainRecords(const Diff& diff, const MergedTree& merged,
                                                       std::span<const PartRecord> changed_parts,
                                                       const Execution& execution,
                                                       MeshTable& table) {
  std::vector<PartRecord> records;
  for (NodeId node = 0; node < merged.nodes.size(); ++node) {
    if (merged.nodes[node].class_name != "Terrain") continue;
    const SavedTerrain before(*diff.old_view, merged.nodes[node].old_id);
    const SavedTerrain after(*diff.new_view, merged.nodes[node].new_id, before.chunks);
    // A side that cannot be read is not empty, so nothing is marked against it.
    const SavedTerrain& shown_before = before.is_readable ? before : after;
    const SavedTerrain& shown_after = after.is_readable ? after : before;
    TerrainMeshes meshes(node, shown_before, shown_after, table, records);
    GD_RETURN_IF_ERROR(DrawTerrain(shown_before, shown_after, changed_parts, execution, meshes));
  }
  return records;
}

}  // namespace gd::inline diff
