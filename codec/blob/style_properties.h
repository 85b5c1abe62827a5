#ifndef GOLDENDIFF_CODEC_BLOB_STYLE_PROPERTIES_H_
#define GOLDENDIFF_CODEC_BLOB_STYLE_PROPERTIES_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/arena.h"
#include "codec/model/builder.h"

// The properties that a StyleRule sets, or a StyleQuery's conditions. They are saved as attributes
// are.
//
//   for (const auto& [name, value] : *DecodeStyleProperties(blob, arena)) ...
namespace gd::inline codec {

// Sorted by name. Values view `blob` and `arena`. Nothing if a type is unknown or a name repeats.
std::optional<std::vector<NamedValue>> DecodeStyleProperties(std::string_view blob, Arena& arena);
std::string EncodeStyleProperties(const std::vector<NamedValue>& properties);

}  // namespace gd::inline codec

#endif  // GOLDENDIFF_CODEC_BLOB_STYLE_PROPERTIES_H_
