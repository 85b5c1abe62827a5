#ifndef GOLDENDIFF_DIFF_REPORT_ENTRIES_WORDING_H_
#define GOLDENDIFF_DIFF_REPORT_ENTRIES_WORDING_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "base/hash_table.h"
#include "diff/geometry/geometry.h"

// Numbers and lists as reports for people write them.
namespace gd::inline diff {

std::string Grouped(uint64_t count);  // "12,345"

// "1 line", "2 lines". `plural` is for nouns that do not just take an "s".
std::string Counted(uint64_t count, std::string_view noun, std::string_view plural = {});

// To three decimals, or two digits of a number that would otherwise be 0.
std::string Rounded(double number);
std::string Rounded(const Triple& point);  // "(1, 0, -2.5)", all to the decimals of the largest.

std::string ScaleText(double scale);  // With enough decimals to differ from 1.

// "A, B, C", or "A, B, and 7 more" if all `count` items would be too long for a line.
std::string ShortList(size_t count, absl::FunctionRef<std::string(size_t)> text_of);

std::string PropertyText(std::string_view property);  // As a golden spells its name.

// A name alone: bare if it is an identifier, and otherwise in quotes.
std::string NameText(std::string_view name);

// Escapes the spaces and joiners beyond ASCII, which would make two texts look the same.
std::string WithVisibleSpaces(std::string_view printable);

// Counts things by key, and remembers the first of each.
template <typename Key>
class Tally {
 public:
  struct Bin {
    uint32_t first, count;
  };

  void Add(const Key& key, uint32_t thing) {
    if (bins_.empty() || !(key == last_key_)) {
      const auto [entry, is_new] = indexes_.try_emplace(key, bins_.size());
      if (is_new) bins_.push_back({thing, 0});
      last_key_ = key;
      last_index_ = entry->second;
    }
    ++bins_[last_index_].count;
  }

  // In the order first seen.
  const std::vector<Bin>& bins() const { return bins_; }
  size_t size() const { return bins_.size(); }

 private:
  HashMap<Key, size_t> indexes_;
  std::vector<Bin> bins_;
  Key last_key_{};
  size_t last_index_ = 0;
};

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_REPORT_ENTRIES_WORDING_H_
