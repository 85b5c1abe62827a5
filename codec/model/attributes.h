#ifndef GOLDENDIFF_CODEC_MODEL_ATTRIBUTES_H_
#define GOLDENDIFF_CODEC_MODEL_ATTRIBUTES_H_

#include <span>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "base/arena.h"
#include "codec/model/builder.h"
#include "codec/model/value.h"

// The blobs in which an instance keeps its attributes and tags.
namespace gd::inline codec {

inline constexpr std::string_view kAttributesProperty = "AttributesSerialize";
inline constexpr std::string_view kTagsProperty = "Tags";

struct Attributes {
  std::vector<NamedValue> entries;  // In the blob's order. An instance is a Type::kRef.
  // Entries carry no length, so reading stops at an unknown type or at damage. These are the bytes
  // from that entry's start, and the number of entries that the blob declares for them.
  std::string_view unread;
  uint32_t unread_count = 0;
};

// Replaces the content of `attributes`. Cells go to `arena`; names and strings view `blob`.
void DecodeAttributes(std::string_view blob, Arena& arena, Attributes& attributes);

// Whether an attribute can hold this type.
bool IsAttributeType(Type type);

// No attributes at all give an empty blob. Every entry must have an attribute type.
std::string_view EncodeAttributes(const Attributes& attributes, Arena& arena);

// The blob with the 32 bits of each instance-valued attribute passed through `map`, which also
// sees "no target". Returns `blob` itself if nothing changes, and otherwise a copy in `arena`.
std::string_view MapAttributeReferences(std::string_view blob,
                                        absl::FunctionRef<uint32_t(uint32_t)> map, Arena& arena);

// In the blob's order.
std::vector<std::string_view> DecodeTags(std::string_view blob);
std::string_view EncodeTags(std::span<const std::string_view> tags, Arena& arena);

}  // namespace gd::inline codec

#endif  // GOLDENDIFF_CODEC_MODEL_ATTRIBUTES_H_
