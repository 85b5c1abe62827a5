#include "codec/blob/registry.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/arena.h"
#include "codec/blob/cluster_grid.h"
#include "codec/blob/curve.h"
#include "codec/blob/localization.h"
#include "codec/blob/smooth_grid.h"
#include "codec/blob/style_properties.h"

namespace gd::inline codec {
namespace {

struct BlobProperty {
  std::string_view class_name;  // Empty if the property means the same in every class that has it.
  std::string_view property;
  BlobKind kind;
};

constexpr BlobProperty kBlobProperties[] = {
    {"", "SmoothGrid", BlobKind::kSmoothGrid},
    {"Terrain", "ClusterGridV3", BlobKind::kClusterGrid},
    {"Terrain", "MaterialColors", BlobKind::kMaterialColors},
    {"", "PhysicalConfigData", BlobKind::kSolid},
    {"", "PhysicsData", BlobKind::kSolid},
    {"", "MeshData", BlobKind::kSolid},
    {"", "MeshData2", BlobKind::kSolid},
    {"", "SolidMeshHolder", BlobKind::kSolid},
    {"", "ChildData", BlobKind::kSolid},
    {"", "ChildData2", BlobKind::kSolid},
    {"BinaryStringValue", "Value", BlobKind::kSolid},
    {"", "CollisionGroupData", BlobKind::kCollisionGroups},
    {"FloatCurve", "ValuesAndTimes", BlobKind::kFloatCurve},
    {"RotationCurve", "ValuesAndTimes", BlobKind::kRotationCurve},
    {"MarkerCurve", "ValuesAndTimes", BlobKind::kMarkerCurve},
    {"LocalizationTable", "Contents", BlobKind::kLocalizationTable},
    {"StyleRule", "Properties", BlobKind::kStyleProperties},  // Saved as `PropertiesSerialize`.
    {"StyleQuery", "ConditionsSerialize", BlobKind::kStyleProperties},
};

std::optional<std::string> Respelled(BlobKind kind, std::string_view blob) {
  switch (kind) {
    case BlobKind::kSmoothGrid:
      return NormalizedSmoothGrid(blob);
    case BlobKind::kClusterGrid:
      return SortedClusterGrid(blob);
    case BlobKind::kFloatCurve:
    case BlobKind::kRotationCurve:
    case BlobKind::kMarkerCurve:
      if (const auto curve = DecodeCurve(kind, blob)) return EncodeCurve(kind, *curve);
      break;
    case BlobKind::kLocalizationTable:
      if (const auto table = DecodeLocalization(blob)) return EncodeLocalization(*table);
      break;
    case BlobKind::kStyleProperties: {
      Arena arena;
      if (const auto style = DecodeStyleProperties(blob, arena)) {
        return EncodeStyleProperties(*style);
      }
      break;
    }
    default:
      break;
  }
  return std::nullopt;
}

}  // namespace

BlobKind FindBlobKind(std::string_view class_name, std::string_view property) {
  for (const BlobProperty& row : kBlobProperties) {
    if (row.property == property && (row.class_name.empty() || row.class_name == class_name)) {
      return row.kind;
    }
  }
  return BlobKind::kNone;
}

std::optional<std::string> NormalizedBlob(BlobKind kind, std::string_view blob) {
  if (blob.empty()) return std::nullopt;
  std::optional<std::string> result = Respelled(kind, blob);
  if (result == blob) return std::nullopt;
  return result;
}

uint64_t BlobExpansionLimit(std::string_view blob) {
  // The ratio keeps a file of many small blobs as quick as one with a single large blob.
  constexpr uint64_t kLargestRatio = 256, kLargestSize = uint64_t{32} << 20;
  return std::min(blob.size() * kLargestRatio, kLargestSize);
}

}  // namespace gd::inline codec
