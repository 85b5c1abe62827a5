#include "codec/read/expansion.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "base/arena.h"
#include "base/limits.h"
#include "codec/model/editor.h"

namespace gd::inline codec {
namespace {

constexpr size_t kFreeNameSize = 128;
constexpr size_t kFreePathSize = 1024;

// Sizes are doubles, since their products can pass 64 bits.
double Excess(size_t size, size_t free_size) {
  return size > free_size ? static_cast<double>(size - free_size) : 0;
}

double ExcessOfColumnNames(const Document& document) {
  double total = 0;
  for (const Table& table : document.tables) {
    double each = Excess(table.class_name.size(), kFreeNameSize);
    for (const Column& column : table.columns) each += Excess(column.name.size(), kFreeNameSize);
    total += each * static_cast<double>(table.instances.size());
  }
  return total;
}

// Calls visit(id, size) with the size of each instance's step in a path.
void ForEachStep(const Document& document, auto visit) {
  for (const Table& table : document.tables) {
    const Column* const names = table.Find("Name");
    const bool has_names = names != nullptr && IsString(names->type);
    for (uint32_t row = 0; row < table.instances.size(); ++row) {
      const std::string_view name = has_names ? (*names)[row].bytes() : table.class_name;
      visit(table.instances[row], name.size() + 1);
    }
  }
}

// A quick upper bound. Nearly every real file is under the limit by it, and needs no exact count.
bool HasOnlyShortPaths(const Document& document) {
  size_t longest_step = 1;
  ForEachStep(document,
              [&](InstanceId, size_t size) { longest_step = std::max(longest_step, size); });
  std::vector<InstanceId> ends;  // Of the ancestors' subtrees.
  for (InstanceId id = 0; id < document.instance_count(); ++id) {
    const InstanceId end = document.tree.end(id);
    if (end == id + 1) continue;
    while (!ends.empty() && ends.back() <= id) ends.pop_back();
    ends.push_back(end);
    if (ends.size() >= kFreePathSize / longest_step) return false;
  }
  return longest_step <= kFreePathSize;
}

double ExcessOfPaths(const Document& document) {
  if (HasOnlyShortPaths(document)) return 0;
  std::vector<size_t> sizes(document.instance_count());
  ForEachStep(document, [&](InstanceId id, size_t size) { sizes[id] = size; });
  double total = 0;
  for (InstanceId id = 0; id < sizes.size(); ++id) {
    const InstanceId parent = document.tree.parent(id);
    if (parent != kNoInstance) sizes[id] += sizes[parent];
    total += Excess(sizes[id], kFreePathSize);
  }
  if (total == 0) return 0;
  const auto count_target = [&](InstanceId target) {
    total += Excess(sizes[target], kFreePathSize);
    return target;
  };
  Arena unused;
  for (const Table& table : document.tables) {
    for (const Column& column : table.columns) {
      if (!CanHoldReferences(column.name, column.type)) continue;
      for (uint32_t row = 0; row < table.instances.size(); ++row) {
        MapReferences(column.name, column[row], count_target, unused);
      }
    }
  }
  return total;
}

}  // namespace

absl::Status CheckExpansionOfNames(const Document& document, uint64_t max_bytes) {
  if (ExcessOfColumnNames(document) + ExcessOfPaths(document) <= static_cast<double>(max_bytes)) {
    return absl::OkStatus();
  }
  return LimitError("the size in bytes of its long names and paths, written out for each instance,",
                    max_bytes, "--max-bytes");
}

}  // namespace gd::inline codec
