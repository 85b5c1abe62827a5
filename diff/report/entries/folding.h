#ifndef GOLDENDIFF_DIFF_REPORT_ENTRIES_FOLDING_H_
#define GOLDENDIFF_DIFF_REPORT_ENTRIES_FOLDING_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "codec/model/tree.h"
#include "codec/model/value.h"

// Chooses which entries of a long report share a line. Those on one topic that lie close together
// in the tree go first, and the larger an entry's subject, the longer it keeps its own line.
//
// Say that twelve hats were added to one folder, and a model of 5,000 parts to another. With room
// for two lines the hats share one, and with room for thirteen nothing is folded.
namespace gd::inline diff {

struct FoldItem {
  std::vector<uint32_t> entries;  // The caller's numbers for what it stands for.
  uint32_t topic;                 // Only items with one topic fold together.
  const Tree* tree;               // Null if it never folds. It is the same for a whole topic.
  InstanceId area;                // The lowest instance above its subject, or kNoInstance.
  double weight;                  // What a reader loses for each level that its area grows.
  size_t line_count;
  bool is_folded = false;
};

// Folds until the items have at most `line_budget` lines, or no fold is left. The result is in the
// order of the items' first entries.
std::vector<FoldItem> FoldToFit(std::vector<FoldItem> items, size_t line_budget);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_REPORT_ENTRIES_FOLDING_H_
