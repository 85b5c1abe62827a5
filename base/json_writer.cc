#include "base/json_writer.h"

#include <array>
#include <charconv>
#include <cmath>
#include <string>
#include <string_view>
#include <utility>

#include "base/utf8.h"
#include "nlohmann/json.hpp"

namespace gd::inline base {
namespace {

template <typename Float>
JsonWriter& WriteFloat(JsonWriter& json, Float number) {
  if (!std::isfinite(number)) return json.Null();
  std::array<char, 32> digits;
  return json.Raw(
      {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr});
}

}  // namespace

void AppendJsonString(std::string& text, std::string_view bytes) {
  // A large report has tens of millions of names, and the library allocates for each.
  if (PrintablePrefixSize(bytes, /*in_quotes=*/true) == bytes.size()) {
    text += '"';
    text += bytes;
    text += '"';
    return;
  }
  const bool ascii_only = PrintablePrefixSize(bytes) != bytes.size();
  text += nlohmann::json(bytes).dump(-1, ' ', ascii_only, nlohmann::json::error_handler_t::replace);
}

JsonWriter& JsonWriter::Key(std::string_view key) {
  String(key);
  text_ += style_ == kCompact ? ":" : ": ";
  is_after_key_ = true;
  return *this;
}

JsonWriter& JsonWriter::String(std::string_view bytes) {
  StartItem();
  AppendJsonString(text_, bytes);
  return *this;
}

JsonWriter& JsonWriter::Number(float number) { return WriteFloat(*this, number); }

JsonWriter& JsonWriter::Number(double number) { return WriteFloat(*this, number); }

JsonWriter& JsonWriter::Raw(std::string_view json) {
  StartItem();
  text_ += json;
  return *this;
}

JsonWriter& JsonWriter::Begin(char bracket, bool has_lines, std::string_view indent) {
  StartItem();
  text_ += bracket;
  levels_.push_back({has_lines, indent});
  is_first_item_ = true;
  return *this;
}

JsonWriter& JsonWriter::End(char bracket) {
  const bool has_lines = levels_.back().has_lines;
  levels_.pop_back();
  if (!std::exchange(is_first_item_, false) && has_lines) NewLine();
  text_ += bracket;
  return *this;
}

void JsonWriter::StartItem() {
  if (std::exchange(is_after_key_, false) || levels_.empty()) return;
  const bool is_first = std::exchange(is_first_item_, false);
  if (!is_first) text_ += ',';
  if (levels_.back().has_lines) {
    NewLine();
    text_ += levels_.back().indent;
  } else if (!is_first && style_ == kSpaced) {
    text_ += ' ';
  }
}

void JsonWriter::NewLine() {
  text_ += '\n';
  if (style_ == kIndented) text_.append(levels_.size(), '\t');
}

}  // namespace gd::inline base
