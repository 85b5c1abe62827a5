#ifndef GOLDENDIFF_GOLDEN_VIEW_TWIN_ROWS_H_
#define GOLDENDIFF_GOLDEN_VIEW_TWIN_ROWS_H_

#include <cstdint>
#include <vector>

#include "codec/model/document.h"
#include "golden/view/hash.h"

// One added part changes every chunk of its class, but the other rows only shift. This finds the
// rows of a table whose cells an earlier save has too, so that they need not be hashed again.
namespace gd::inline golden {

struct HashedTable {
  const Table& table;
  const BlobHashes& blobs;
};

// Rows [first_row, first_row + count) have the cells of the earlier rows from `earlier_row` on.
struct TwinRows {
  uint32_t first_row, earlier_row, count;
};

// The tables must have columns of the same names and types. The runs are in order, and every cell
// in them has been compared. Rows that are hard to find may be left out.
std::vector<TwinRows> FindTwinRows(HashedTable earlier, HashedTable later);

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_VIEW_TWIN_ROWS_H_
