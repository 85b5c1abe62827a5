#include "diff/report/html/mesh_table.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>

#include "base/json_writer.h"
#include "codec/blob/mesh.h"
#include "codec/model/value.h"
#include "diff/report/html/json_pool.h"
#include "diff/report/html/part_record.h"

namespace gd::inline diff {

std::optional<MeshTable::Entry> MeshTable::Add(const TriangleMesh& mesh, MeshOrigin origin) {
  constexpr float kLeastSize = 0.001f;  // A flat mesh still needs a scale.
  if (mesh.indices.empty() || mesh.positions.size() > kMaxVertexCount ||
      kFirstMeshShape + meshes_.size() > UINT16_MAX) {
    return std::nullopt;
  }
  Entry entry{static_cast<uint16_t>(kFirstMeshShape + meshes_.size())};
  for (size_t axis = 0; axis < 3; ++axis) {
    const auto along = [&](const Vector3& point) { return std::bit_cast<Floats3>(point)[axis]; };
    const auto [min, max] = std::ranges::minmax(mesh.positions, {}, along);
    entry.center[axis] = along(min) / 2 + along(max) / 2;
    entry.size[axis] = std::max(along(max) - along(min), kLeastSize);
    if (!std::isfinite(entry.size[axis])) return std::nullopt;
  }
  Packed packed{origin, {}, {mesh.indices.begin(), mesh.indices.end()}, mesh.colors};
  for (const Vector3& point : mesh.positions) {
    for (size_t axis = 0; axis < 3; ++axis) {
      const float unit =
          (std::bit_cast<Floats3>(point)[axis] - entry.center[axis]) / entry.size[axis];
      packed.positions.push_back(
          static_cast<int16_t>(std::lround(std::clamp(2 * unit, -1.0f, 1.0f) * INT16_MAX)));
    }
  }
  size_ += 2 * (packed.positions.size() + packed.indices.size()) + 3 * packed.colors.size();
  meshes_.push_back(std::move(packed));
  return entry;
}

void MeshTable::Write(JsonWriter& json) const {
  json.BeginArray();
  for (const Packed& mesh : meshes_) {
    json.BeginObject().Key("origin").Number(static_cast<int>(mesh.origin));
    WriteBytes(json.Key("positions"), std::as_bytes(std::span(mesh.positions)));
    WriteBytes(json.Key("indices"), std::as_bytes(std::span(mesh.indices)));
    WriteBytes(json.Key("colors"), std::as_bytes(std::span(mesh.colors))).EndObject();
  }
  json.EndArray();
}

}  // namespace gd::inline diff
