#ifndef GOLDENDIFF_CODEC_XML_TEXT_WRITER_H_
#define GOLDENDIFF_CODEC_XML_TEXT_WRITER_H_

#include <string>
#include <string_view>

// Spells text and numbers for XML as Studio does: `a<b` as `a&lt;b`, and 0.1f as `0.100000001`.
namespace gd::inline codec {

// Whether standard XML holds these bytes: UTF-8, with no control character but tab, LF and CR.
bool IsXmlText(std::string_view bytes);

// An attribute's value. Any byte that is not XML text becomes &#N;, which Studio reads as a byte.
void AppendXmlAttribute(std::string_view bytes, std::string& out);

// An element's text, likewise. As in Studio, text of several lines is CDATA where it can be.
// Studio also puts CR there, where standard readers and git's line-ending conversion lose it.
void AppendXmlText(std::string_view bytes, std::string& out, bool cr_in_cdata = false);

// In lines of 72 characters.
std::string WrappedBase64(std::string_view bytes);

// With Studio's number of digits, or more where those would not read back exactly.
void AppendXmlFloat(float number, std::string& out);
void AppendXmlDouble(double number, std::string& out);
void AppendXmlListItem(float number, std::string& out);  // In a sequence or a range.

}  // namespace gd::inline codec

#endif  // GOLDENDIFF_CODEC_XML_TEXT_WRITER_H_
