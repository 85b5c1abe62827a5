#ifndef GOLDENDIFF_DIFF_REPORT_HTML_MESH_TABLE_H_
#define GOLDENDIFF_DIFF_REPORT_HTML_MESH_TABLE_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "base/json_writer.h"
#include "codec/blob/mesh.h"
#include "diff/report/html/part_record.h"

namespace gd::inline diff {

// The page knows these numbers.
enum class MeshOrigin : uint8_t { kSurface, kHulls, kTerrain };

// The meshes that the page draws, each scaled to fill the unit cube.
class MeshTable {
 public:
  static constexpr size_t kMaxVertexCount = 1 << 16;

  struct Entry {
    uint16_t shape;
    Floats3 center, size;  // Of the mesh's bounds before it was scaled.
  };

  // Nothing if the mesh is empty or has too many vertices, or if the table is full.
  std::optional<Entry> Add(const TriangleMesh& mesh, MeshOrigin origin);

  size_t size() const { return size_; }  // In bytes, before they become text.
  void Write(JsonWriter& json) const;

 private:
  struct Packed {
    MeshOrigin origin;
    std::vector<int16_t> positions;  // From -0.5 to 0.5, in 65,534ths.
    std::vector<uint16_t> indices;
    std::vector<Color3uint8> colors;
  };

  std::vector<Packed> meshes_;
  size_t size_ = 0;
};

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_REPORT_HTML_MESH_TABLE_H_
