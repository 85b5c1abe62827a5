#include "golden/view/twin_rows.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <utility>
#include <vector>

#include "base/hash_table.h"
#include "codec/model/types.h"
#include "codec/model/value.h"

namespace gd::inline golden {
namespace {

class TwinFinder {
 public:
  TwinFinder(HashedTable earlier, HashedTable later) : earlier_(earlier), later_(later) {
    for (size_t i = 0; i < later.table.columns.size(); ++i) {
      const Column &a = earlier.table.columns[i], &b = later.table.columns[i];
      if (!a.uniform() || !b.uniform() || CountEqual({&a, &b}, 0, 0, 1) == 0) {
        columns_.emplace_back(&a, &b);
      }
    }
    // Wide cells, such as frames, tell rows apart best, and text takes longest to compare.
    std::ranges::stable_sort(columns_, {}, [](const Columns& pair) {
      return std::pair(HasViews(pair.first->type), -static_cast<int>(pair.first->stride));
    });
  }

  std::vector<TwinRows> Find() {
    const auto row_count = static_cast<uint32_t>(later_.table.instances.size());
    std::vector<TwinRows> runs;
    // Where few rows have twins, looking for them must cost much less than hashing.
    int64_t patience = 16 + row_count / 8;
    for (uint32_t row = 0, expected = 0; row < row_count && patience > 0;) {
      TwinRows run = RunFrom(row, expected);
      if (run.count == 0) run = RunFrom(row, EarlierRowLike(row));
      if (run.count >= kShortestRun || run.count == row_count) {
        runs.push_back(run);
        patience += run.count;
      } else {
        --patience;
      }
      expected = (run.count > 0 ? run.earlier_row : expected) + std::max(run.count, 1U);
      row += std::max(run.count, 1U);
    }
    return runs;
  }

 private:
  using Columns = std::pair<const Column*, const Column*>;
  // Each gap between runs costs about as much as hashing a few rows.
  static constexpr uint32_t kShortestRun = 4;

  bool SameText(std::string_view a, std::string_view b) const {
    if (a.size() != b.size()) return false;
    if (a.data() == b.data()) return true;
    return a.size() < BlobHashes::kMinSize ? a == b : earlier_.blobs.Of(a) == later_.blobs.Of(b);
  }

  uint32_t CountEqual(Columns pair, uint32_t earlier_row, uint32_t row, uint32_t most) const {
    const Column &a = *pair.first, &b = *pair.second;
    const size_t size = CellSize(a.type);
    if (a.stride == size && b.stride == size &&
        std::memcmp(a[earlier_row].cell(), b[row].cell(), most * size) == 0) {
      return most;
    }
    uint32_t count = 0;
    if (IsString(a.type)) {
      std::pair<std::string_view, std::string_view> last;
      for (; count < most; ++count) {
        const std::string_view x = a[earlier_row + count].bytes(), y = b[row + count].bytes();
        const bool repeats = x.data() == last.first.data() && y.data() == last.second.data() &&
                             x.size() == last.first.size() && y.size() == x.size();
        if (!repeats && !SameText(x, y)) break;
        last = {x, y};
      }
    } else if (a.type != Type::kUnknownBinary) {
      while (count < most && Identical(a[earlier_row + count], b[row + count])) ++count;
    }
    return count;
  }

  TwinRows RunFrom(uint32_t row, uint32_t earlier_row) const {
    const size_t earlier_count = earlier_.table.instances.size();
    TwinRows run{row, earlier_row, 0};
    if (earlier_row >= earlier_count) return run;
    const size_t most = std::min(earlier_count - earlier_row, later_.table.instances.size() - row);
    // The steps grow, so that one column is never compared far past where another differs.
    for (size_t step = 8; run.count < most; step = std::min<size_t>(4 * step, 1024)) {
      const auto wanted = static_cast<uint32_t>(std::min(step, most - run.count));
      uint32_t equal = wanted;
      for (size_t i = 0; i < columns_.size() && equal > 0; ++i) {
        equal = CountEqual(columns_[i], earlier_row + run.count, row + run.count, equal);
      }
      run.count += equal;
      if (equal < wanted) break;
    }
    return run;
  }

  // Only a guess: from the starts of cells and the lengths of texts, up to the first frame or id.
  uint64_t KeyOf(uint32_t row, const Column* Columns::* which) const {
    uint64_t key = 0;
    for (const Columns& pair : columns_) {
      const Value value = (*(pair.*which))[row];
      const Type type = value.type();
      std::array<uint32_t, 3> words{};
      if (type == Type::kCFrame || type == Type::kUniqueId) {
        std::memcpy(words.data(), value.cell(), sizeof(words));
      } else if (IsString(type)) {
        words[0] = static_cast<uint32_t>(value.bytes().size());
      } else if (!HasViews(type)) {
        std::memcpy(words.data(), value.cell(), std::min(sizeof(words), CellSize(type)));
      }
      for (const uint32_t word : words) key = (key + word) * 0x9E3779B97F4A7C15;
      if (type == Type::kCFrame || type == Type::kUniqueId) break;
    }
    return key;
  }

  uint32_t EarlierRowLike(uint32_t row) {
    if (rows_by_key_.empty()) {
      rows_by_key_.reserve(earlier_.table.instances.size());
      for (uint32_t each = 0; each < earlier_.table.instances.size(); ++each) {
        rows_by_key_.try_emplace(KeyOf(each, &Columns::first), each);
      }
    }
    const auto found = rows_by_key_.find(KeyOf(row, &Columns::second));
    return found != rows_by_key_.end() ? found->second : kNoInstance;
  }

  HashedTable earlier_, later_;
  std::vector<Columns> columns_;  // Those that can differ.
  HashMap<uint64_t, uint32_t> rows_by_key_;
};

}  // namespace

std::vector<TwinRows> FindTwinRows(HashedTable earlier, HashedTable later) {
  return TwinFinder(earlier, later).Find();
}

}  // namespace gd::inline golden
