#include "golden/view/content_hasher.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "base/same_bits.h"
#include "base/status.h"
#include "golden/view/direct.h"
#include "golden/view/entries.h"
#include "golden/view/twin_rows.h"

namespace gd::inline golden {
namespace {

// Rows of one table whose sums fit the processor's cache.
struct Block {
  static constexpr uint32_t kMaxRowCount = 1024;
  uint32_t table, first_row, row_count;
  const InstanceId* twins = nullptr;  // Instances of the similar view that have the same cells.
};

struct Sums {
  Hash128 content;
  uint64_t unstable = 0, placement = 0, noise = 0, unchecked_count = 0;

  Sums& operator+=(const Sums& other) {
    content += other.content;
    unstable += other.unstable;
    placement += other.placement;
    noise += other.noise;
    unchecked_count += other.unchecked_count;
    return *this;
  }
  Sums operator-(const Sums& other) const {
    return {{content.low - other.content.low, content.high - other.content.high},
            unstable - other.unstable,
            placement - other.placement,
            noise - other.noise,
            unchecked_count - other.unchecked_count};
  }

  void AddShown(Hash128 hash, const Field& field, bool is_unstable) {
    content += hash;
    if (is_unstable) {
      unstable += hash.low;
    } else if (field.is_placement) {
      placement += hash.low;
    }
  }
};

// The first row of each run of equal cells in a block.
using RunStarts = std::array<uint16_t, Block::kMaxRowCount + 1>;

template <size_t kSize>
size_t FindRuns(const std::byte* cells, uint32_t row_count, RunStarts& starts) {
  constexpr uint32_t kRowsAtOnce = 32;
  size_t count = 1;
  for (uint32_t first = 1; first < row_count; first += kRowsAtOnce) {
    const uint32_t end = std::min(first + kRowsAtOnce, row_count);
    const std::byte* const at = cells + first * kSize;
    if (std::memcmp(at - kSize, at, (end - first) * kSize) == 0) continue;
    // Where a run ends is too irregular for branch prediction.
    for (uint32_t row = first; row < end; ++row) {
      starts[count] = static_cast<uint16_t>(row);
      count += SameBits<kSize>(cells + (row - 1) * kSize, cells + row * kSize) ? 0 : 1;
    }
  }
  return count;
}

// Within one column, equal keys mean equal cells.
struct CellKey {
  uint64_t low = 0, high = 0;
  bool operator==(const CellKey&) const = default;
};

template <size_t kSize>
CellKey KeyOfCell(const void* cell) {
  CellKey key;
  std::memcpy(static_cast<void*>(&key), cell, kSize);
  return key;
}

// A short string is known by its bytes, and any other by its address.
CellKey KeyOfString(const void* cell) {
  const std::string_view bytes = *static_cast<const std::string_view*>(cell);
  CellKey key{0, bytes.size()};
  if (bytes.size() > sizeof(key.low)) {
    key.low = reinterpret_cast<uintptr_t>(bytes.data());
  } else {
    for (const char c : bytes) key.low = key.low << 8 | static_cast<unsigned char>(c);
  }
  return key;
}

struct HiddenReference {
  uint64_t name_hash;
  InstanceId source, target;
};

bool HasOwnTreatment(Role role) { return role == Role::kEditorCamera || role == Role::kScaffold; }

class BlockHasher {
 public:
  BlockHasher(const ViewPlan& plan, const View* similar, ContentHashes& result)
      : plan_(plan), similar_(similar), result_(result) {}

  // Returns whether the hashes follow from the rows' own cells alone.
  bool Hash(Block block) {
    block_ = block;
    ids_ = plan_.document->tables[block.table].instances.subspan(block.first_row, block.row_count);
    is_self_contained_ = !plan_.scriptable_only && std::ranges::none_of(ids_, [&](InstanceId id) {
      return HasOwnTreatment(plan_.roles[id]);
    });
    if (block.twins != nullptr && is_self_contained_) {
      CopyHashesOf(block.twins);
      return true;
    }
    steps_.assign(block.row_count, {});
    Arena scratch;
    EntryReader reader(plan_, scratch);
    reader_ = &reader;
    for (const Field& field : plan_.tables[block.table].fields) AddField(field);
    Sums total;
    for (uint32_t i = 0; i < block.row_count; ++i) {
      const InstanceId id = ids_[i];
      const Role role = plan_.roles[id];
      Sums sums = total += steps_[i];
      if (HasOwnTreatment(role)) {
        entries_.clear();
        reader.AppendAll(id, entries_);
        sums = Sum(id, /*keeps_references=*/true);
      }
      result_.content[id] = sums.content;
      result_.stable[id] = sums.content.low - sums.unstable;
      result_.unplaced[id] = result_.stable[id] - sums.placement;
      result_.noise[id] = sums.noise;
      if (role != Role::kHidden) unchecked_count_ += sums.unchecked_count;
    }
    reader_ = nullptr;
    return is_self_contained_;
  }

  void MoveRestToResult(Arena& arena) {
    if (result_.references.empty()) result_.references.swap(references_);
    result_.references.insert(result_.references.end(), references_.begin(), references_.end());
    result_.unchecked_count += unchecked_count_;
    arena.Absorb(std::move(names_));
  }

  std::span<const HiddenReference> hidden_references() const { return hidden_references_; }

 private:
  struct Memo {
    CellKey key;
    const Field* field = nullptr;
    Sums sums;
  };

  void CopyHashesOf(const InstanceId* twin) {
    for (const InstanceId id : ids_) {
      result_.content[id] = similar_->content_hash(*twin);
      result_.stable[id] = similar_->stable_hash(*twin);
      result_.unplaced[id] = similar_->unplaced_hash(*twin);
      result_.noise[id] = similar_->noise_hash(*twin++);
    }
  }

  Sums Sum(InstanceId id, bool keeps_references) {
    Sums sums;
    is_reusable_ = true;
    for (const Entry& entry : entries_) {
      sums.unchecked_count += entry.is_unchecked ? 1 : 0;
      const Hash128 name = entry.name_hash();
      if (entry.hides()) sums.noise += HashProperty(name, entry.exact, plan_.blobs).low;
      if (entry.depends_on_instance) is_reusable_ = false;
      if (!entry.shown) continue;
      if (entry.hidden_target != kNoInstance && keeps_references) {
        hidden_references_.push_back({name.low, id, entry.hidden_target});
      }
      sums.AddShown(HashProperty(name, entry.shown, plan_.blobs), *entry.field, entry.is_unstable);
      if (entry.shown.type() != Type::kRef || entry.shown.as<InstanceId>() == kNoInstance) continue;
      is_reusable_ = false;
      if (!keeps_references) continue;
      const bool is_in_scratch = entry.field->kind == Field::kAttributes;
      references_.push_back(
          {is_in_scratch ? names_.Copy(entry.name) : entry.name, id, entry.shown.as<InstanceId>()});
    }
    is_self_contained_ &= is_reusable_;
    return sums;
  }

  Sums SumCell(const Field& field, uint32_t i) {
    if (!field.is_direct) {
      entries_.clear();
      reader_->Append(field, {block_.table, block_.first_row + i}, Role::kOrdinary, entries_);
      return Sum(ids_[i], plan_.roles[ids_[i]] == Role::kOrdinary);
    }
    Sums sums;
    is_reusable_ = true;
    VisitDirectValue(field, block_.first_row + i, [&](const auto& cell) {
      const Value value(field.source.column->type, &cell);
      const Hash128 hash = HashProperty(field.name_hash, value, plan_.blobs);
      if (field.treatment == Treatment::kHidden) {
        sums.noise = hash.low;
      } else {
        sums.AddShown(hash, field, field.is_unstable);
      }
    });
    return sums;
  }

  const std::byte* CellAt(const Field& field, uint32_t i) const {
    return static_cast<const std::byte*>((*field.source.column)[block_.first_row + i].cell());
  }

  // Most columns hold a few small values, which come back after other ones.
  template <CellKey (*KeyOf)(const void*)>
  Sums RememberedSum(const Field& field, uint32_t i) {
    const CellKey key = KeyOf(CellAt(field, i));
    Memo& memo = memos_[((key.low + key.high * 31) * 0x9E3779B97F4A7C15) >> 56];
    is_reusable_ = true;
    if (memo.field != &field || memo.key != key) {
      const Sums sums = SumCell(field, i);
      memo = {key, is_reusable_ ? &field : nullptr, sums};
    }
    return memo.sums;
  }

  template <Sums (BlockHasher::*SumOf)(const Field&, uint32_t)>
  void AddRuns(const Field& field, size_t run_count) {
    starts_[run_count] = static_cast<uint16_t>(block_.row_count);
    Sums last;
    for (size_t run = 0; run < run_count; ++run) {
      uint32_t i = starts_[run];
      do {
        const Sums sums = (this->*SumOf)(field, i);
        steps_[i] += sums - last;
        last = sums;
      } while (!is_reusable_ && ++i < starts_[run + 1]);
    }
  }

  template <size_t kSize, CellKey (*KeyOf)(const void*) = KeyOfCell<kSize>>
  void AddSmallCells(const Field& field) {
    if (memos_.empty()) memos_.resize(256);
    AddRuns<&BlockHasher::RememberedSum<KeyOf>>(
        field, FindRuns<kSize>(CellAt(field, 0), block_.row_count, starts_));
  }

  void AddField(const Field& field) {
    const Column& column = *field.source.column;
    const bool has_varying_other = field.other.column && !field.other.column->uniform();
    if (!has_varying_other) {
      if (column.uniform()) return AddRuns<&BlockHasher::SumCell>(field, 1);
      if (IsString(column.type)) return AddSmallCells<sizeof(std::string_view), KeyOfString>(field);
      switch (CellSize(column.type)) {
        case 1:
          return AddSmallCells<1>(field);
        case 3:
          return AddSmallCells<3>(field);
        case 4:
          return AddSmallCells<4>(field);
        case 8:
          return AddSmallCells<8>(field);
        case 12:
          return AddSmallCells<12>(field);
        case 16:
          return AddSmallCells<16>(field);
        case sizeof(CFrame):
          return AddRuns<&BlockHasher::SumCell>(
              field, FindRuns<sizeof(CFrame)>(CellAt(field, 0), block_.row_count, starts_));
        default:
          break;
      }
    }
    const size_t cell_size = CellSize(column.type);
    size_t run_count = 1;
    for (uint32_t i = 1; i < block_.row_count; ++i) {
      if (has_varying_other ||
          std::memcmp(CellAt(field, i), CellAt(field, i - 1), cell_size) != 0) {
        starts_[run_count++] = static_cast<uint16_t>(i);
      }
    }
    AddRuns<&BlockHasher::SumCell>(field, run_count);
  }

  const ViewPlan& plan_;
  const View* similar_;
  ContentHashes& result_;  // Each block writes to the places of its own instances.
  std::vector<Reference> references_;
  std::vector<HiddenReference> hidden_references_;
  Arena names_;
  uint64_t unchecked_count_ = 0;

  Block block_{};
  std::span<const InstanceId> ids_;
  // How each row's sums differ from those of the row before. A run of equal cells adds to one.
  std::vector<Sums> steps_;
  RunStarts starts_{};
  EntryReader* reader_ = nullptr;
  Entries entries_;
  // Whether the sums of the last cell hold for an equal cell in another row. They do not for a
  // reference, which each row must list.
  bool is_reusable_ = true;
  bool is_self_contained_ = true;
  std::vector<Memo> memos_;
};

// Two hidden targets can have the same path and number, and yet be different instances. A diff
// looks closer only where a hash differs, so the noise hash covers what tells them apart.
void AddHiddenTargetsToNoise(const ViewPlan& plan, std::span<const BlockHasher> hashers,
                             ContentHashes& result) {
  std::optional<TargetFingerprints> fingerprints;
  for (const BlockHasher& hasher : hashers) {
    for (const auto& [name_hash, source, target] : hasher.hidden_references()) {
      if (plan.hidden_paths->Of(plan, target).count == 1) continue;
      if (!fingerprints) fingerprints.emplace(plan, result.content);
      for (const uint64_t key : fingerprints->Of(target))
        result.noise[source] += key * (name_hash | 1);
    }
  }
}

}  // namespace

absl::StatusOr<ContentHashes> HashContent(ViewPlan& plan, const View* similar,
                                          const BlobHashes* similar_blobs,
                                          const Execution& execution) {
  const Document& document = *plan.document;
  std::vector<Block> blocks;
  size_t size = 0;
  for (uint32_t index = 0; index < document.tables.size(); ++index) {
    const Table& table = document.tables[index];
    const auto row_count = static_cast<uint32_t>(table.instances.size());
    uint32_t row = 0;
    const auto add_blocks = [&](uint32_t end, const InstanceId* twins) {
      for (const uint32_t first = row; row < end; row += blocks.back().row_count) {
        blocks.push_back({index, row, std::min(Block::kMaxRowCount, end - row),
                          twins != nullptr ? twins + (row - first) : nullptr});
      }
    };
    if (const Table* earlier = std::exchange(plan.tables[index].similar_table, nullptr)) {
      for (const TwinRows& run : FindTwinRows({*earlier, *similar_blobs}, {table, plan.blobs})) {
        add_blocks(run.first_row, nullptr);
        add_blocks(run.first_row + run.count, &earlier->instances[run.earlier_row]);
      }
    }
    add_blocks(row_count, nullptr);
    for (const Column& column : table.columns) size += size_t{column.stride} * row_count;
  }

  ContentHashes result;
  result.content.resize(document.instance_count());
  result.stable.resize(document.instance_count());
  result.unplaced.resize(document.instance_count());
  result.noise.resize(document.instance_count());
  const unsigned worker_count = execution.WorkersFor(blocks.size(), size);
  std::vector<BlockHasher> hashers;
  hashers.reserve(worker_count);
  for (unsigned i = 0; i < worker_count; ++i) hashers.emplace_back(plan, similar, result);
  std::vector<uint8_t> is_self_contained(blocks.size());
  GD_RETURN_IF_ERROR(ParallelFor(blocks.size(), worker_count, [&](size_t task, unsigned worker) {
    is_self_contained[task] = hashers[worker].Hash(blocks[task]) ? 1 : 0;
    return task % 16 == 0 ? execution.Report("hashing", task, blocks.size()) : absl::OkStatus();
  }));
  for (size_t i = 0; i < blocks.size(); ++i) {
    TablePlan& table = plan.tables[blocks[i].table];
    table.is_self_contained =
        is_self_contained[i] != 0 && (blocks[i].first_row == 0 || table.is_self_contained);
  }
  for (BlockHasher& hasher : hashers) hasher.MoveRestToResult(plan.arena);
  AddHiddenTargetsToNoise(plan, hashers, result);
  // They come in sorted runs, which are quicksort's worst case and a merge's best.
  std::ranges::stable_sort(result.references, [](const Reference& a, const Reference& b) {
    return a.source != b.source ? a.source < b.source : NameOrder()(a.name, b.name);
  });
  return result;
}

}  // namespace gd::inline golden
