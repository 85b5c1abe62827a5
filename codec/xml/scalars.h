#ifndef GOLDENDIFF_CODEC_XML_SCALARS_H_
#define GOLDENDIFF_CODEC_XML_SCALARS_H_

#include <cstdint>
#include <string_view>

#include "base/arena.h"
#include "codec/model/value.h"

// The text of single values, read as Studio reads it: white space may lead, but not trail.
namespace gd::inline codec {

enum class Parsed : uint8_t { kExact, kClamped, kInvalid };

// Each leaves `value` alone if the text is invalid.
Parsed ParseScalar(std::string_view text, bool& value);
Parsed ParseScalar(std::string_view text, int16_t& value);
Parsed ParseScalar(std::string_view text, uint16_t& value);
Parsed ParseScalar(std::string_view text, int32_t& value);
Parsed ParseScalar(std::string_view text, uint32_t& value);  // Negative numbers wrap.
Parsed ParseScalar(std::string_view text, int64_t& value);
Parsed ParseScalar(std::string_view text, uint64_t& value);  // Negative numbers wrap.
Parsed ParseScalar(std::string_view text, float& value);
Parsed ParseScalar(std::string_view text, double& value);
Parsed ParseScalar(std::string_view text, UniqueId& value);

std::string_view TrimXmlSpace(std::string_view text);

// Decodes into `arena`, skipping white space.
bool DecodeBase64(std::string_view text, Arena& arena, std::string_view& bytes);

}  // namespace gd::inline codec

#endif  // GOLDENDIFF_CODEC_XML_SCALARS_H_
