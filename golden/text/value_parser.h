#ifndef GOLDENDIFF_GOLDEN_TEXT_VALUE_PARSER_H_
#define GOLDENDIFF_GOLDEN_TEXT_VALUE_PARSER_H_

#include <array>
#include <cstddef>
#include <string_view>

#include "absl/status/statusor.h"
#include "base/arena.h"
#include "codec/model/value.h"

namespace gd::inline golden {

struct ValueContext {
  bool is_attribute = false;
  bool is_float = false;  // The schema makes a bare number a 32-bit float.
};

// Room for a cell of any type.
struct alignas(8) CellStorage {
  std::array<std::byte, kMaxCellSize> bytes;
};

// Reads a value that fills `text` and is no reference. Its cell goes to `storage`, and what the
// cell views is in `text` or in `arena`.
absl::StatusOr<Value> ParseValue(std::string_view text, ValueContext context, CellStorage& storage,
                                 Arena& arena);

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_TEXT_VALUE_PARSER_H_
