#include "codec/blob/union_mesh.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/byte_reader.h"
#include "base/hash_table.h"
#include "codec/blob/read_items.h"

namespace gd::inline codec {
namespace {

constexpr std::string_view kUnionMeshMagic = "CSGMDL";
constexpr size_t kUnionMeshHeaderSize = kUnionMeshMagic.size() + sizeof(uint32_t);

struct ColorWithAlpha {
  Color3uint8 color;
  uint8_t alpha;
};

// Of versions 2 and 4.
struct SavedUnionVertex {
  Vector3 position, normal;
  ColorWithAlpha color;
  std::array<uint8_t, 56> texture_data;
};

// Each index is saved as a step from the one before, modulo 2 to the 23rd: a byte below 128 is a
// signed step of 7 bits, and any other starts a big-endian step of three bytes.
std::vector<uint32_t> ReadIndexSteps(ByteReader& reader, uint64_t count) {
  std::vector<uint32_t> indices;
  if (!reader.Require(count)) return indices;
  for (uint32_t index = 0; indices.size() < count && reader.ok();) {
    uint32_t step = reader.Read<uint8_t>();
    if (step >= 128) {
      const auto [middle, low] = reader.Read<std::array<uint8_t, 2>>();
      step = step << 16 | middle << 8 | low;
    } else if (step >= 64) {
      step -= 128;
    }
    index = (index + step) % (1 << 23);
    indices.push_back(index);
  }
  return indices;
}

// The indices after the second offset are coarser copies of the surface.
bool KeepFinestDetail(const std::vector<uint32_t>& offsets, std::vector<uint32_t>& indices) {
  if (offsets.size() < 2) return true;
  if (offsets[0] > offsets[1] || offsets[1] > indices.size()) return false;
  indices.resize(offsets[1]);
  indices.erase(indices.begin(), indices.begin() + offsets[0]);
  return true;
}

bool ReadVertexRecords(ByteReader& reader, bool has_offsets, TriangleMesh& mesh) {
  constexpr size_t kHashSize = 32;
  reader.ReadBytes(kHashSize);
  const auto count = reader.Read<uint32_t>();
  if (reader.Read<uint32_t>() != sizeof(SavedUnionVertex)) return false;
  for (const SavedUnionVertex& vertex : ReadItems<SavedUnionVertex>(reader, count)) {
    mesh.positions.push_back(vertex.position);
    mesh.colors.push_back(vertex.color.color);
  }
  mesh.indices = ReadItems<uint32_t>(reader, reader.Read<uint32_t>());
  return !has_offsets ||
         KeepFinestDetail(ReadItems<uint32_t>(reader, reader.Read<uint32_t>()), mesh.indices);
}

// Version 5 has an array for each of a vertex's positions, normals, colours, faces, texture
// coordinates and tangents.
bool ReadVertexArrays(ByteReader& reader, TriangleMesh& mesh) {
  const auto skip_directions = [&] {
    reader.Read<uint16_t>();
    reader.ReadString();
  };
  mesh.positions = ReadItems<Vector3>(reader, reader.Read<uint16_t>());
  skip_directions();
  for (const ColorWithAlpha& color : ReadItems<ColorWithAlpha>(reader, reader.Read<uint16_t>())) {
    mesh.colors.push_back(color.color);
  }
  reader.ReadBytes(reader.Read<uint16_t>());
  reader.ReadBytes(reader.Read<uint16_t>() * sizeof(Vector2));
  skip_directions();
  const auto index_count = reader.Read<uint32_t>();
  ByteReader steps(reader.ReadString());
  mesh.indices = ReadIndexSteps(steps, index_count);
  return steps.ok() && steps.rest().empty() && mesh.colors.size() == mesh.positions.size() &&
         KeepFinestDetail(ReadItems<uint32_t>(reader, reader.Read<uint8_t>()), mesh.indices);
}

uint8_t ChannelByte(float channel) {
  return channel > 0 ? static_cast<uint8_t>(std::lround(std::min(channel, 1.0f) * 255)) : 0;
}

// A SolidMesh has pools of positions, normals, texture coordinates and colours. Each corner of a
// triangle has an index into each pool.
bool ReadSolidMesh(ByteReader& reader, TriangleMesh& mesh) {
  if (reader.ReadBytes(2) != "\x03\x01") return false;
  const auto long_size = reader.Read<uint64_t>();
  const auto size = reader.Read<uint32_t>();
  if (size != long_size || size != reader.rest().size() || reader.ReadBytes(9) != "SolidMesh" ||
      reader.Read<uint32_t>() != 0) {
    return false;
  }
  const auto positions = ReadItems<Vector3>(reader, reader.Read<uint64_t>());
  ReadItems<Vector3>(reader, reader.Read<uint64_t>());
  ReadItems<Vector2>(reader, reader.Read<uint64_t>());
  const auto colors = ReadItems<Color3>(reader, reader.Read<uint64_t>());
  std::array<std::vector<uint32_t>, 4> corners;
  for (auto& indices : corners) indices = ReadIndexSteps(reader, reader.Read<uint64_t>());
  if (corners.front().size() != corners.back().size()) return false;

  HashMap<std::pair<uint32_t, uint32_t>, uint32_t> vertices;
  for (size_t i = 0; i < corners.front().size(); ++i) {
    const uint32_t position = corners.front()[i], color = corners.back()[i];
    if (position >= positions.size() || color >= colors.size()) return false;
    const auto [vertex, is_new] = vertices.try_emplace({position, color}, mesh.positions.size());
    mesh.indices.push_back(vertex->second);
    if (!is_new) continue;
    mesh.positions.push_back(positions[position]);
    const auto [r, g, b] = colors[color];
    mesh.colors.push_back({ChannelByte(r), ChannelByte(g), ChannelByte(b)});
  }
  return true;
}

}  // namespace

std::optional<TriangleMesh> DecodeUnionMesh(std::string_view blob) {
  const std::string header = ToggleUnionMeshMask(blob.substr(0, kUnionMeshHeaderSize));
  ByteReader reader(header);
  const bool has_magic = reader.ReadBytes(kUnionMeshMagic.size()) == kUnionMeshMagic;
  const auto version = reader.Read<uint32_t>();
  TriangleMesh mesh;
  std::string unmasked;
  bool is_read = false;
  if (!has_magic) {
    reader = ByteReader(blob);
    is_read = ReadSolidMesh(reader, mesh);
  } else if (version == 2 || version == 4) {
    unmasked = ToggleUnionMeshMask(blob);
    reader = ByteReader(std::string_view(unmasked).substr(kUnionMeshHeaderSize));
    is_read = ReadVertexRecords(reader, /*has_offsets=*/version == 4, mesh);
  } else if (version == 5) {
    reader = ByteReader(blob.substr(kUnionMeshHeaderSize));  // Only its header is masked.
    is_read = ReadVertexArrays(reader, mesh);
  }
  if (!is_read || !reader.ok() || !reader.rest().empty()) return std::nullopt;
  return mesh;
}

std::string ToggleUnionMeshMask(std::string_view bytes) {
  static constexpr uint8_t kMask[] = {0x56, 0x2E, 0x6E, 0x58, 0x31, 0x20, 0x30, 0x04,
                                      0x34, 0x69, 0x0C, 0x77, 0x0C, 0x01, 0x5E, 0x00,
                                      0x1A, 0x60, 0x37, 0x69, 0x1D, 0x52, 0x2B, 0x07,
                                      0x4F, 0x24, 0x59, 0x65, 0x53, 0x04, 0x7A};
  std::string result(bytes);
  for (size_t i = 0; i < result.size(); ++i) result[i] ^= kMask[i % std::size(kMask)];
  return result;
}

}  // namespace gd::inline codec
