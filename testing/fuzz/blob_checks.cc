#include "testing/fuzz/blob_checks.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "codec/blob/cluster_grid.h"
#include "codec/blob/mesh.h"
#include "codec/blob/physics_grid.h"
#include "codec/blob/registry.h"
#include "codec/blob/smooth_grid.h"
#include "diff/blob/blob_merge.h"
#include "diff/blob/fields.h"
#include "diff/blob/source_parts.h"
#include "diff/blob/terrain_diff.h"
#include "golden/path/quoting.h"
#include "testing/blobs/brush.h"
#include "testing/blobs/samples.h"
#include "testing/fuzz/checks.h"
#include "testing/invariants/check_document.h"

namespace gd::inline harness {
namespace {

using namespace std::string_view_literals;

std::string NormalFormOf(BlobKind kind, std::string_view blob) {
  const std::string normal = NormalizedBlob(kind, blob).value_or(std::string(blob));
  Require(!NormalizedBlob(kind, normal), "a normal form is its own normal form");
  return normal;
}

bool HaveSameFields(const BlobFields& a, const BlobFields& b) {
  return std::ranges::equal(a, b, [](const auto& x, const auto& y) {
    return x.first == y.first && x.second.value == y.second.value;
  });
}

void RequireSoundMesh(std::string_view blob) {
  const std::optional<TriangleMesh> mesh = DecodeMesh(blob);
  if (!mesh) return;
  Require(
      mesh->colors.size() == (mesh->kind == TriangleMesh::kSurface ? mesh->positions.size() : 0),
      "a surface has a colour for each position");
  Require(mesh->indices.size() % 3 == 0, "a mesh has whole triangles");
  Require(mesh->indices.size() <= BlobExpansionLimit(blob), "a mesh keeps to the limit");
  for (const uint32_t index : mesh->indices) {
    Require(index < mesh->positions.size() && std::isfinite(mesh->positions[index].x),
            "each corner has a position");
  }
}

void RequireSoundFields(BlobKind kind, std::string_view blob, std::string_view other) {
  const std::string normal = NormalFormOf(kind, blob);
  const std::optional<BlobFields> fields = DecodeFields(kind, blob);
  if (!fields) return;
  for (const auto& [id, field] : *fields) {
    Require(IsPrintable(field.name) && IsPrintable(field.text), "a field is printable");
  }
  const auto holds_the_fields = [&](std::string_view bytes) {
    const std::optional<BlobFields> decoded = DecodeFields(kind, bytes);
    return decoded && HaveSameFields(*fields, *decoded);
  };
  Require(holds_the_fields(normal), "a normal form has the same fields");
  for (const BlobVersions& versions :
       {BlobVersions{other, other, blob}, {other, blob, other}, {other, blob, blob}}) {
    const auto merged = MergeBlob(kind, versions, [](const BlobConflict&) { return false; });
    Require(merged ? merged->conflicts.empty() && holds_the_fields(merged->bytes) : IsCurve(kind),
            "a merge with one edit gives that edit");
  }
}

struct FieldsSeed {
  BlobKind kind;
  std::string blob;
};

const std::vector<FieldsSeed>& SeedsWithFields() {
  static const std::vector<FieldsSeed> seeds = {
      {BlobKind::kMaterialColors, std::string(69, 'c')},
      {BlobKind::kCollisionGroups, SampleCollisionGroups({{"Default", ~2}, {"Ghosts", ~1}})},
      {BlobKind::kFloatCurve, SampleFloatCurve({{0, 1}, {960, 2}})},
      {BlobKind::kFloatCurve, SampleFloatCurve({{0, 1}, {600, 2}}, /*has_old_times=*/true)},
      {BlobKind::kRotationCurve, Packed(1, 1, '\15', std::string(24, '\0'), 1, 1, 600)},
      {BlobKind::kMarkerCurve, Packed(2, 2, "left\0right\0"sv, 1, 2, 600, 1800)},
      {BlobKind::kMarkerCurve, Packed(0, 1, '\n', 0, 2400.0f, 0)},
      {BlobKind::kLocalizationTable,
       R"([{"key":"a","source":"A","values":{"de":"\u00c4"}},{"source":"B","context":"c"}])"},
      {BlobKind::kStyleProperties, SampleStyle({{"Size", 2}, {"Rotation", 1}})},
  };
  return seeds;
}

}  // namespace

void CheckTerrainBlob(std::string_view blob) {
  if (const std::optional<std::string> sorted = SortedClusterGrid(blob)) {
    Require(sorted->size() == blob.size() && SortedClusterGrid(*sorted) == sorted,
            "sorting blocky terrain loses nothing");
  }
  const std::optional<TerrainChunks> chunks = DecodeSmoothGrid(blob);
  if (!chunks || blob.empty()) return;
  const std::string normal = NormalFormOf(BlobKind::kSmoothGrid, blob);
  const std::optional<TerrainChange> change = DiffTerrain(blob, normal);
  Require(change && change->regions.empty(), "a normal form has the same voxels");
  Require(MakePhysicsGrid(*chunks) == MakePhysicsGrid(*DecodeSmoothGrid(normal)),
          "the physics grid depends only on the voxels");

  // Where the two sides differ from air in two ways, theirs wins.
  static const std::string pebble = WithVoxels("", {{{1, 0, 0}, {kMud, 7}}});
  const auto merged = MergeBlob(BlobKind::kSmoothGrid, {"", blob, pebble},
                                [](const BlobConflict&) { return true; });
  Require(merged && NormalFormOf(BlobKind::kSmoothGrid, merged->bytes) ==
                        WithVoxels(normal, {{{1, 0, 0}, {kMud, 7}}}),
          "a merge has the voxels of both sides");
}

void CheckMeshBlob(std::string_view blob) {
  RequireSoundMesh(blob);
  // Mutations seldom get through compression, so the input also serves as a frame's content.
  RequireSoundMesh(CompressedHulls(blob));
}

void CheckPartsBlob(std::string_view blob) {
  if (const auto parts = DecodeSourceParts(blob)) {
    Require(CheckDocument(*parts), "source parts are a valid document");
  }
}

void CheckFieldsBlob(std::string_view blob) {
  for (const auto& [kind, seed] : SeedsWithFields()) RequireSoundFields(kind, blob, seed);
}

std::vector<std::string> TerrainSeeds() {
  return {WithVoxels("", {{{0, 0, 0}, {kGrass, 255}},
                          {{1, 0, 0}, {kSand, 100, 200}},
                          {{2, 0, 0}, {kRock, 9}},
                          {{-1, 0, 0}, {Voxel::kWater, 255}}}),
          SampleClusterGrid({1, 0})};
}

std::vector<std::string> MeshSeeds() {
  return {SampleHulls(0),     SampleHulls(3),       SampleHulls(7),
          SampleHulls(8),     SampleHullsContent(), SampleUnionMesh(2),
          SampleUnionMesh(4), SampleUnionMesh(5),   SampleSolidMesh()};
}

std::vector<std::string> PartsSeeds() {
  const std::string part = SampleModel("Part", "Wedge", {});
  const std::string_view bytes = part;
  return {SampleModel("UnionOperation", "Roof", {{"ChildData", {Type::kBinaryString, &bytes}}})};
}

std::vector<std::string> FieldsSeeds() {
  std::vector<std::string> seeds;
  for (const FieldsSeed& seed : SeedsWithFields()) seeds.push_back(seed.blob);
  return seeds;
}

}  // namespace gd::inline harness
