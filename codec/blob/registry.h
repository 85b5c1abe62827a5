#ifndef GOLDENDIFF_CODEC_BLOB_REGISTRY_H_
#define GOLDENDIFF_CODEC_BLOB_REGISTRY_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// Which properties hold a packed value, or blob, that we can decode. Every decoder returns nothing
// for an unknown version or for damage, and the value is then compared and kept as bytes.
//
//   FindBlobKind("Terrain", "SmoothGrid")  // BlobKind::kSmoothGrid
namespace gd::inline codec {

enum class BlobKind : uint8_t {
  kNone,
  kSmoothGrid,
  kClusterGrid,
  kSolid,  // Collision hulls, a union's mesh or its source parts. The first bytes say which.
  kMaterialColors,
  kCollisionGroups,
  kFloatCurve,
  kRotationCurve,
  kMarkerCurve,
  kLocalizationTable,
  kStyleProperties,
};

inline bool IsCurve(BlobKind kind) {
  return kind == BlobKind::kFloatCurve || kind == BlobKind::kRotationCurve ||
         kind == BlobKind::kMarkerCurve;
}

// `property` is an API name.
BlobKind FindBlobKind(std::string_view class_name, std::string_view property);

// The one spelling that all equivalent blobs share, which Studio can load too. Nothing if the blob
// has that spelling already, or does not decode.
std::optional<std::string> NormalizedBlob(BlobKind kind, std::string_view blob);

// The most bytes that compressed data in a blob may become. Past it, the blob stays bytes.
uint64_t BlobExpansionLimit(std::string_view blob);

}  // namespace gd::inline codec

#endif  // GOLDENDIFF_CODEC_BLOB_REGISTRY_H_
