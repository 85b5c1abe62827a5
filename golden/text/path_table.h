#ifndef GOLDENDIFF_GOLDEN_TEXT_PATH_TABLE_H_
#define GOLDENDIFF_GOLDEN_TEXT_PATH_TABLE_H_

#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "base/hash_table.h"

namespace gd::inline golden {

// Gives each distinct path a number, and counts the instances that have it.
class PathTable {
 public:
  using Path = uint32_t;
  static constexpr Path kRoot = ~Path{0};

  // Counts one more instance. `name` must outlive the table.
  Path Add(Path parent, std::string_view name) {
    const auto [entry, is_new] = paths_.try_emplace({parent, name}, size());
    if (is_new) counts_.push_back(0);
    ++counts_[entry->second];
    return entry->second;
  }

  std::optional<Path> Find(Path parent, std::string_view name) const {
    const auto entry = paths_.find(std::pair(parent, name));
    return entry == paths_.end() ? std::nullopt : std::optional(entry->second);
  }

  uint32_t size() const { return static_cast<uint32_t>(counts_.size()); }
  uint32_t instance_count(Path path) const { return counts_[path]; }

 private:
  HashMap<std::pair<Path, std::string_view>, Path> paths_;
  std::vector<uint32_t> counts_;
};

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_TEXT_PATH_TABLE_H_
