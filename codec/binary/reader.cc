#include "codec/binary/reader.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/byte_reader.h"
#include "base/status.h"
#include "base/text.h"
#include "codec/binary/chunks.h"
#include "codec/binary/column_reader.h"
#include "codec/binary/format.h"
#include "codec/binary/hierarchy.h"
#include "codec/binary/recent_chunks.h"
#include "codec/model/byte_budget.h"
#include "codec/model/refusal.h"
#include "codec/model/warnings.h"

namespace gd::inline codec {
namespace {

// Cells point into a chunk of strings, so decompressing one straight into the arena saves a copy.
bool HoldsMuchText(const Chunk& chunk) {
  constexpr size_t kLeastStoredSize = size_t{8} << 10;
  constexpr size_t kRatioOfRepeats = 32;
  if (chunk.stored.size() < kLeastStoredSize) return false;
  std::array<char, 64> start;
  ByteReader reader(PeekAtPayload(chunk, start));
  reader.Read<uint32_t>();
  reader.ReadString();
  if (TypeOfBinaryId(reader.Read<uint8_t>()) != Type::kString) return false;
  // Of many equal strings, only one need be kept.
  return chunk.size / kRatioOfRepeats <= chunk.stored.size() ||
         reader.Read<uint32_t>() > chunk.size / 2;
}

class BinaryReader {
 public:
  BinaryReader(ChunkList list, const ReadOptions& options)
      : list_(std::move(list)),
        options_(options),
        budget_(options.limits.max_bytes),
        workers_(options.execution.WorkersFor(list_.chunks.size(),
                                              list_.decompressed_size / kBytesPerUnitOfWork)) {
    if (options.recent_chunks != nullptr) recent_ = options.recent_chunks->files();
  }

  absl::StatusOr<Document> Read(std::shared_ptr<const void> file) && {
    document_.encoding = Encoding::kBinary;
    GD_RETURN_IF_ERROR(budget_.Spend(list_.decompressed_size));
    GD_RETURN_IF_ERROR(ReadWhatPropertiesNeed());
    GD_RETURN_IF_ERROR(ReadProperties());
    KeepMemory(std::move(file));
    FillTables();
    DropEmptyTables();
    if (list_.trailing_size > 0) {
      AddWarning(Concat(list_.trailing_size, " bytes after the END chunk are ignored"), document_);
    }
    return std::move(document_);
  }

 private:
  // Most decompressed bytes only repeat the one before, so they are far cheaper than usual to read.
  static constexpr size_t kBytesPerUnitOfWork = 4;

  struct alignas(64) Worker {
    Decompressor decompressor;
    Arena arena;
    uint64_t unreported_size = 0;
    std::vector<DecodedChunk> shareable;
    std::array<bool, std::tuple_size_v<RecentChunks::Files>> uses_recent{};
  };
  struct Property {
    uint32_t table = kNoInstance;  // That, if the chunk is no PROP or holds no values.
    Column column;
  };

  bool Shares(const Chunk& chunk) const {
    return options_.recent_chunks != nullptr && DecodedChunks::IsWorthSharing(chunk);
  }

  const DecodedChunk* FindRecent(const Chunk& chunk, Worker& worker) const {
    for (size_t i = 0; i < recent_.size() && recent_[i] != nullptr && Shares(chunk); ++i) {
      if (const DecodedChunk* decoded = recent_[i]->Find(chunk)) {
        worker.uses_recent[i] = true;
        return decoded;
      }
    }
    return nullptr;
  }

  // Hands the workers' memory to the Document, and offers their chunks to the next file.
  void KeepMemory(std::shared_ptr<const void> file) {
    const auto arena = std::make_shared<Arena>();
    document_.arena.KeepAlive(arena);
    for (Worker& worker : workers_) {
      arena->Absorb(std::move(worker.arena));
      for (size_t i = 0; i < recent_.size(); ++i) {
        if (worker.uses_recent[i]) document_.arena.KeepAlive(recent_[i]->arena());
      }
    }
    if (options_.recent_chunks == nullptr || file == nullptr) return;
    auto chunks = std::make_shared<DecodedChunks>(std::move(file), arena);
    for (const Worker& worker : workers_) {
      for (const DecodedChunk& decoded : worker.shareable) chunks->Add(decoded);
    }
    options_.recent_chunks->Add(std::move(chunks));
  }

  absl::Status ReadWhatPropertiesNeed() {
    uint64_t other_size = 0;
    for (const Chunk& chunk : list_.chunks) {
      if (chunk.name == kSharedStringsChunk) other_size += chunk.size;
    }
    const bool worth_a_thread =
        workers_.size() > 1 && options_.execution.WorkersFor(2, other_size) > 1;
    // The two tasks touch different parts of the Document.
    return ParallelFor(2, worth_a_thread ? 2 : 1, [&](size_t task, unsigned worker) {
      if (task == 0) return ReadOtherChunks(workers_[worker]);
      absl::StatusOr<Labels> labels =
          ReadHierarchy(list_, options_.limits, workers_[worker].decompressor, document_);
      if (!labels.ok()) return labels.status();
      labels_ = *std::move(labels);
      return absl::OkStatus();
    });
  }

  absl::Status ReadOtherChunks(Worker& worker) {
    for (const Chunk& chunk : list_.chunks) {
      if (chunk.name == kPropertyChunk || chunk.name == kInstancesChunk ||
          chunk.name == kParentsChunk)
        continue;
      GD_RETURN_IF_ERROR(chunk.Blame(ReadOtherChunk(chunk, worker)));
    }
    return absl::OkStatus();
  }

  absl::Status ReadOtherChunk(const Chunk& chunk, Worker& worker) {
    std::string_view payload;
    if (const DecodedChunk* recent = FindRecent(chunk, worker)) {
      payload = recent->payload;
    } else {
      GD_ASSIGN_OR_RETURN(payload, worker.decompressor.Keep(chunk, worker.arena));
      if (Shares(chunk)) worker.shareable.push_back({chunk, payload});
    }
    ByteReader reader(payload);
    if (chunk.name == kSharedStringsChunk) {
      if (const auto version = reader.Read<uint32_t>(); version != 0) {
        return absl::UnimplementedError(
            Concat("it has version ", version, ", and only 0 is known"));
      }
      for (auto count = reader.Read<uint32_t>(); count > 0 && reader.ok(); --count) {
        reader.ReadBytes(kSharedStringHashSize);
        shared_strings_.push_back(reader.ReadString());
      }
    } else if (chunk.name == kMetadataChunk) {
      for (auto count = reader.Read<uint32_t>(); count > 0 && reader.ok(); --count) {
        const std::string_view key = reader.ReadString();
        document_.metadata.emplace_back(key, reader.ReadString());
      }
    } else {
      document_.unknown_chunks.push_back({worker.arena.Copy(chunk.name), payload});
    }
    return reader.status();
  }

  absl::Status ReadProperties() {
    constexpr uint64_t kReportEvery = uint64_t{4} << 20;
    const ColumnContext context{labels_.instances, shared_strings_, budget_};
    const size_t chunk_count = list_.chunks.size();
    properties_.resize(chunk_count);
    GD_RETURN_IF_ERROR(options_.execution.Report("decode", 0, chunk_count));
    return ParallelFor(
        chunk_count, static_cast<unsigned>(workers_.size()), [&](size_t task, unsigned index) {
          const Chunk& chunk = list_.chunks[task];
          if (chunk.name != kPropertyChunk) return absl::OkStatus();
          Worker& worker = workers_[index];
          if (const absl::Status status = ReadProperty(chunk, context, worker, properties_[task]);
              !status.ok()) {
            return chunk.Blame(status);
          }
          worker.unreported_size += chunk.size;
          if (worker.unreported_size < kReportEvery) return absl::OkStatus();
          worker.unreported_size = 0;
          return options_.execution.Report("decode", task + 1, chunk_count);
        });
  }

  absl::Status ReadProperty(const Chunk& chunk, const ColumnContext& context, Worker& worker,
                            Property& property) const {
    // The same bytes mean other values, or are damage, if the class has another number of rows.
    if (const DecodedChunk* recent = FindRecent(chunk, worker)) {
      const uint32_t table = labels_.tables[recent->class_id];
      if (table != kNoInstance && document_.tables[table].instances.size() == recent->row_count) {
        property = {table, recent->column};
        return context.budget.Spend(uint64_t{recent->row_count} * recent->column.stride);
      }
    }
    const bool kept = HoldsMuchText(chunk);
    GD_ASSIGN_OR_RETURN(
        const std::string_view payload,
        kept ? worker.decompressor.Keep(chunk, worker.arena) : worker.decompressor.Borrow(chunk));
    ByteReader reader(payload);
    const auto class_id = reader.Read<uint32_t>();
    const std::string_view name = reader.ReadString();
    if (!reader.ok()) return reader.status();
    const uint32_t table_index = labels_.tables[class_id];
    if (table_index == kNoInstance) {
      return absl::DataLossError(Concat("no INST chunk declares class id ", class_id));
    }
    const Table& table = document_.tables[table_index];
    // In 2021 Studio wrote chunks that end before their type, and it still skips them.
    if (reader.rest().empty() || table.instances.empty()) return absl::OkStatus();
    const auto row_count = static_cast<uint32_t>(table.instances.size());
    DecodedColumn decoded{{.name = worker.arena.Copy(name)}};
    const auto type_id = reader.Read<uint8_t>();
    absl::Status status =
        ReadColumn(reader, kept, type_id, row_count, context, worker.arena, decoded);
    property = {table_index, decoded.column};
    if (decoded.stands_alone && Shares(chunk)) {
      worker.shareable.push_back({chunk, {}, class_id, row_count, decoded.column});
    }
    if (absl::IsDataLoss(status)) return WithPrefix(status, PropertyLabel(table.class_name, name));
    return status;
  }

  void FillTables() {
    std::vector<uint32_t> column_counts(document_.tables.size());
    for (const Property& property : properties_) {
      if (property.table != kNoInstance) ++column_counts[property.table];
    }
    for (size_t i = 0; i < properties_.size(); ++i) {
      const auto& [table_index, column] = properties_[i];
      if (table_index == kNoInstance) continue;
      Table& table = document_.tables[table_index];
      table.columns.reserve(column_counts[table_index]);
      table.columns.push_back(column);
      if (column.type != Type::kUnknownBinary) continue;
      AddWarning(Concat(list_.chunks[i].Place(), ": ", PropertyLabel(table.class_name, column.name),
                        " has values of type 0x",
                        absl::Hex(column[0].as<UnknownBinary>().type_id, absl::kZeroPad2),
                        " in a layout that is not known; they are compared as bytes"),
                 document_);
    }
    for (Table& table : document_.tables) SortColumns(table);
  }

  void SortColumns(Table& table) {
    std::vector<Column>& columns = table.columns;
    // Studio writes them in order.
    if (std::ranges::adjacent_find(columns, std::ranges::greater_equal(), &Column::name) ==
        columns.end())
      return;
    std::ranges::stable_sort(columns, {}, &Column::name);
    size_t kept = 0;
    for (const Column& column : columns) {
      if (kept > 0 && columns[kept - 1].name == column.name) {
        AddWarning(Concat(PropertyLabel(table.class_name, column.name),
                          " is in two PROP chunks; the last one counts"),
                   document_);
        --kept;
      }
      columns[kept++] = column;
    }
    columns.resize(kept);
  }

  void DropEmptyTables() {
    if (std::erase_if(document_.tables,
                      [](const Table& table) { return table.instances.empty(); }) == 0)
      return;
    for (uint32_t table = 0; table < document_.tables.size(); ++table) {
      for (const InstanceId id : document_.tables[table].instances)
        document_.locations[id].table = table;
    }
  }

  const ChunkList list_;
  const ReadOptions& options_;
  ByteBudget budget_;
  std::vector<Worker> workers_;
  RecentChunks::Files recent_;
  Document document_;
  Labels labels_;
  std::vector<std::string_view> shared_strings_;
  std::vector<Property> properties_;  // By chunk.
};

}  // namespace

absl::StatusOr<Document> DecodeBinary(std::string_view file, const ReadOptions& options,
                                      std::shared_ptr<const void> owner) {
  GD_ASSIGN_OR_RETURN(ChunkList list, ListChunks(file));
  return BinaryReader(std::move(list), options).Read(std::move(owner));
}

}  // namespace gd::inline codec
