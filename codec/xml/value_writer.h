#ifndef GOLDENDIFF_CODEC_XML_VALUE_WRITER_H_
#define GOLDENDIFF_CODEC_XML_VALUE_WRITER_H_

#include <cstddef>
#include <string>
#include <string_view>

#include "codec/model/value.h"
#include "codec/xml/names.h"

namespace gd::inline codec {

// Appends one property's element, on lines of its own that start with `depth` tabs. The value is a
// kUnknownXml, or of a type that has a tag.
void AppendXmlProperty(std::string_view name, Value value, const XmlNames& names, size_t depth,
                       std::string& out);

}  // namespace gd::inline codec

#endif  // GOLDENDIFF_CODEC_XML_VALUE_WRITER_H_
