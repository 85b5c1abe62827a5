#include "codec/xml/cursor.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include "base/limits.h"
#include "base/status.h"
#include "base/text.h"
#include "base/utf8.h"
#include "codec/model/warnings.h"

namespace gd::inline codec {
namespace {

constexpr std::string_view kCdataOpening = "<![CDATA[";
constexpr std::string_view kCdataClosing = "]]>";
constexpr size_t kNotFound = std::string_view::npos;

constexpr std::array<bool, 256> kInName = [] {
  std::array<bool, 256> in_name{};
  for (int c = 0; c < 256; ++c) {
    in_name[c] = c >= 0x80 || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || (c >= '0' && c <= '9') ||
                 c == '_' || c == ':' || c == '-' || c == '.';
  }
  return in_name;
}();

const char* EndOfName(const char* at, const char* end) {
  while (at != end && kInName[static_cast<uint8_t>(*at)]) ++at;
  return at;
}

const char* EndOfSpace(const char* at, const char* end) {
  while (at != end && IsXmlSpace(*at)) ++at;
  return at;
}

bool IsBlank(std::string_view text) { return std::ranges::all_of(text, IsXmlSpace); }

struct RawAttribute {
  std::string_view name, value;
};

// Reads ` name="value"`. On failure, `at` is the byte that does not fit, or `end`.
bool ReadAttribute(const char*& at, const char* end, RawAttribute& attribute) {
  const char* const name = EndOfSpace(at, end);
  at = EndOfName(name, end);
  attribute.name = {name, at};
  if (at == name) return false;
  at = EndOfSpace(at, end);
  if (at == end || *at != '=') return false;
  at = EndOfSpace(at + 1, end);
  if (at == end || (*at != '"' && *at != '\'')) return false;
  const char* const value = at + 1;
  const auto* const closing = static_cast<const char*>(std::memchr(value, *at, end - value));
  at = closing != nullptr ? closing + 1 : end;
  if (closing != nullptr) attribute.value = {value, closing};
  return closing != nullptr;
}

// Takes `&#0;` to `&#255;` off the start of `text`.
bool TakeByteReference(std::string_view& text, uint8_t& byte) {
  constexpr size_t kLongest = 6;
  if (text.size() < kLongest || text[0] != '&' || text[1] != '#') return false;
  size_t at = 2;
  uint32_t code = 0;
  for (; at < kLongest - 1 && text[at] >= '0' && text[at] <= '9'; ++at)
    code = code * 10 + (text[at] - '0');
  if (at == 2 || text[at] != ';' || code > 0xFF) return false;
  byte = static_cast<uint8_t>(code);
  text.remove_prefix(at + 1);
  return true;
}

// Reads the reference that `text` starts with, after its `&`.
std::optional<char32_t> ReadReference(std::string_view& text) {
  if (text.starts_with('#')) {
    const bool is_hex = text.starts_with("#x") || text.starts_with("#X");
    const char* const end = text.data() + text.size();
    uint32_t code = 0;
    const auto [stop, error] = is_hex ? std::from_chars(text.data() + 2, end, code, 16)
                                      : std::from_chars(text.data() + 1, end, code);
    if (error != std::errc() || stop == end || *stop != ';' || code > 0x10FFFF) return std::nullopt;
    text = {stop + 1, end};
    return code;
  }
  constexpr std::array<std::pair<std::string_view, char>, 5> kEntities = {
      {{"quot;", '"'}, {"lt;", '<'}, {"gt;", '>'}, {"amp;", '&'}, {"apos;", '\''}}};
  for (const auto& [name, character] : kEntities) {
    if (!text.starts_with(name)) continue;
    text.remove_prefix(name.size());
    return character;
  }
  return std::nullopt;
}

}  // namespace

uint64_t XmlCursor::LineOf(const char* position) {
  if (position < counted_to_) {
    line_ -= std::count(position, counted_to_, '\n');
  } else {
    line_ += std::count(counted_to_, position, '\n');
  }
  counted_to_ = position;
  return line_;
}

void XmlCursor::Fail(const char* position, const absl::Status& status) {
  if (status_.ok()) status_ = AtLine(status, LineOf(position));
  at_ = end_;
}

void XmlCursor::FailDamaged(const char* position, std::string_view cause) {
  Fail(position,
       absl::DataLossError(Concat(
           cause, ": `", Excerpt(std::string_view(position, std::find(position, end_, '\n'))),
           "`. Correct the XML, or restore the file from git.")));
}

void XmlCursor::FailCutShort(const char* opening, std::string_view inside) {
  if (!status_.ok()) return;
  Fail(end_, absl::DataLossError(Concat("the file ends inside ", inside, " that starts on line ",
                                        LineOf(opening),
                                        ". It may be cut short, as by a download that stopped. "
                                        "Restore it from git, or save it again from Studio.")));
}

void XmlCursor::Warn(const char* position, std::string_view message) {
  if (warning_count_++ > kMostWarnings || !status_.ok()) return;
  AddWarning(Concat("line ", LineOf(position), ": ", message), document_);
}

std::string_view XmlCursor::ReadDelimited(std::string_view opening, std::string_view closing) {
  const std::string_view text = rest().substr(opening.size());
  const size_t size = text.find(closing);
  if (size == kNotFound) {
    FailCutShort(at_, Concat("the ", opening));
    return {};
  }
  at_ = text.data() + size + closing.size();
  return text.substr(0, size);
}

bool XmlCursor::SkipCommentOrInstruction() {
  const bool is_comment = rest().starts_with("<!--");
  if (!is_comment && !rest().starts_with("<?")) return false;
  is_comment ? ReadDelimited("<!--", "-->") : ReadDelimited("<?", "?>");
  return true;
}

void XmlCursor::SkipDoctype() {
  const char* const start = at_;
  if (ReadDelimited("<!DOCTYPE", ">").find('[') == kNotFound) return;
  Fail(start, absl::InvalidArgumentError(
                  "the DOCTYPE has declarations, such as entities, which "
                  "are never expanded. Remove it, or save the file again from Studio."));
}

void XmlCursor::SkipMisc() {
  do {
    SkipSpace();
    if (rest().starts_with("<!DOCTYPE")) {
      SkipDoctype();
      SkipSpace();
    }
  } while (SkipCommentOrInstruction());
}

bool XmlCursor::ReadStartTag(XmlElement& element) {
  if (!status_.ok()) return false;  // After an error, nothing more is read.
  const char* const start = at_;
  const char* at = EndOfName(start + 1, end_);
  element = {.tag = {start + 1, at}};
  const char* const attributes = at;
  bool well_formed = !element.tag.empty();
  while (well_formed) {
    at = EndOfSpace(at, end_);
    if (at == end_) break;
    element.self_closing = *at == '/';
    if (*at == '>' || element.self_closing) {
      element.attributes = {attributes, at};
      if (element.self_closing) ++at;
      if (at == end_ || *at != '>') break;
      at_ = at + 1;
      return true;
    }
    RawAttribute attribute;
    well_formed = ReadAttribute(at, end_, attribute);
  }
  at == end_ ? FailCutShort(start, "the tag") : FailDamaged(start, "this is not a well-formed tag");
  return false;
}

void XmlCursor::ReadEndTag(const XmlElement& element) {
  const char* const start = at_;
  const char* at = EndOfName(start + 2, end_);
  const std::string_view tag(start + 2, at);
  at = EndOfSpace(at, end_);
  if (at == end_) return FailCutShort(start, "the tag");
  if (*at != '>') return FailDamaged(start, "this is not a well-formed end tag");
  at_ = at + 1;
  if (tag != element.tag) [[unlikely]] {
    Warn(start, Concat("</", Excerpt(tag), "> is read as the end of <", Excerpt(element.tag), ">"));
  }
}

std::string_view XmlCursor::ReadUntilMarkup(const XmlElement& open) {
  const std::string_view text = rest().substr(0, rest().find('<'));
  at_ += text.size();
  if (end_ - at_ < 2) FailCutShort(open.start(), Concat("the <", Excerpt(open.tag), ">"));
  return text;
}

bool XmlCursor::NextChild(const XmlElement& parent, XmlElement& child) {
  if (parent.self_closing) return false;
  while (true) {
    SkipSpace();
    std::string_view ignored;
    if (end_ - at_ < 2 || *at_ != '<') [[unlikely]] {
      ignored = ReadUntilMarkup(parent);
      if (!status_.ok()) return false;
    } else if (at_[1] == '/') {
      ReadEndTag(parent);
      return false;
    } else if (at_[1] == '!' && rest().starts_with(kCdataOpening)) {
      ignored = ReadDelimited(kCdataOpening, kCdataClosing);
    } else if ((at_[1] != '!' && at_[1] != '?') || !SkipCommentOrInstruction()) {
      return ReadStartTag(child);
    }
    if (!ignored.empty())
      Warn(ignored.data(), Concat("the text `", Excerpt(ignored), "` is ignored"));
  }
}

char* XmlCursor::Unescape(std::string_view text, char* out) {
  while (true) {
    // Blobs in old files are one short reference after another.
    for (uint8_t byte = 0; TakeByteReference(text, byte);) *out++ = static_cast<char>(byte);
    const size_t size = std::min(text.find('&'), text.size());
    out = std::copy_n(text.data(), size, out);
    if (size == text.size()) return out;
    text.remove_prefix(size + 1);
    const std::optional<char32_t> code = ReadReference(text);
    if (!code) Warn(text.data(), "an & that starts no known reference is kept as it is");
    if (code > 0xFF) {
      out = WriteUtf8(*code, out);
    } else {
      *out++ = static_cast<char>(code.value_or('&'));
    }
  }
}

std::string_view XmlCursor::Unescaped(std::string_view text) {
  if (text.find('&') == kNotFound) return text;
  char* const out =
      document_.arena.Allocate<char>(text.size())
          .data();  // A character reference is never shorter than the bytes that it stands for.
  return {out, Unescape(text, out)};
}

std::optional<std::string_view> XmlCursor::ReadText(const XmlElement& element) {
  if (element.self_closing) return std::string_view(at_, at_);
  const char* const start = at_;
  std::string_view text = ReadUntilMarkup(element);
  if (!status_.ok()) return std::nullopt;
  if (at_[1] == '/') [[likely]] {
    text = Unescaped(text);
  } else if (text.empty() && rest().starts_with(kCdataOpening)) {
    text = ReadDelimited(kCdataOpening, kCdataClosing);
  }
  if (!rest().starts_with("</")) {
    Seek(start);
    return ReadPiecesOfText(element);
  }
  ReadEndTag(element);
  return text;
}

std::optional<std::string_view> XmlCursor::ReadPiecesOfText(const XmlElement& element) {
  const char* const start = at_;
  buffer_.clear();
  // White space before the first CDATA section or after the last is a formatter's indentation.
  bool has_cdata = false;
  while (true) {
    const std::string_view text = ReadUntilMarkup(element);
    if (!status_.ok()) return std::nullopt;
    const bool at_cdata = rest().starts_with(kCdataOpening), at_end = at_[1] == '/';
    if (!((has_cdata ? at_end : at_cdata) && IsBlank(text) && text.find('\n') != kNotFound)) {
      const size_t size = buffer_.size();
      buffer_.resize(size + text.size());
      buffer_.resize(Unescape(text, buffer_.data() + size) - buffer_.data());
    }
    if (at_end) break;
    if (at_cdata) {
      buffer_ += ReadDelimited(kCdataOpening, kCdataClosing);
      has_cdata = true;
    } else if (!SkipCommentOrInstruction()) {
      at_ = start;
      return std::nullopt;
    }
  }
  ReadEndTag(element);
  return document_.arena.Copy(buffer_);
}

std::string_view XmlCursor::ReadMarkup(const XmlElement& element) {
  if (element.self_closing) return {};
  buffer_.clear();
  bool after_start_tag = true;
  for (uint32_t depth = 0; status_.ok();) {
    const std::string_view text = ReadUntilMarkup(element);
    if (!status_.ok()) break;
    const char* const start = at_;
    const bool at_end_tag = at_[1] == '/';
    if ((after_start_tag && at_end_tag) || !IsBlank(text)) buffer_ += text;
    after_start_tag = false;
    if (at_end_tag && depth == 0) {
      ReadEndTag(element);
      break;
    }
    if (at_end_tag) {
      ReadDelimited("</", ">");
      --depth;
    } else if (rest().starts_with(kCdataOpening)) {
      ReadDelimited(kCdataOpening, kCdataClosing);
    } else if (SkipCommentOrInstruction()) {
      continue;
    } else if (XmlElement child; ReadStartTag(child) && !child.self_closing) {
      after_start_tag = true;
      if (++depth > max_depth_) Fail(start, TooDeepError(max_depth_));
    }
    if (status_.ok()) buffer_.append(start, at_);
  }
  return document_.arena.Copy(buffer_);
}

std::string_view XmlCursor::ReadWhole(const XmlElement& element) {
  return document_.arena.Copy(Concat("<", element.tag, element.attributes, ">", ReadMarkup(element),
                                     "</", element.tag, ">"));
}

std::optional<std::string_view> XmlCursor::Attribute(const XmlElement& element,
                                                     std::string_view name) {
  const char* at = element.attributes.data();
  const char* const end = at + element.attributes.size();
  for (RawAttribute attribute; ReadAttribute(at, end, attribute);) {
    if (attribute.name == name) return Unescaped(attribute.value);
  }
  return std::nullopt;
}

size_t XmlCursor::AttributeCount(const XmlElement& element) {
  const char* at = element.attributes.data();
  const char* const end = at + element.attributes.size();
  size_t count = 0;
  for (RawAttribute attribute; ReadAttribute(at, end, attribute);) ++count;
  return count;
}

}  // namespace gd::inline codec
