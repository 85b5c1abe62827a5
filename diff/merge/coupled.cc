#include "diff/merge/coupled.h"

#include <algorithm>
#include <span>
#include <string_view>

namespace gd {
namespace {

// A mesh or a union, and what Studio computed from it.
constexpr std::string_view kGeometry[] = {
    "AeroMeshData",
    "AssetId",
    "ChildData",
    "ChildData2",
    "ComponentIndex",
    "Content",
    "HasJointOffset",
    "HasSkinnedMesh",
    "InitialSize",
    "JointOffset",
    "LODData",
    "MeshContent",
    "MeshData",
    "MeshData2",
    "MeshID",
    "OffCentered",
    "PhysicalConfigData",
    "PhysicsData",
    "SolidMeshHolder",
    "TriangleCount",
    "UnscaledCofm",
    "UnscaledVolInertiaDiags",
    "UnscaledVolInertiaOffDiags",
    "UnscaledVolume",
    "VertexCount",
};
constexpr std::string_view kVoxels[] = {"ClusterGrid", "ClusterGridV2", "ClusterGridV3",
                                        "GridV3",      "PhysicsGrid",   "SmoothGrid"};
constexpr std::string_view kStreamingMesh[] = {"ModelMeshCFrame", "ModelMeshData", "ModelMeshSize"};
constexpr std::string_view kPackage[] = {"PackageContent", "PackageIdSerialize",
                                         "VersionIdSerialize", "VersionNumber"};

struct Coupling {
  std::string_view class_name, leader;
  std::span<const std::string_view> members;
};

constexpr Coupling kCouplings[] = {
    {"MeshPart", "MeshContent", kGeometry},     {"PartOperation", "MeshData", kGeometry},
    {"Terrain", "SmoothGrid", kVoxels},         {"TerrainRegion", "SmoothGrid", kVoxels},
    {"Model", "ModelMeshData", kStreamingMesh}, {"PackageLink", "PackageContent", kPackage},
};

}  // namespace

std::string_view LeaderOf(const ClassSchema& schema, std::string_view property) {
  for (const auto& [class_name, leader, members] : kCouplings) {
    if (std::ranges::count(members, property) > 0 && schema.IsA(class_name)) return leader;
  }
  return property;
}

}  // namespace gd
