#include "diff/report/html/world_data.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "base/hash_table.h"
#include "base/json_writer.h"
#include "base/status.h"
#include "diff/report/entries/report_options.h"
#include "diff/report/html/json_pool.h"
#include "diff/report/html/merged_tree.h"
#include "diff/report/html/mesh_table.h"
#include "diff/report/html/part_meshes.h"
#include "diff/report/html/part_record.h"
#include "diff/report/html/part_records.h"
#include "diff/report/html/terrain_records.h"
#include "diff/script/diff.h"

namespace gd::inline diff {
namespace {

constexpr size_t kMaxNeighbourCount = 100'000;
constexpr size_t kMeshBudgetSize = 3 << 20;

// Orders parts roughly by their distance from the nearest changed one, in linear time: on grids of
// doubling cells, by the first grid in which they share a cell.
void SortByNearness(std::span<const PartRecord> changed, std::span<PartRecord> parts) {
  constexpr int kFinestCell = 8, kCoarsestCell = 8192;
  using Cell = std::array<int32_t, 3>;
  auto unsorted = parts.begin();
  for (int width = kFinestCell; width <= kCoarsestCell && unsorted != parts.end(); width *= 2) {
    const auto cell_of = [&](const PartRecord& part, Floats3 shift) {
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

absl::StatusOr<WorldData> MakeWorldData(const Diff& diff, const MergedTree& merged,
                                        const ReportOptions& options) {
  std::vector<PartRecord> parts = PartRecords(diff, merged);
  const auto is_marked = [](const PartRecord& part) { return part.mark != NodeMark::kNone; };
  const auto others = std::ranges::stable_partition(parts, [&](const PartRecord& part) {
    return is_marked(part) || part.side != PartSide::kBoth;
  });
  const std::span<const PartRecord> changed(parts.data(), parts.size() - others.size());
  SortByNearness(changed, others);
  const size_t omitted_count =
      options.verbose ? 0 : others.size() - std::min(others.size(), kMaxNeighbourCount);
  parts.resize(parts.size() - omitted_count);

  MeshTable table;
  FindPartMeshes(diff, merged, options.verbose ? SIZE_MAX : kMeshBudgetSize, parts, table);
  GD_ASSIGN_OR_RETURN(const std::vector<PartRecord> terrain,
                      TerrainRecords(diff, merged, changed, options.execution, table));
  parts.insert(parts.begin(), terrain.begin(), terrain.end());
  if (parts.empty()) return WorldData();

  JsonWriter json(JsonWriter::kCompact);
  WriteBytes(json.BeginObject().Key("parts"), std::as_bytes(std::span(parts)));
  table.Write(json.Key("omittedCount").Number(omitted_count).Key("meshes"));
  return WorldData{json.EndObject().Finish(), std::ranges::any_of(parts, is_marked)};
}

}  // namespace gd::inline diff
