#ifndef GOLDENDIFF_CODEC_BLOB_CURVE_H_
#define GOLDENDIFF_CODEC_BLOB_CURVE_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "codec/blob/registry.h"

// `ValuesAndTimes`, which holds the keys of a FloatCurve, a RotationCurve or a MarkerCurve.
//
//   const std::optional<Curve> curve = DecodeCurve(BlobKind::kFloatCurve, blob);
//   if (curve) ReadCurvePoint(BlobKind::kFloatCurve, curve->keys[0].value).numbers[0]
namespace gd::inline codec {

inline constexpr float kCurveTicksPerSecond = 2400;

struct CurveKey {
  float tick;              // Finite.
  std::string_view value;  // A marker's text, or what ReadCurvePoint() reads.
};

struct Curve {
  uint32_t version = 0;        // Of the keys' values.
  std::vector<CurveKey> keys;  // By rising tick.
};

// The keys view `blob`. An empty blob is an empty curve.
std::optional<Curve> DecodeCurve(BlobKind kind, std::string_view blob);

// Writes times in the newest format that can hold them, and an empty curve in the newest version.
std::string EncodeCurve(BlobKind kind, const Curve& curve);

struct CurvePoint {
  uint8_t interpolation;       // An item of Enum.KeyInterpolationMode.
  uint8_t tangent_flags;       // Only a FloatCurve has them.
  std::vector<float> numbers;  // One, or a quaternion's x, y, z and w.
  float left_tangent, right_tangent;
};
CurvePoint ReadCurvePoint(BlobKind kind, std::string_view value);

}  // namespace gd::inline codec

#endif  // GOLDENDIFF_CODEC_BLOB_CURVE_H_
