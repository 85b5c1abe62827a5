#ifndef GOLDENDIFF_CODEC_MODEL_BYTE_BUDGET_H_
#define GOLDENDIFF_CODEC_MODEL_BYTE_BUDGET_H_

#include <atomic>
#include <cstdint>
#include <string_view>

#include "absl/status/status.h"
#include "base/limits.h"
#include "codec/model/attributes.h"

namespace gd::inline codec {

// Counts what a file expands to against Limits::max_bytes. Threads may share one.
class ByteBudget {
 public:
  explicit ByteBudget(uint64_t limit) : limit_(limit) {}

  // Call it before allocating.
  absl::Status Spend(uint64_t size) {
    if (size > limit_ || spent_.fetch_add(size, std::memory_order_relaxed) > limit_ - size) {
      return TooLargeError(limit_);
    }
    return absl::OkStatus();
  }

  // For the rows of a column that view `total_size` bytes of shared strings. Text is spelled out
  // again for each row. Anything else is at most hashed, and real places do use one large mesh
  // thousands of times.
  absl::Status SpendOnSharedStrings(std::string_view property, uint64_t total_size) {
    constexpr uint64_t kHashedPerSpelled = 64;
    const bool is_text = property == "Name" || property == "Source" || property == "Value" ||
                         property == kTagsProperty || property == kAttributesProperty;
    return Spend(is_text ? total_size : total_size / kHashedPerSpelled);
  }

 private:
  const uint64_t limit_;
  std::atomic<uint64_t> spent_ = 0;
};

}  // namespace gd::inline codec

#endif  // GOLDENDIFF_CODEC_MODEL_BYTE_BUDGET_H_
