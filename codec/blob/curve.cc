#include "codec/blob/curve.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/byte_reader.h"
#include "codec/binary/byte_writer.h"
#include "codec/blob/read_items.h"

// A curve is a version, a count and the values, and then a format, a count and the times.
namespace gd::inline codec {
namespace {

constexpr uint32_t kFloatTicks = 0, kIntegerTicks = 1;

uint32_t NewestCurveVersion(BlobKind kind) { return kind == BlobKind::kRotationCurve ? 1 : 2; }

std::string_view ReadCurveValue(BlobKind kind, ByteReader& reader) {
  if (kind == BlobKind::kFloatCurve) return reader.ReadBytes(2 + 3 * sizeof(float));
  if (kind == BlobKind::kRotationCurve) return reader.ReadBytes(1 + 6 * sizeof(float));
  const std::string_view text = reader.ReadBytes(reader.rest().find('\0'));
  reader.Read<char>();
  return text;
}

bool ReadCurveTimes(ByteReader& reader, Curve& curve) {
  const auto format = reader.Read<uint32_t>();
  if (format == kFloatTicks ? reader.Read<float>() != kCurveTicksPerSecond
                            : format != kIntegerTicks) {
    return false;
  }
  if (reader.Read<uint32_t>() != curve.keys.size()) return false;
  double last = -INFINITY;
  for (CurveKey& key : curve.keys) {
    const double tick =
        format == kFloatTicks ? double{reader.Read<float>()} : reader.Read<int32_t>();
    key.tick = static_cast<float>(tick) + 0.0f;  // -0 + 0 is 0.
    if (!std::isfinite(tick) || key.tick != tick || tick <= last) return false;
    last = tick;
  }
  return reader.ok() && reader.rest().empty();
}

}  // namespace

std::optional<Curve> DecodeCurve(BlobKind kind, std::string_view blob) {
  if (blob.empty()) return Curve();
  ByteReader reader(blob);
  Curve curve{reader.Read<uint32_t>()};
  if (curve.version > NewestCurveVersion(kind)) return std::nullopt;
  if (kind == BlobKind::kMarkerCurve && curve.version == 0) {
    // This version has one text for all markers, which we know only for an empty curve.
    if (reader.ReadString() != "\n") return std::nullopt;
  } else {
    for (auto count = reader.Read<uint32_t>(); count > 0 && reader.ok(); --count) {
      curve.keys.push_back({0, ReadCurveValue(kind, reader)});
    }
  }
  if (!ReadCurveTimes(reader, curve)) return std::nullopt;
  return curve;
}

std::string EncodeCurve(BlobKind kind, const Curve& curve) {
  const auto count = static_cast<uint32_t>(curve.keys.size());
  std::string blob;
  AppendRaw(count == 0 ? NewestCurveVersion(kind) : curve.version, blob);
  AppendRaw(count, blob);
  for (const CurveKey& key : curve.keys) {
    blob += key.value;
    if (kind == BlobKind::kMarkerCurve) blob += '\0';
  }
  const bool has_integer_ticks = std::ranges::all_of(curve.keys, [](const CurveKey& key) {
    return key.tick == std::trunc(key.tick) && std::abs(key.tick) < 0x1p31f;
  });
  AppendRaw(has_integer_ticks ? kIntegerTicks : kFloatTicks, blob);
  if (!has_integer_ticks) AppendRaw(kCurveTicksPerSecond, blob);
  AppendRaw(count, blob);
  for (const CurveKey& key : curve.keys) {
    if (has_integer_ticks) {
      AppendRaw(static_cast<int32_t>(key.tick), blob);
    } else {
      AppendRaw(key.tick, blob);
    }
  }
  return blob;
}

CurvePoint ReadCurvePoint(BlobKind kind, std::string_view value) {
  constexpr uint8_t kFirstRotationInterpolation = 12;
  const bool is_rotation = kind == BlobKind::kRotationCurve;
  ByteReader reader(value);
  CurvePoint point{};
  point.interpolation = reader.Read<uint8_t>() - (is_rotation ? kFirstRotationInterpolation : 0);
  if (!is_rotation) point.tangent_flags = reader.Read<uint8_t>();
  point.numbers = ReadItems<float>(reader, is_rotation ? 4 : 1);
  point.left_tangent = reader.Read<float>();
  point.right_tangent = reader.Read<float>();
  return point;
}

}  // namespace gd::inline codec
