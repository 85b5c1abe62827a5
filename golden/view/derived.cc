#include "golden/view/derived.h"

#include <span>
#include <string_view>

namespace gd {
namespace {

constexpr std::string_view kMaps[] = {
    "ColorMapContent",  "EmissiveMaskContent", "MetalnessMapContent",
    "NormalMapContent", "RoughnessMapContent", "TextureContent",
    "AlphaMode"};
constexpr std::string_view kMesh[] = {"MeshContent"};
constexpr std::string_view kSolid[] = {"AssetId",  "ChildData", "ChildData2",     "Content",
                                       "MeshData", "MeshData2", "SolidMeshHolder"};
constexpr std::string_view kHullData[] = {"PhysicalConfigData"};
constexpr std::string_view kSmoothVoxels[] = {"SmoothGrid"};
constexpr std::string_view kCages[] = {"CageMeshContent", "ReferenceMeshContent"};

constexpr Derivation kDerivations[] = {
    {"SurfaceAppearance", "TexturePackContent", kMaps},
    {"MaterialVariant", "TexturePack", kMaps},
    {"TerrainDetail", "TexturePack", kMaps},
    {"Decal", "TexturePackContent", kMaps},
    {"MeshPart", "PhysicalConfigData", kMesh, Derivation::kHulls},
    {"MeshPart", "AeroMeshData", kMesh},
    {"MeshPart", "InitialSize", kMesh, Derivation::kShown},
    {"MeshPart", "VertexCount", kMesh},
    {"PartOperation", "PhysicalConfigData", kSolid, Derivation::kHulls},
    {"PartOperation", "AeroMeshData", kSolid},
    {"PartOperation", "InitialSize", kSolid, Derivation::kShown},
    {"PartOperation", "TriangleCount", kSolid},
    {"TriangleMeshPart", "UnscaledCofm", kHullData},
    {"TriangleMeshPart", "UnscaledVolInertiaDiags", kHullData},
    {"TriangleMeshPart", "UnscaledVolInertiaOffDiags", kHullData},
    {"TriangleMeshPart", "UnscaledVolume", kHullData},
    {"BaseWrap", "HSRData", kCages},
    {"BaseWrap", "HSRMeshIdData", kCages},
    {"Terrain", "PhysicsGrid", kSmoothVoxels},
    {"Model", "ModelMeshCFrame"},
    {"Model", "ModelMeshData"},
    {"Model", "ModelMeshSize"},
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

}  // namespace gd
