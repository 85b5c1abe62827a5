#ifndef GOLDENDIFF_CODEC_BLOB_MATERIAL_COLORS_H_
#define GOLDENDIFF_CODEC_BLOB_MATERIAL_COLORS_H_

#include <array>
#include <optional>
#include <string_view>

#include "base/byte_reader.h"
#include "codec/model/value.h"

// `MaterialColors`, which holds the colour of each terrain material by its number in a Voxel.
//
//   if (const auto colors = DecodeMaterialColors(blob)) (*colors)[voxel.material]
namespace gd::inline codec {

using MaterialColors = std::array<Color3uint8, 23>;

inline std::optional<MaterialColors> DecodeMaterialColors(std::string_view blob) {
  if (blob.size() != sizeof(MaterialColors)) return std::nullopt;
  return ByteReader(blob).Read<MaterialColors>();
}

}  // namespace gd::inline codec

#endif  // GOLDENDIFF_CODEC_BLOB_MATERIAL_COLORS_H_
