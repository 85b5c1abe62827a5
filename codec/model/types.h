#ifndef GOLDENDIFF_CODEC_MODEL_TYPES_H_
#define GOLDENDIFF_CODEC_MODEL_TYPES_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>

#include "base/arena.h"
#include "codec/model/value.h"

// The table of value types. A row lists the fields of a cell, and the code that sizes, compares,
// copies, hashes, rounds, spells or hands out values works from that list.
//
//   ForEachField(udim, [](auto field) { Print(field); });  // A float, then an int32_t.
namespace gd::inline codec {

// Calls `visit` with a zero of the type that a field's letter stands for.
template <typename Visitor>
constexpr void VisitFieldType(char letter, const Visitor& visit) {
  if (letter == 'f') return visit(float{});
  if (letter == 'd') return visit(double{});
  if (letter == 'b') return visit(uint8_t{});
  if (letter == 'h') return visit(int16_t{});
  if (letter == 'H') return visit(uint16_t{});
  if (letter == 'i') return visit(int32_t{});
  if (letter == 'I') return visit(uint32_t{});
  if (letter == 'q') return visit(int64_t{});
  if (letter == 'Q') return visit(uint64_t{});
  if (letter == 's') return visit(std::string_view{});
}

// Calls visit(zero, offset) for each field, laid out as in a struct. Returns where the last ends.
template <typename Visitor>
constexpr size_t VisitLayout(std::string_view fields, const Visitor& visit) {
  size_t offset = 0;
  for (const char letter : fields) {
    VisitFieldType(letter, [&]<typename Number>(Number zero) {
      offset = (offset + alignof(Number) - 1) / alignof(Number) * alignof(Number);
      visit(zero, offset);
      offset += sizeof(Number);
    });
  }
  return offset;
}

struct TypeInfo {
  Type type;
  std::string_view name;
  std::string_view fields;  // A letter for each field of the cell, or of one keypoint.
  // If not empty, the type is only a row of numbers, and a golden spells it `spelling(1, 2, 3)`.
  std::string_view spelling;

  // The rest follows from the cell.
  size_t cell_size;
  const void* zero;
  size_t keypoint_size = 0;  // Not 0 if the cell is a span of keypoints.
  bool has_views = false;
  // If all fields have 32 bits and some are floats: a bit for each field that is a float.
  uint32_t float_fields = 0;
};

extern const std::array<TypeInfo, kTypeCount> kTypes;  // In the order of Type.
inline const TypeInfo& InfoOf(Type type) { return kTypes[static_cast<size_t>(type)]; }

// The bytes that hold a value's fields: its cell, or all of its keypoints.
std::span<const std::byte> FieldBytes(Value value);
// The value whose fields are `bytes`, which it views.
Value WithFieldBytes(Type type, std::span<const std::byte> bytes, Arena& arena);

// Calls `visit` with each field of the cell, or of each keypoint in turn.
template <typename Visitor>
void ForEachField(Value value, const Visitor& visit) {
  const std::span<const std::byte> bytes = FieldBytes(value);
  const TypeInfo& info = InfoOf(value.type());
  const size_t step = info.keypoint_size != 0 ? info.keypoint_size : info.cell_size;
  for (size_t start = 0; start < bytes.size(); start += step) {
    VisitLayout(info.fields, [&](auto field, size_t offset) {
      std::memcpy(static_cast<void*>(&field), &bytes[start + offset], sizeof(field));
      visit(field);
    });
  }
}

}  // namespace gd::inline codec

#endif  // GOLDENDIFF_CODEC_MODEL_TYPES_H_
