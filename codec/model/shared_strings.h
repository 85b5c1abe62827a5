#ifndef GOLDENDIFF_CODEC_MODEL_SHARED_STRINGS_H_
#define GOLDENDIFF_CODEC_MODEL_SHARED_STRINGS_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "base/hash_table.h"

namespace gd::inline codec {

// Numbers distinct blobs. A blob that many cells view is read once.
class SharedStrings {
 public:
  void Add(std::string_view blob) {
    const auto [entry, is_new] = by_address_.try_emplace({blob.data(), blob.size()});
    if (!is_new) return;
    entry->second = by_content_.try_emplace(blob, blobs_.size()).first->second;
    if (entry->second == blobs_.size()) blobs_.push_back(blob);
  }

  // The same view must have been added.
  uint32_t IndexOf(std::string_view blob) const {
    return by_address_.find(Address{blob.data(), blob.size()})->second;
  }
  std::span<const std::string_view> blobs() const { return blobs_; }

 private:
  using Address = std::pair<const void*, size_t>;

  std::vector<std::string_view> blobs_;
  HashMap<Address, uint32_t> by_address_;
  HashMap<std::string_view, uint32_t> by_content_;
};

}  // namespace gd::inline codec

#endif  // GOLDENDIFF_CODEC_MODEL_SHARED_STRINGS_H_
