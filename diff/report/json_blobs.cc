#include "diff/report/json_blobs.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/json_writer.h"
#include "codec/blob/voxels.h"
#include "diff/blob/blob_diff.h"
#include "diff/blob/regions.h"
#include "diff/blob/terrain_diff.h"

namespace gd::inline diff {
namespace {

// By VoxelEdit.
constexpr std::array<std::string_view, 4> kVoxelEditNames = {"added", "dug-out", "repainted",
                                                             "reshaped"};
// By TriangleMesh::Kind.
constexpr std::array<std::string_view, 3> kMeshFormNames = {"surface", "hulls", "box"};

void WriteCorner(JsonWriter& json, const GridPoint& point) {
  json.BeginArray();
  for (const int32_t coordinate : point) json.Number(coordinate);
  json.EndArray();
}

void WriteTextOrNull(JsonWriter& json, const std::optional<std::string>& text) {
  if (text) {
    json.String(*text);
  } else {
    json.Null();
  }
}

void WriteMeshFigures(JsonWriter& json, const std::optional<MeshFigures>& mesh) {
  if (!mesh) {
    json.Null();
    return;
  }
  json.BeginObject().Key("form").String(kMeshFormNames[mesh->kind]);
  if (!mesh->fidelity_name().empty()) json.Key("fidelity").String(mesh->fidelity_name());
  json.Key("hulls").Number(mesh->hull_count).Key("triangles").Number(mesh->triangle_count);
  json.Key("bounds").BeginArray();
  for (const double side : mesh->size) json.Number(static_cast<float>(side));
  json.EndArray().Key("volume").Number(static_cast<float>(mesh->volume)).EndObject();
}

}  // namespace

void WriteBlobMembers(JsonWriter& json, const TerrainChange& change) {
  json.Key("kind").String("terrain").Key("cleared").Bool(change.is_cleared);
  json.Key("regions").BeginArray();
  for (const VoxelRegion& region : change.regions) {
    WriteCorner(json.BeginObject().Key("min"), region.min);
    WriteCorner(json.Key("max"), region.max);
    json.Key("places").Number(region.place_count).Key("voxels").BeginArray();
    for (const VoxelTally& tally : TallyEdits(region)) {
      json.BeginObject().Key("edit").String(kVoxelEditNames[static_cast<size_t>(tally.edit)]);
      json.Key("old").String(TerrainMaterialName(tally.old_material));
      json.Key("new").String(TerrainMaterialName(tally.new_material));
      json.Key("count").Number(tally.count).EndObject();
    }
    json.EndArray().EndObject();
  }
  json.EndArray();
}

void WriteBlobMembers(JsonWriter& json, const FieldChanges& fields) {
  json.Key("kind").String("fields").Key("fields").BeginArray();
  for (const FieldChange& field : fields) {
    json.BeginObject().Key("name").String(field.name);
    WriteTextOrNull(json.Key("old"), field.old_text);
    WriteTextOrNull(json.Key("new"), field.new_text);
    json.EndObject();
  }
  json.EndArray();
}

void WriteBlobMembers(JsonWriter& json, const MeshChange& change) {
  json.Key("kind").String("mesh");
  WriteMeshFigures(json.Key("old"), change.old_mesh);
  WriteMeshFigures(json.Key("new"), change.new_mesh);
}

}  // namespace gd::inline diff
