#ifndef GOLDENDIFF_CODEC_BINARY_HIERARCHY_H_
#define GOLDENDIFF_CODEC_BINARY_HIERARCHY_H_

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "base/hash_table.h"
#include "base/limits.h"
#include "codec/binary/chunks.h"
#include "codec/model/document.h"

// Builds the tree of instances from the INST chunks, which list each class's instances, and the
// PRNT chunk, which gives each its parent.
namespace gd::inline codec {

// From a file's labels, which are referents or class ids, to our numbers. Labels are nearly always
// small, but may be anything.
class LabelMap {
 public:
  explicit LabelMap(size_t expected_count = 0) : small_(expected_count, kNoInstance) {}

  // False if the label has a number already.
  bool Insert(uint32_t label, uint32_t number) {
    if (label >= small_.size()) return large_.try_emplace(label, number).second;
    return std::exchange(small_[label], number) == kNoInstance;
  }

  // kNoInstance for an unknown label.
  uint32_t operator[](uint32_t label) const {
    if (label < small_.size()) [[likely]]
      return small_[label];
    return large_.empty() ? kNoInstance : FindLarge(label);
  }

  void Renumber(std::span<const uint32_t> new_numbers);

 private:
  uint32_t FindLarge(uint32_t label) const;

  std::vector<uint32_t> small_;
  HashMap<uint32_t, uint32_t> large_;
};

struct Labels {
  LabelMap tables;     // By class id.
  LabelMap instances;  // By referent.
};

// Reads the INST and PRNT chunks into the Document's tree, locations and service marks, and gives
// it a table with no columns for each class, even for one with no instances.
absl::StatusOr<Labels> ReadHierarchy(const ChunkList& list, const Limits& limits,
                                     Decompressor& decompressor, Document& document);

}  // namespace gd::inline codec

#endif  // GOLDENDIFF_CODEC_BINARY_HIERARCHY_H_
