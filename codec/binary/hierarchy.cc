#include "codec/binary/hierarchy.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/byte_reader.h"
#include "base/status.h"
#include "base/text.h"
#include "codec/binary/format.h"
#include "codec/binary/interleave.h"
#include "codec/model/tree.h"

namespace gd::inline codec {
namespace {

constexpr auto kNull = static_cast<uint32_t>(kNullReferent);
constexpr uint32_t kUnlinked = kNoInstance - 1;

absl::Status ReferentError(uint32_t referent, const char* fault) {
  return absl::DataLossError(Concat("referent ", static_cast<int32_t>(referent), " ", fault));
}

// Until the tree is known, an instance has no InstanceId. It is numbered by its position in the
// INST chunks, and this file calls that number its node.
class HierarchyReader {
 public:
  HierarchyReader(const ChunkList& list, const Limits& limits, Decompressor& decompressor,
                  Document& document)
      : list_(list), limits_(limits), decompressor_(decompressor), document_(document) {}

  absl::StatusOr<Labels> Read() && {
    if (list_.instance_count > limits_.max_instances) {
      return TooManyInstancesError(limits_.max_instances);
    }
    labels_.tables = LabelMap(std::min<size_t>(list_.class_count, list_.chunks.size()));
    GD_RETURN_IF_ERROR(ReadEach(kInstancesChunk, &HierarchyReader::ReadClass));
    if (node_count_ < list_.instance_count || classes_.size() < list_.class_count) {
      return AtOffset(
          absl::DataLossError(Concat(
              "the header declares ", list_.instance_count, " instances of ", list_.class_count,
              " classes, but the INST chunks hold ", node_count_, " of ", classes_.size(),
              ". The file is damaged. Restore it from git, or save it again from Studio.")),
          0);
    }
    GD_RETURN_IF_ERROR(IndexReferents());
    parents_.resize(node_count_, kUnlinked);
    order_.resize(node_count_);
    GD_RETURN_IF_ERROR(ReadEach(kParentsChunk, &HierarchyReader::ReadLinks));
    GD_RETURN_IF_ERROR(AdoptUnlinked());
    GD_RETURN_IF_ERROR(Number());
    return std::move(labels_);
  }

 private:
  struct Class {
    const Chunk* chunk;
    std::span<uint32_t> instances;  // Referents at first, and InstanceIds in the end.
    std::string service_marks;
  };

  absl::Status ReadEach(std::string_view name,
                        absl::Status (HierarchyReader::*read)(const Chunk&, ByteReader&)) {
    for (const Chunk& chunk : list_.chunks) {
      if (chunk.name != name) continue;
      const absl::StatusOr<std::string_view> payload = decompressor_.Borrow(chunk);
      if (!payload.ok()) return chunk.Blame(payload.status());
      ByteReader reader(*payload);
      GD_RETURN_IF_ERROR(chunk.Blame((this->*read)(chunk, reader)));
    }
    return absl::OkStatus();
  }

  absl::Status ReadClass(const Chunk& chunk, ByteReader& reader) {
    const auto class_id = reader.Read<uint32_t>();
    const std::string_view name = reader.ReadString();
    const bool has_services = reader.Read<uint8_t>() != 0;
    const auto count = reader.Read<uint32_t>();
    const std::string_view referents = reader.ReadBytes(uint64_t{count} * sizeof(uint32_t));
    const std::string_view marks = reader.ReadBytes(has_services ? count : 0);
    GD_RETURN_IF_ERROR(reader.status());
    if (count > std::min(limits_.max_instances, kUnlinked) - node_count_) {
      return TooManyInstancesError(limits_.max_instances);
    }
    if (!labels_.tables.Insert(class_id, static_cast<uint32_t>(classes_.size()))) {
      return absl::DataLossError(Concat("class id ", class_id, " is declared twice"));
    }
    const std::span<uint32_t> instances = document_.arena.Allocate<uint32_t>(count);
    DecodeReferents(referents.data(), count, instances);
    classes_.push_back({&chunk, instances, std::string(marks)});
    document_.tables.push_back({document_.arena.Copy(name), instances});
    node_count_ += count;
    return absl::OkStatus();
  }

  absl::Status IndexReferents() {
    // Some writers count from 1.
    labels_.instances = LabelMap(size_t{node_count_} + 1);
    uint32_t node = 0;
    for (const Class& each : classes_) {
      for (const uint32_t referent : each.instances) {
        if (referent == kNull)
          return each.chunk->Blame(ReferentError(referent, "stands for no instance"));
        if (!labels_.instances.Insert(referent, node++)) {
          return each.chunk->Blame(ReferentError(referent, "is declared twice"));
        }
      }
    }
    return absl::OkStatus();
  }

  absl::Status ReadLinks(const Chunk& chunk, ByteReader& reader) {
    parents_chunk_ = &chunk;
    if (const auto version = reader.Read<uint8_t>(); version != 0) {
      return absl::UnimplementedError(Concat("it has version ", version, ", and only 0 is known"));
    }
    const auto count = reader.Read<uint32_t>();
    const std::string_view child_array = reader.ReadBytes(uint64_t{count} * sizeof(uint32_t));
    const std::string_view parent_array = reader.ReadBytes(child_array.size());
    GD_RETURN_IF_ERROR(reader.status());
    if (count > node_count_ - link_count_) {
      return absl::DataLossError(Concat("it gives parents to ", count, " instances, but there are ",
                                        node_count_ - link_count_));
    }
    const std::span<uint32_t> children = std::span(order_).subspan(link_count_, count);
    std::vector<uint32_t> parents(count);
    DecodeReferents(child_array.data(), count, children);
    DecodeReferents(parent_array.data(), count, parents);
    for (uint32_t i = 0; i < count; ++i) {
      const uint32_t child = labels_.instances[children[i]];
      const uint32_t parent = labels_.instances[parents[i]];
      if (child == kNoInstance) return ReferentError(children[i], "is in no INST chunk");
      if (parent == kNoInstance && parents[i] != kNull) {
        return ReferentError(parents[i], "is a parent, but is in no INST chunk");
      }
      if (parents_[child] != kUnlinked) return ReferentError(children[i], "has two parents");
      parents_[child] = parent;
      children[i] = child;
    }
    link_count_ += count;
    return absl::OkStatus();
  }

  absl::Status AdoptUnlinked() {
    if (link_count_ == node_count_) return absl::OkStatus();
    if (parents_chunk_ == nullptr) {
      return classes_.front().chunk->Blame(
          absl::DataLossError("no PRNT chunk gives its instances their parents"));
    }
    document_.warnings.push_back(Concat(parents_chunk_->Place(), ": it leaves out ",
                                        node_count_ - link_count_,
                                        " of the instances; they are read as roots"));
    for (uint32_t node = 0; node < node_count_; ++node) {
      if (parents_[node] != kUnlinked) continue;
      parents_[node] = kNoInstance;
      order_[link_count_++] = node;
    }
    return absl::OkStatus();
  }

  absl::Status Number() {
    GD_ASSIGN_OR_RETURN(NumberedTree numbered,
                        NumberInPreorder(parents_, order_, limits_.max_depth));
    if (numbered.tree.size() != node_count_) {
      return parents_chunk_->Blame(
          absl::DataLossError("its parents form a cycle, so an instance is its own ancestor"));
    }
    document_.tree = std::move(numbered.tree);
    document_.locations.resize(node_count_);
    document_.service_marks.resize(node_count_);
    const InstanceId* id = numbered.ids.data();
    for (uint32_t table = 0; table < classes_.size(); ++table) {
      const Class& each = classes_[table];
      for (uint32_t row = 0; row < each.instances.size(); ++row, ++id) {
        each.instances[row] = *id;
        document_.locations[*id] = {table, row};
      }
      for (size_t row = 0; row < each.service_marks.size(); ++row) {
        document_.service_marks[each.instances[row]] = each.service_marks[row] != 0;
      }
    }
    labels_.instances.Renumber(numbered.ids);
    return absl::OkStatus();
  }

  const ChunkList& list_;
  const Limits& limits_;
  Decompressor& decompressor_;
  Document& document_;
  Labels labels_;
  std::vector<Class> classes_;  // In step with the Document's tables.
  uint32_t node_count_ = 0;
  std::vector<uint32_t> parents_;  // By node.
  std::vector<uint32_t> order_;    // The first `link_count_` are the nodes in PRNT's order.
  uint32_t link_count_ = 0;
  const Chunk* parents_chunk_ = nullptr;
};

}  // namespace

uint32_t LabelMap::FindLarge(uint32_t label) const {
  const auto found = large_.find(label);
  return found != large_.end() ? found->second : kNoInstance;
}

void LabelMap::Renumber(std::span<const uint32_t> new_numbers) {
  for (uint32_t& number : small_) {
    if (number != kNoInstance) number = new_numbers[number];
  }
  for (auto& [label, number] : large_) number = new_numbers[number];
}

absl::StatusOr<Labels> ReadHierarchy(const ChunkList& list, const Limits& limits,
                                     Decompressor& decompressor, Document& document) {
  return HierarchyReader(list, limits, decompressor, document).Read();
}

}  // namespace gd::inline codec
