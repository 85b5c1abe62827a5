// Finds a file that was added or removed, which a diff compares with an empty one.

#include <cstdint>
#include <utility>
#include <vector>

#include "diff/causes/cause.h"
#include "diff/causes/cause_search.h"
#include "diff/causes/finders.h"
#include "diff/script/diff.h"

namespace gd::inline diff {

void FindWholeFile(CauseSearch& search) {
  const bool is_added = search.old_view().instance_count() == 0;
  if (!is_added && search.new_view().instance_count() != 0) return;
  std::vector<uint32_t> roots = search.Open(is_added ? Operation::kAdd : Operation::kRemove);
  // A model's only root says more by its name.
  if (roots.size() < 2) return;
  search.Claim(std::move(roots), is_added ? CauseTopic::kAdded : CauseTopic::kRemoved,
               WholeFile{is_added});
}

}  // namespace gd::inline diff
