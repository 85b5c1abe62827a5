#include "codec/binary/writer.h"

#include <lz4.h>
#include <zstd.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <new>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/escaping.h"
#include "base/status.h"
#include "base/text.h"
#include "codec/binary/byte_writer.h"
#include "codec/binary/column_writer.h"
#include "codec/binary/format.h"
#include "codec/binary/write_plan.h"
#include "codec/model/refusal.h"
#include "codec/model/shared_strings.h"

namespace gd::inline codec {
namespace {

constexpr int kZstdLevel = 3;
constexpr size_t kTypicalBytesPerInstance = 250;

struct ChunkTask {
  std::string_view name;
  std::function<void(std::string& payload)> append_payload;
};

// Frames and compresses chunks, reusing its buffers. Use one for each thread.
class ChunkWriter {
 public:
  absl::StatusOr<std::string> Write(const ChunkTask& task, ChunkCompression compression) {
    payload_.clear();
    task.append_payload(payload_);
    if (payload_.size() > LZ4_MAX_INPUT_SIZE) {
      return CannotHoldError(Encoding::kBinary, "2 GB in one property of one class");
    }
    const std::string_view packed = Compress(compression);
    std::string chunk(task.name);
    AppendRaw(static_cast<uint32_t>(packed.size()), chunk);
    AppendRaw(static_cast<uint32_t>(payload_.size()), chunk);
    AppendRaw(uint32_t{0}, chunk);
    chunk += packed.empty() ? payload_ : packed;
    return chunk;
  }

 private:
  // Empty for a chunk that is stored raw.
  std::string_view Compress(ChunkCompression compression) {
    if (compression == ChunkCompression::kNone || payload_.empty()) return {};
    const auto size = static_cast<int>(payload_.size());
    const size_t bound = std::max<size_t>(LZ4_compressBound(size), ZSTD_compressBound(size));
    if (bound > capacity_) {
      packed_ = std::make_unique_for_overwrite<char[]>(bound);
      capacity_ = bound;
    }
    if (compression == ChunkCompression::kLz4) {
      const int packed_size =
          LZ4_compress_default(payload_.data(), packed_.get(), size, LZ4_compressBound(size));
      return {packed_.get(), static_cast<size_t>(packed_size)};
    }
    if (zstd_ == nullptr) zstd_.reset(ZSTD_createCCtx());
    if (zstd_ == nullptr) throw std::bad_alloc();
    const size_t packed_size = ZSTD_compressCCtx(zstd_.get(), packed_.get(), bound, payload_.data(),
                                                 payload_.size(), kZstdLevel);
    // With room for the worst case, only an allocation can fail.
    if (ZSTD_isError(packed_size) != 0) throw std::bad_alloc();
    return {packed_.get(), packed_size};
  }

  std::string payload_;
  std::unique_ptr<char[]> packed_;
  size_t capacity_ = 0;
  std::unique_ptr<ZSTD_CCtx, size_t (*)(ZSTD_CCtx*)> zstd_{nullptr, ZSTD_freeCCtx};
};

SharedStrings CollectSharedStrings(std::span<const ClassPlan> plans) {
  SharedStrings shared_strings;
  for (const ClassPlan& plan : plans) {
    for (const PropertyPlan& property : plan.properties) {
      if (BinaryIdOf(property.type) != BinaryIdOf(Type::kSharedString)) continue;
      std::vector<const Column*> columns(plan.table_count);
      for (const auto& [table, column] : property.parts) columns[table] = &column;
      for (const auto [table, row] : plan.rows) {
        const Value value = columns[table] != nullptr ? (*columns[table])[row] : property.filler;
        shared_strings.Add(value.bytes());
      }
    }
  }
  return shared_strings;
}

void AppendMetadata(const Document& document, std::string& out) {
  AppendRaw(static_cast<uint32_t>(document.metadata.size()), out);
  for (const auto& [key, value] : document.metadata) {
    AppendSized(key, out);
    AppendSized(value, out);
  }
}

void AppendSharedStrings(const SharedStrings& shared_strings, std::string& out) {
  AppendRaw(uint32_t{0}, out);  // The chunk's version.
  AppendRaw(static_cast<uint32_t>(shared_strings.blobs().size()), out);
  for (const std::string_view blob : shared_strings.blobs()) {
    out.append(kSharedStringHashSize, '\0');  // As Studio leaves it.
    AppendSized(blob, out);
  }
}

void AppendInstances(const ClassPlan& plan, const std::vector<bool>& service_marks,
                     std::string& out) {
  const auto is_service = [&](InstanceId id) -> bool { return service_marks[id]; };
  const bool has_marks = std::ranges::any_of(plan.instances, is_service);
  AppendSized(plan.name, out);
  AppendRaw(has_marks, out);
  AppendRaw(static_cast<uint32_t>(plan.instances.size()), out);
  AppendReferents(plan.instances.size(), [&](size_t i) { return plan.instances[i]; }, out);
  if (!has_marks) return;
  for (const InstanceId id : plan.instances) AppendRaw(is_service(id), out);
}

// In post-order, as Studio writes them: an instance gets its parent once it is complete.
void AppendParents(const Tree& tree, std::string& out) {
  std::vector<InstanceId> order;
  order.reserve(tree.size());
  for (InstanceId id = 0; id < tree.size(); ++id) {
    for (InstanceId at = id; at != kNoInstance && tree.end(at) == id + 1; at = tree.parent(at)) {
      order.push_back(at);
    }
  }
  out += '\0';  // The chunk's version.
  AppendRaw(tree.size(), out);
  AppendReferents(order.size(), [&](size_t i) { return order[i]; }, out);
  AppendReferents(order.size(), [&](size_t i) { return tree.parent(order[i]); }, out);
}

absl::StatusOr<std::vector<ChunkTask>> ListChunks(const Document& document,
                                                  const std::vector<bool>& service_marks,
                                                  std::span<const ClassPlan> plans,
                                                  const SharedStrings& shared_strings) {
  std::vector<ChunkTask> tasks;
  if (!document.metadata.empty()) {
    tasks.push_back({kMetadataChunk, [&](std::string& out) { AppendMetadata(document, out); }});
  }
  if (!shared_strings.blobs().empty()) {
    tasks.push_back(
        {kSharedStringsChunk, [&](std::string& out) { AppendSharedStrings(shared_strings, out); }});
  }
  for (uint32_t class_id = 0; class_id < plans.size(); ++class_id) {
    const ClassPlan& plan = plans[class_id];
    tasks.push_back({kInstancesChunk, [&, class_id](std::string& out) {
                       AppendRaw(class_id, out);
                       AppendInstances(plan, service_marks, out);
                     }});
  }
  for (uint32_t class_id = 0; class_id < plans.size(); ++class_id) {
    const ClassPlan& plan = plans[class_id];
    for (const PropertyPlan& property : plan.properties) {
      tasks.push_back({kPropertyChunk, [&, class_id](std::string& out) {
                         AppendRaw(class_id, out);
                         AppendSized(property.name, out);
                         AppendBinaryColumn(plan, property, shared_strings, out);
                       }});
    }
  }
  tasks.push_back({kParentsChunk, [&](std::string& out) { AppendParents(document.tree, out); }});
  for (const UnknownChunk& chunk : document.unknown_chunks) {
    if (chunk.encoding != Encoding::kBinary) {
      return CannotHoldError(Encoding::kBinary, Concat("the unknown XML element <",
                                                       absl::CHexEscape(ToAbsl(chunk.name)), ">"));
    }
    tasks.push_back({chunk.name, [&](std::string& out) { out += chunk.bytes; }});
  }
  tasks.push_back({kEndChunk, [](std::string& out) { out += kEndPayload; }});
  return tasks;
}

}  // namespace

absl::StatusOr<std::string> EncodeBinary(const Document& document, const ClassCatalog& catalog,
                                         const WriteOptions& options) {
  Arena arena;
  GD_ASSIGN_OR_RETURN(const std::vector<ClassPlan> plans, PlanClasses(document, catalog, arena));
  GD_RETURN_IF_ERROR(CheckGaps(document, plans, options.max_bytes));
  const SharedStrings shared_strings = CollectSharedStrings(plans);
  const std::vector<bool> service_marks = catalog.ServiceMarks(document);
  GD_ASSIGN_OR_RETURN(const std::vector<ChunkTask> tasks,
                      ListChunks(document, service_marks, plans, shared_strings));

  const Execution& execution = options.execution;
  std::vector<ChunkWriter> writers(
      execution.WorkersFor(tasks.size(), document.instance_count() * kTypicalBytesPerInstance));
  std::vector<std::string> chunks(tasks.size());
  GD_RETURN_IF_ERROR(
      ParallelFor(tasks.size(), writers.size(), [&](size_t task, unsigned worker) -> absl::Status {
        const bool is_end = task + 1 == tasks.size();  // The format wants this one raw.
        GD_ASSIGN_OR_RETURN(
            chunks[task], writers[worker].Write(
                              tasks[task], is_end ? ChunkCompression::kNone : options.compression));
        return execution.Report("write", task + 1, tasks.size());
      }));

  size_t size = kFileHeaderSize;
  for (const std::string& chunk : chunks) size += chunk.size();
  std::string file(kBinaryMagic);
  file.reserve(size);
  AppendRaw(uint16_t{0}, file);  // The format's version.
  AppendRaw(static_cast<uint32_t>(plans.size()), file);
  AppendRaw(document.instance_count(), file);
  file.resize(kFileHeaderSize);
  for (const std::string& chunk : chunks) file += chunk;
  return file;
}

}  // namespace gd::inline codec
