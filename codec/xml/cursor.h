#ifndef GOLDENDIFF_CODEC_XML_CURSOR_H_
#define GOLDENDIFF_CODEC_XML_CURSOR_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "codec/model/document.h"

namespace gd::inline codec {

// An element whose start tag has been read.
struct XmlElement {
  std::string_view tag;
  std::string_view attributes;  // Their markup.
  bool self_closing = false;

  const char* start() const { return tag.data() - 1; }
};

// Not \v, as in Studio.
constexpr bool IsXmlSpace(char c) {
  return c == ' ' || c == '\t' || c == '\n' || c == '\r' || c == '\f';
}

// Moves through XML as Roblox means it, which no standard parser does: text is bytes, `&#200;` is
// one byte, line ends and white space are data, and an end tag need not match. It builds no tree
// and leaves the input alone; text is a view of it unless it has references or several pieces.
//
// A syntax error sticks, and moves the cursor to the end, so that every loop stops.
class XmlCursor {
 public:
  // Decoded text and warnings go to `document`.
  XmlCursor(std::string_view text, uint32_t max_depth, Document& document)
      : begin_(text.data()),
        at_(begin_),
        end_(begin_ + text.size()),
        counted_to_(begin_),
        max_depth_(max_depth),
        document_(document) {}

  const absl::Status& status() const { return status_; }
  const char* position() const { return at_; }
  std::string_view rest() const { return {at_, end_}; }
  void Seek(const char* position) {
    if (status_.ok()) at_ = position;
  }

  // Passes over white space, comments, declarations and a DOCTYPE.
  void SkipMisc();

  // Reads the start tag at the cursor.
  bool ReadStartTag(XmlElement& element);

  // Reads the next child's start tag, or the parent's end tag and then returns false. Text on the
  // way is ignored with a warning.
  bool NextChild(const XmlElement& parent, XmlElement& child);

  // Reads up to and including the end tag. Gives nothing if the element has children, and then
  // leaves the cursor where it was.
  std::optional<std::string_view> ReadText(const XmlElement& element);

  // Reads up to and including the end tag, and returns the markup before that, without comments or
  // the white space that only indents it.
  std::string_view ReadMarkup(const XmlElement& element);
  // The same with the element's own tags.
  std::string_view ReadWhole(const XmlElement& element);

  std::optional<std::string_view> Attribute(const XmlElement& element, std::string_view name);

  static size_t AttributeCount(const XmlElement& element);

  void Fail(const char* position, const absl::Status& status);
  void Warn(const char* position, std::string_view message);
  uint64_t warning_count() const { return warning_count_; }  // With those that were left out.
  uint64_t LineOf(const char* position);

 private:
  void SkipSpace() {
    while (at_ != end_ && IsXmlSpace(*at_)) ++at_;
  }
  // Moves to the next `<` that has a byte after it, and returns the text before that.
  std::string_view ReadUntilMarkup(const XmlElement& open);
  std::string_view ReadDelimited(std::string_view opening, std::string_view closing);
  bool SkipCommentOrInstruction();
  void SkipDoctype();
  void ReadEndTag(const XmlElement& element);
  std::optional<std::string_view> ReadPiecesOfText(const XmlElement& element);
  char* Unescape(std::string_view text, char* out);
  std::string_view Unescaped(std::string_view text);
  void FailDamaged(const char* position, std::string_view cause);
  void FailCutShort(const char* opening, std::string_view inside);

  const char* const begin_;
  const char* at_;
  const char* const end_;
  const char* counted_to_;  // Line `line_` holds this byte.
  uint64_t line_ = 1;
  uint64_t warning_count_ = 0;
  const uint32_t max_depth_;
  Document& document_;
  absl::Status status_;
  std::string buffer_;
};

}  // namespace gd::inline codec

#endif  // GOLDENDIFF_CODEC_XML_CURSOR_H_
