#ifndef GOLDENDIFF_GOLDEN_VIEW_DIRECT_H_
#define GOLDENDIFF_GOLDEN_VIEW_DIRECT_H_

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>

#include "base/same_bits.h"
#include "codec/model/value.h"
#include "golden/view/plan.h"

// A shortcut for the commonest fields: plain numbers, saved in the type that the schema expects. No
// rule for noise reads such a value, so it only needs one NaN and no -0, and a look at the default.
// A test holds this against EntryReader's full path.
namespace gd::inline golden {

// Decides Field::is_direct. Its types must be those that VisitDirectValue() knows.
inline bool CanBeReadDirectly(const Field& field) {
  constexpr std::array kDirectTypes = {Type::kBool,     Type::kColor3uint8, Type::kEnum,
                                       Type::kFloat,    Type::kVector3,     Type::kColor3,
                                       Type::kUniqueId, Type::kCFrame};
  const Type type = field.source.column->type;
  return field.kind == Field::kPlain && field.slot.Is(type) &&
         field.source.migration == Migration::kNone && field.other.column == nullptr &&
         field.derivation == nullptr &&
         (field.treatment == Treatment::kShown || field.treatment == Treatment::kHidden) &&
         (!field.default_value || field.default_value.type() == type) &&
         std::ranges::count(kDirectTypes, type) > 0;
}

// For a cell that starts with `kFloatCount` floats.
template <typename Cell, size_t kFloatCount>
void VisitDirectCell(const Field& field, const void* saved, const auto& visit) {
  Cell cell;
  std::memcpy(&cell, saved, sizeof(cell));
  if constexpr (kFloatCount > 0) {
    constexpr auto kNan = std::bit_cast<uint32_t>(std::numeric_limits<float>::quiet_NaN());
    constexpr uint32_t kSign = 1U << 31, kInfinity = 0xFFU << 23;
    std::array<uint32_t, kFloatCount> words;
    std::memcpy(words.data(), saved, sizeof(words));
    for (uint32_t& word : words) {
      const auto magnitude = static_cast<int32_t>(word & ~kSign);
      word = magnitude > int32_t{kInfinity} ? kNan : magnitude == 0 ? 0 : word;
    }
    std::memcpy(static_cast<void*>(&cell), words.data(), sizeof(words));
  }
  const void* const usual = field.default_value.cell();
  if (usual == nullptr || !SameBits<sizeof(cell)>(&cell, usual)) visit(cell);
}

// Calls `visit` with a canonical copy of the row's cell, unless that is the default.
void VisitDirectValue(const Field& field, uint32_t row, const auto& visit) {
  const Value saved = (*field.source.column)[row];
  switch (saved.type()) {
    case Type::kBool:
      return VisitDirectCell<bool, 0>(field, saved.cell(), visit);
    case Type::kColor3uint8:
      return VisitDirectCell<Color3uint8, 0>(field, saved.cell(), visit);
    case Type::kEnum:
      return VisitDirectCell<uint32_t, 0>(field, saved.cell(), visit);
    case Type::kFloat:
      return VisitDirectCell<float, 1>(field, saved.cell(), visit);
    case Type::kVector3:
    case Type::kColor3:
      return VisitDirectCell<Vector3, 3>(field, saved.cell(), visit);
    case Type::kUniqueId:
      return VisitDirectCell<UniqueId, 0>(field, saved.cell(), visit);
    default:
      return VisitDirectCell<CFrame, 12>(field, saved.cell(), visit);
  }
}

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_VIEW_DIRECT_H_
