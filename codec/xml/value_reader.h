#ifndef GOLDENDIFF_CODEC_XML_VALUE_READER_H_
#define GOLDENDIFF_CODEC_XML_VALUE_READER_H_

#include <array>
#include <cstddef>
#include <string_view>

#include "base/arena.h"
#include "codec/model/value.h"
#include "codec/xml/cursor.h"
#include "codec/xml/links.h"

namespace gd::inline codec {

// The tag of a Type::kUnknownXml whose markup is a whole element, because its attributes count too.
inline constexpr std::string_view kWholeElementTag = "Element";

// Room for a cell of any type.
struct AnyCell {
  alignas(8) std::array<std::byte, kMaxCellSize> bytes;
  Type type;

  Value value() const { return {type, bytes.data()}; }
};

// Reads the rest of a property element whose tag names `type`. Returns false if Studio would
// ignore the property. Markup that we do not understand gives a Type::kUnknownXml. Both come with
// a warning.
bool ReadXmlValue(const XmlElement& element, Type type, XmlCursor& cursor, XmlLinks& links,
                  Arena& arena, AnyCell& cell);

}  // namespace gd::inline codec

#endif  // GOLDENDIFF_CODEC_XML_VALUE_READER_H_
