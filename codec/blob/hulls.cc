#include "codec/blob/hulls.h"

#include <zstd.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/byte_reader.h"
#include "codec/blob/edgebreaker.h"
#include "codec/blob/read_items.h"
#include "codec/blob/registry.h"

namespace gd::inline codec {
namespace {

// The volume, the centre of mass and the inertia.
constexpr size_t kMassPropertiesSize = 10 * sizeof(float);

// What the zstd frame of version 8 starts with. The counts are of the coded hulls.
struct CompressedHullsHeader {
  uint32_t hull_count, vertex_count, triangle_count;
  uint32_t most_vertices, most_triangles;
  uint32_t plain_size, symbol_bit_count, symbols_size, positions_size;
  Vector3 min, max;
};

// `indices` count from the hull's own first vertex.
bool AddHull(std::span<const float> coordinates, std::span<const uint32_t> indices,
             TriangleMesh& mesh) {
  if (coordinates.size() % 3 != 0 || indices.size() % 3 != 0) return false;
  for (const uint32_t index : indices) {
    if (index >= coordinates.size() / 3) return false;
    mesh.indices.push_back(mesh.positions.size() + index);
  }
  for (size_t i = 0; i < coordinates.size(); i += 3) {
    mesh.positions.push_back({coordinates[i], coordinates[i + 1], coordinates[i + 2]});
  }
  ++mesh.hull_count;
  return true;
}

bool ReadHullsToEnd(ByteReader& reader, TriangleMesh& mesh) {
  do {
    // A translation and a rotation, which are always the identity.
    for (int i = 0; i < 2; ++i) {
      if (reader.ReadString().size() != 4 * sizeof(float)) return false;
    }
    const auto coordinate_count = reader.Read<uint32_t>();
    if (reader.Read<uint32_t>() != sizeof(float)) return false;
    const std::vector<float> coordinates = ReadItems<float>(reader, coordinate_count);
    const std::vector<uint32_t> indices = ReadItems<uint32_t>(reader, reader.Read<uint32_t>());
    if (!reader.ok() || !AddHull(coordinates, indices, mesh)) return false;
  } while (!reader.rest().empty());
  return true;
}

// Version 8 holds the hulls that it could not code as two lists, each with the offsets that divide
// it among the hulls.
bool ReadPlainHulls(std::string_view section, TriangleMesh& mesh) {
  if (section.empty()) return true;
  ByteReader reader(section);
  const auto index_ends = ReadItems<uint32_t>(reader, reader.Read<uint32_t>());
  if (index_ends.empty() || !std::ranges::is_sorted(index_ends)) return false;
  const auto indices = ReadItems<uint32_t>(reader, index_ends.back());
  const auto coordinate_ends = ReadItems<uint32_t>(reader, reader.Read<uint32_t>());
  if (coordinate_ends.size() != index_ends.size() || !std::ranges::is_sorted(coordinate_ends)) {
    return false;
  }
  const auto coordinates = ReadItems<float>(reader, coordinate_ends.back());
  if (!reader.ok() || !reader.rest().empty()) return false;
  for (size_t i = 1; i < index_ends.size(); ++i) {
    const auto share = [i](const auto& items, const std::vector<uint32_t>& ends) {
      return std::span(items).first(ends[i]).subspan(ends[i - 1]);
    };
    if (!AddHull(share(coordinates, coordinate_ends), share(indices, index_ends), mesh)) {
      return false;
    }
  }
  return true;
}

bool ReadCompressedHulls(std::string_view frame, TriangleMesh& mesh) {
  // The values that stand for an error or an unknown size are past any limit.
  const uint64_t size = ZSTD_getFrameContentSize(frame.data(), frame.size());
  if (size > BlobExpansionLimit(frame)) return false;
  std::string content(size, '\0');
  if (ZSTD_decompress(content.data(), size, frame.data(), frame.size()) != size) return false;

  ByteReader reader(content);
  const auto header = reader.Read<CompressedHullsHeader>();
  const std::string_view plain = reader.ReadBytes(header.plain_size);
  const auto words = ReadItems<uint32_t>(reader, header.symbols_size / sizeof(uint32_t));
  mesh.positions = ReadItems<Vector3>(reader, header.positions_size / sizeof(Vector3));
  return reader.ok() && reader.rest().empty() &&
         DecodeEdgebreaker(words, header.symbol_bit_count, mesh) &&
         mesh.hull_count == header.hull_count && mesh.indices.size() / 3 == header.triangle_count &&
         ReadPlainHulls(plain, mesh);
}

}  // namespace

std::optional<TriangleMesh> DecodeHulls(std::string_view blob) {
  ByteReader reader(blob);
  if (reader.ReadBytes(6) != "CSGPHS") return std::nullopt;
  TriangleMesh mesh{TriangleMesh::kHulls};
  // From version 7 on, a byte gives the collision fidelity.
  switch (reader.Read<uint32_t>()) {
    case 0:
      if (reader.rest() != "BLOCK") return std::nullopt;
      return TriangleMesh{TriangleMesh::kBox};
    case 7:
      reader.Read<uint8_t>();
      [[fallthrough]];
    case 6:
      reader.ReadBytes(kMassPropertiesSize);
      [[fallthrough]];
    case 3:
    case 5:
      if (!ReadHullsToEnd(reader, mesh)) return std::nullopt;
      return mesh;
    case 8:
      reader.Read<uint8_t>();
      if (reader.Read<uint8_t>() != 0 || !ReadCompressedHulls(reader.rest(), mesh)) {
        return std::nullopt;
      }
      return mesh;
    default:
      return std::nullopt;
  }
}

}  // namespace gd::inline codec
