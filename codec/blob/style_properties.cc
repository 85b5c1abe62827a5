#include "codec/blob/style_properties.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "codec/model/attributes.h"

namespace gd::inline codec {

std::optional<std::vector<NamedValue>> DecodeStyleProperties(std::string_view blob, Arena& arena) {
  Attributes attributes;
  DecodeAttributes(blob, arena, attributes);
  if (!attributes.unread.empty() || attributes.unread_count != 0) return std::nullopt;
  std::vector<NamedValue> properties = std::move(attributes.entries);
  std::ranges::sort(properties, {}, &NamedValue::name);
  // The readers do not resolve a reference here, so it is a number that only its own file explains.
  const auto is_reference = [](const NamedValue& entry) {
    return entry.value.type() == Type::kRef;
  };
  if (std::ranges::adjacent_find(properties, {}, &NamedValue::name) != properties.end() ||
      std::ranges::any_of(properties, is_reference)) {
    return std::nullopt;
  }
  return properties;
}

std::string EncodeStyleProperties(const std::vector<NamedValue>& properties) {
  // Unlike attributes, an empty list keeps its count.
  if (properties.empty()) return std::string(sizeof(uint32_t), '\0');
  Arena arena;
  return std::string(EncodeAttributes({properties}, arena));
}

}  // namespace gd::inline codec
