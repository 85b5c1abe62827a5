#ifndef GOLDENDIFF_DIFF_BLOB_BLOB_DIFF_H_
#define GOLDENDIFF_DIFF_BLOB_BLOB_DIFF_H_

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <variant>
#include <vector>

#include "codec/blob/mesh.h"
#include "codec/blob/registry.h"
#include "codec/model/csg_dictionary.h"
#include "diff/blob/terrain_diff.h"
#include "diff/geometry/geometry.h"
#include "diff/script/diff.h"
#include "golden/view/hulls.h"

// Looks inside a changed blob, for reports to describe. Whether it changed is the view's decision.
//
//   BlobDiffer blobs(diff);
//   if (const BlobChange* inside = blobs.Of(diff.changes[0])) ...
namespace gd::inline diff {

// Printable text. A side is absent if it lacks the field, and empty if the field only exists.
struct FieldChange {
  std::string name;
  std::optional<std::string> old_text, new_text;
};
using FieldChanges = std::vector<FieldChange>;  // None if the blob is only saved differently.

// In studs, at the part's `InitialSize`.
struct MeshFigures {
  TriangleMesh::Kind kind;
  HullFidelity fidelity = HullFidelity::kUnknown;
  uint64_t hull_count = 0, triangle_count = 0;
  Triple size{};
  double volume = 0;  // Where hulls overlap, it counts each of them.

  std::string_view fidelity_name() const;  // "Precise", or empty if the blob does not say.
};
std::optional<MeshFigures> MeasureMesh(std::string_view blob);  // If it decodes.

struct MeshChange {
  std::optional<MeshFigures> old_mesh, new_mesh;  // Absent where the file holds none.
};

// The parts from which a union was made. A union among them has its own parts as its children.
struct SourcePartsChange {
  std::shared_ptr<const Diff> diff;
};

using BlobChange = std::variant<TerrainChange, FieldChanges, MeshChange, SourcePartsChange>;

class BlobDiffer {
 public:
  explicit BlobDiffer(const Diff& diff) : diff_(diff) {}

  // Null unless the change sets a blob, and both of its sides decode. The result lives as long as
  // this object.
  const BlobChange* Of(const Change& change);

 private:
  std::optional<BlobChange> Compare(BlobKind kind, std::string_view old_blob,
                                    std::string_view new_blob);
  std::optional<BlobChange> OfSolid(std::string_view old_blob, std::string_view new_blob);

  const Diff& diff_;
  std::optional<CsgDictionary> old_dictionary_, new_dictionary_;  // Made when first needed.
  // By the address and size of each side, since thousands of parts can share one mesh.
  std::map<std::tuple<BlobKind, const void*, size_t, const void*, size_t>,
           std::optional<BlobChange>>
      known_;
};

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_BLOB_BLOB_DIFF_H_
