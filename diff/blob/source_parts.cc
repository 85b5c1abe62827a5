#include "diff/blob/source_parts.h"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "codec/binary/chunks.h"
#include "codec/binary/format.h"
#include "codec/blob/registry.h"
#include "codec/model/editor.h"
#include "codec/read/decode_model.h"

namespace gd::inline diff {
namespace {

// A model that is still packed, and the union that it belongs to.
struct PackedParts {
  std::string_view blob;
  InstanceId parent;
};

class SourcePartsUnpacker {
 public:
  explicit SourcePartsUnpacker(std::string_view blob)
      : pending_{{blob, kNoInstance}}, bytes_left_(BlobExpansionLimit(blob)) {}

  std::shared_ptr<const Document> Run() && {
    while (!pending_.empty()) {
      const PackedParts next = pending_.back();
      pending_.pop_back();
      if (!Unpack(next)) return nullptr;
    }
    absl::StatusOr<Document> parts = std::move(editor_).Finish();
    return parts.ok() ? std::make_shared<const Document>(*std::move(parts)) : nullptr;
  }

 private:
  // All the models share one limit, since thousands of unions can hold the same blob.
  bool Spend(uint64_t size) {
    if (size > bytes_left_) return false;
    bytes_left_ -= size;
    return true;
  }

  bool Unpack(const PackedParts& packed) {
    const absl::StatusOr<ChunkList> chunks = ListChunks(packed.blob);
    if (!chunks.ok() || !Spend(packed.blob.size() + chunks->decompressed_size)) return false;
    absl::StatusOr<Document> decoded = DecodeModel(
        packed.blob, nullptr, {.limits = {.max_bytes = bytes_left_}, .execution = {.threads = 1}});
    if (!decoded.ok()) return false;
    const auto model = std::make_shared<const Document>(*std::move(decoded));
    models_.push_back(model);

    const InstanceId first = editor_.instance_count();
    for (InstanceId id = 0; id < model->instance_count(); ++id) {
      const InstanceId parent = model->tree.parent(id);
      editor_.Add(parent == kNoInstance ? packed.parent : first + parent, model->class_name(id));
      for (const Column& column : model->table_of(id).columns) {
        const Value value = column[model->locations[id].row];
        const std::string_view bytes = IsString(value.type()) ? value.bytes() : "";
        if (bytes.starts_with(kBinaryPrefix) &&
            FindBlobKind(model->class_name(id), column.name) == BlobKind::kSolid) {
          pending_.push_back({bytes, first + id});
        } else if (Spend(column.name.size() + CellSize(value.type()) + bytes.size())) {
          const auto shifted = [first](InstanceId target) { return first + target; };
          editor_.Set(first + id, column.name,
                      MapReferences(column.name, value, shifted, editor_.arena()));
        } else {
          return false;
        }
      }
    }
    return true;
  }

  DocumentEditor editor_;
  std::vector<PackedParts> pending_;
  std::vector<std::shared_ptr<const Document>> models_;  // What `pending_` views.
  uint64_t bytes_left_;
};

}  // namespace

std::shared_ptr<const Document> DecodeSourceParts(std::string_view blob) {
  if (blob.empty()) return std::make_shared<const Document>();
  return blob.starts_with(kBinaryPrefix) ? SourcePartsUnpacker(blob).Run() : nullptr;
}

}  // namespace gd::inline diff
