#include "golden/view/derived.h"

#include <span>
#include <string_view>

namespace gd::inline golden {
namespace {

constexpr std::string_view kMaps[] = {"ColorMapContent",     "EmissiveMaskContent",
                                      "MetalnessMapContent", "NormalMapContent",
                                      "RoughnessMapContent", "TextureContent"};
constexpr std::string_view kMesh[] = {"MeshContent"};
constexpr std::string_view kSolid[] = {"ChildData", "ChildData2", "Content",
                                       "MeshData",  "MeshData2",  "SolidMeshHolder"};
constexpr std::string_view kHullData[] = {"PhysicalConfigData"};
constexpr std::string_view kSmoothVoxels[] = {"SmoothGrid"};
constexpr std::string_view kCages[] = {"CageMeshContent", "ReferenceMeshContent"};
constexpr std::string_view kGroupName[] = {"CollisionGroup"};

constexpr Derivation::Kind kBesideSource = Derivation::kHiddenBesideSource;

// docs/reference/equality.md has the evidence. Stored goldens leave out what a row hides, so a row
// can come to hide more, but never less.
constexpr Derivation kDerivations[] = {
    {"SurfaceAppearance", "TexturePackContent", kMaps, kBesideSource},
    {"MaterialVariant", "TexturePackContent", kMaps, kBesideSource},
    {"TerrainDetail", "TexturePackContent", kMaps, kBesideSource},
    {"Decal", "TexturePack", kMaps, kBesideSource},
    {"Decal", "TexturePackContent", kMaps, kBesideSource},
    {"Decal", "TexturePackMetadata", kMaps, kBesideSource},
    {"MeshPart", "PhysicalConfigData", kMesh, Derivation::kHulls},
    {"MeshPart", "PhysicsData", kMesh, Derivation::kHulls},
    {"MeshPart", "AeroMeshData", kMesh, kBesideSource},
    {"MeshPart", "InitialSize", kMesh, Derivation::kShown},
    {"MeshPart", "VertexCount", kMesh, kBesideSource},
    {"PartOperation", "PhysicalConfigData", kSolid, Derivation::kHulls},
    {"PartOperation", "PhysicsData", kSolid, Derivation::kHulls},
    {"PartOperation", "AeroMeshData", kSolid, kBesideSource},
    {"PartOperation", "InitialSize", kSolid, Derivation::kShown},
    {"PartOperation", "TriangleCount", kSolid, kBesideSource},
    {"TriangleMeshPart", "UnscaledCofm", kHullData},
    {"TriangleMeshPart", "UnscaledVolInertiaDiags", kHullData},
    {"TriangleMeshPart", "UnscaledVolInertiaOffDiags", kHullData},
    {"TriangleMeshPart", "UnscaledVolume", kHullData},
    {"BasePart", "CollisionGroupId", kGroupName, kBesideSource},
    {"BaseWrap", "HSRContent", kCages, kBesideSource},
    {"BaseWrap", "HSRData", kCages, kBesideSource},
    {"BaseWrap", "HSRMeshIdData", kCages, kBesideSource},
    {"Terrain", "PhysicsGrid", kSmoothVoxels},
    {"Model", "ModelMeshCFrame"},
    {"Model", "ModelMeshData"},
    {"Model", "ModelMeshSize"},
    {"Model", "SlimHash"},
    {"WeldConstraint", "CFrame1"},
};

}  // namespace

std::span<const Derivation> Derivations() { return kDerivations; }

const Derivation* FindDerivation(const ClassSchema& schema, std::string_view property) {
  for (const Derivation& row : kDerivations) {
    if (row.property == property && schema.IsA(row.class_name)) return &row;
  }
  return nullptr;
}

}  // namespace gd::inline golden
