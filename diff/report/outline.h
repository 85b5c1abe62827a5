#ifndef GOLDENDIFF_DIFF_REPORT_OUTLINE_H_
#define GOLDENDIFF_DIFF_REPORT_OUTLINE_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "diff/report/motion.h"
#include "diff/script/diff.h"

namespace gd {

// Fewer instances than this are each named by their path.
inline constexpr size_t kManyInstances = 4;

// The changes of a Diff, grouped as people think of them. It holds no text, so that a format pays
// only for what it prints: see Describer. Each change is in exactly one row.
class ChangeOutline {
 public:
  enum class Reason : uint8_t {
    kAlike,                 // One operation, or one property, on one instance or many.
    kMotion,                // Row::motion says which.
    kLineEndings,           // Texts that differ in nothing else.
    kRounding,              // Floats that differ only in their last digits.
    kNewOrRetiredProperty,  // With no default to stand in for it, on one side.
    kUnknownProperty,       // A property that the schema lacks came or went.
  };

  // One thing that happened to each instance of an item.
  struct Row {
    std::span<const uint32_t> changes;  // Indexes into Diff::changes, in order.
    Reason reason = Reason::kAlike;
    const SharedMotion* motion = nullptr;
  };

  // With `verbose`, each item is about one instance.
  ChangeOutline(const Diff& diff, bool verbose);
  ChangeOutline(const ChangeOutline&) = delete;
  ChangeOutline& operator=(const ChangeOutline&) = delete;

  // An item is all the rows about the same instances. Items are in the order of their first change.
  size_t size() const { return item_starts_.size() - 1; }
  std::span<const Row> operator[](size_t item) const {
    return {rows_.data() + item_starts_[item], rows_.data() + item_starts_[item + 1]};
  }

 private:
  std::vector<SharedMotion> motions_;
  std::vector<uint32_t> changes_;  // Row after row.
  std::vector<Row> rows_;          // Item after item.
  std::vector<uint32_t> item_starts_;
};

}  // namespace gd

#endif  // GOLDENDIFF_DIFF_REPORT_OUTLINE_H_
