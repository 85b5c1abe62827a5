#include "codec/blob/mesh.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string_view>

#include "codec/blob/hulls.h"
#include "codec/blob/union_mesh.h"

namespace gd::inline codec {

std::optional<TriangleMesh> DecodeMesh(std::string_view blob) {
  std::optional<TriangleMesh> mesh = DecodeHulls(blob);
  if (!mesh) mesh = DecodeUnionMesh(blob);
  const auto is_finite = [](const Vector3& point) {
    return std::isfinite(point.x) && std::isfinite(point.y) && std::isfinite(point.z);
  };
  const auto has_position = [&](uint32_t index) { return index < mesh->positions.size(); };
  if (!mesh || mesh->indices.size() % 3 != 0 || !std::ranges::all_of(mesh->positions, is_finite) ||
      !std::ranges::all_of(mesh->indices, has_position)) {
    return std::nullopt;
  }
  return mesh;
}

}  // namespace gd::inline codec
