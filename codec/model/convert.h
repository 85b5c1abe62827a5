#ifndef GOLDENDIFF_CODEC_MODEL_CONVERT_H_
#define GOLDENDIFF_CODEC_MODEL_CONVERT_H_

#include <cstddef>
#include <optional>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "base/arena.h"
#include "codec/model/document.h"
#include "codec/model/value.h"

namespace gd::inline codec {

// The same number, text or colour as another type. Absent if that would lose anything.
Value ConvertExactly(Value value, Type type, Arena& arena);

// A column of `type` with each of `row_count` values passed through `map`, or nothing if `map`
// gives an absent value or one of another type.
std::optional<Column> MapColumn(const Column& column, size_t row_count, Type type,
                                absl::FunctionRef<Value(Value)> map, Arena& arena);

inline Column UniformColumn(std::string_view name, Value value) {
  return {name, static_cast<const std::byte*>(value.cell()), 0, value.type()};
}

}  // namespace gd::inline codec

#endif  // GOLDENDIFF_CODEC_MODEL_CONVERT_H_
