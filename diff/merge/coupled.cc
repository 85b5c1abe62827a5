#include "diff/merge/coupled.h"

#include <algorithm>
#include <span>
#include <string_view>

#include "golden/view/rojo.h"

namespace gd::inline diff {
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
                                        "ExtentsMax",  "ExtentsMin",    "GridV3",
                                        "PhysicsGrid", "SmoothGrid"};
constexpr std::string_view kStreamingMesh[] = {"ModelMeshCFrame", "ModelMeshData", "ModelMeshSize"};
constexpr std::string_view kPackage[] = {"PackageContent", "PackageIdSerialize",
                                         "VersionIdSerialize", "VersionNumber"};
// An offset is measured in the frame of its part, and the two ends together place the joint.
constexpr std::string_view kJointEnds[] = {"C0",    "C1",    "CFrame0",       "CFrame1",
                                           "Part0", "Part1", "Part0Internal", "Part1Internal"};
constexpr std::string_view kAttachedEnds[] = {"Attachment0", "Attachment1"};
// A variant only acts on the material that it was made for.
constexpr std::string_view kMaterial[] = {"Material", "MaterialVariant"};

struct Coupling {
  std::string_view class_name, group;
  std::span<const std::string_view> members;
};

constexpr Coupling kCouplings[] = {
    {"MeshPart", "MeshContent", kGeometry},
    {"PartOperation", "MeshData", kGeometry},
    {"Terrain", "SmoothGrid", kVoxels},
    {"TerrainRegion", "SmoothGrid", kVoxels},
    {"Model", "ModelMeshData", kStreamingMesh},
    {"PackageLink", "PackageContent", kPackage},
    {"JointInstance", "Part0", kJointEnds},
    {"WeldConstraint", "Part0", kJointEnds},
    {"NoCollisionConstraint", "Part0", kJointEnds},
    {"Constraint", "Attachment0", kAttachedEnds},
    {"Beam", "Attachment0", kAttachedEnds},
    {"Trail", "Attachment0", kAttachedEnds},
    {"BasePart", "Material", kMaterial},
};

}  // namespace

std::string_view GroupOf(const ClassSchema& schema, std::string_view property) {
  if (property.starts_with(kRojoTargetPrefix)) property.remove_prefix(kRojoTargetPrefix.size());
  for (const auto& [class_name, group, members] : kCouplings) {
    if (std::ranges::count(members, property) > 0 && schema.IsA(class_name)) return group;
  }
  return property;
}

}  // namespace gd::inline diff
