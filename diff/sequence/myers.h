#ifndef GOLDENDIFF_DIFF_SEQUENCE_MYERS_H_
#define GOLDENDIFF_DIFF_SEQUENCE_MYERS_H_

#include <cstdint>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "base/execution.h"

namespace gd::inline diff {

// Stands for an element: equal elements have equal tokens. Small numbers are fastest.
using Token = uint32_t;

// Replaces old[old_begin, old_end) with new[new_begin, new_end). One range may be empty.
struct Edit {
  uint32_t old_begin = 0, old_end = 0, new_begin = 0, new_end = 0;

  uint32_t removed_count() const { return old_end - old_begin; }
  uint32_t added_count() const { return new_end - new_begin; }
  friend bool operator==(const Edit&, const Edit&) = default;
};

// In order, with at least one kept element between two edits.
using EditScript = std::vector<Edit>;

uint64_t RemovedCount(std::span<const Edit> edits);
uint64_t AddedCount(std::span<const Edit> edits);

// The script that removes and adds the fewest elements, exactly, in linear space. With D edits
// among N elements it takes about min(N + D², N² / 64) steps, or N log N if few elements repeat.
// Fails only if cancelled, or past a billion elements.
absl::StatusOr<EditScript> ShortestEditScript(std::span<const Token> old_tokens,
                                              std::span<const Token> new_tokens,
                                              const Execution& execution = {});

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_SEQUENCE_MYERS_H_
