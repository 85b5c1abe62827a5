#ifndef GOLDENDIFF_GOLDEN_GENERATE_PROPERTY_LIST_H_
#define GOLDENDIFF_GOLDEN_GENERATE_PROPERTY_LIST_H_

#include <array>
#include <cstddef>
#include <deque>
#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

#include "codec/model/builder.h"
#include "codec/model/value.h"

namespace gd::inline golden {

// The properties of one instance, for DocumentBuilder::Add(). It owns their cells, but neither
// their names nor what the cells view.
class PropertyList {
 public:
  PropertyList() = default;
  // NOLINTNEXTLINE(performance-noexcept-move-constructor): moving a deque allocates.
  PropertyList(PropertyList&&) = default;
  PropertyList& operator=(PropertyList&&) = default;
  ~PropertyList() = default;

  // Adds the property, or replaces its value.
  PropertyList& Set(std::string_view name, Value value);
  template <typename Cell>
  PropertyList& Set(std::string_view name, Type type, const Cell& cell) {
    return Set(name, Value(type, &cell));
  }
  PropertyList& SetString(std::string_view name, std::string_view text, Type type = Type::kString) {
    return Set(name, type, text);
  }
  template <typename Cell>
  PropertyList& SetEach(std::initializer_list<std::string_view> names, Type type,
                        const Cell& cell) {
    for (const std::string_view name : names) Set(name, type, cell);
    return *this;
  }
  PropertyList& SetZero(std::initializer_list<std::string_view> names, Type type);

  std::span<const NamedValue> values() const { return values_; }

 private:
  struct alignas(8) CellBytes {
    std::array<std::byte, kMaxCellSize> bytes;
  };

  std::vector<NamedValue> values_;
  std::deque<CellBytes> cells_;  // One for each value. Growing or moving keeps their addresses.
};

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_GENERATE_PROPERTY_LIST_H_
