#include "diff/sequence/oracle/lcs_table.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace gd::inline diff {

uint64_t DistanceByLcsTable(std::span<const uint32_t> a, std::span<const uint32_t> b) {
  std::vector<uint32_t> above(b.size() + 1), row(b.size() + 1);
  for (const uint32_t token : a) {
    for (size_t y = 0; y < b.size(); ++y) {
      row[y + 1] = token == b[y] ? above[y] + 1 : std::max(above[y + 1], row[y]);
    }
    above.swap(row);
  }
  return a.size() + b.size() - uint64_t{2} * above.back();
}

}  // namespace gd::inline diff
