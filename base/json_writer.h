#ifndef GOLDENDIFF_BASE_JSON_WRITER_H_
#define GOLDENDIFF_BASE_JSON_WRITER_H_

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/text.h"

// Writes JSON as it goes, so that a report never exists as a tree: a large one would not fit, and
// the trees of JSON libraries allocate while they are freed, which is fatal when memory is short.
//
//   JsonWriter json;
//   json.BeginObject().Key("count").Number(2).Key("path").Strings(names).EndObject();
//   json.Finish()  // {"count": 2, "path": ["Workspace", "Door"]}
namespace gd::inline base {

// Appends any bytes as a JSON string that is safe on a terminal. Invalid UTF-8 becomes U+FFFD.
void AppendJsonString(std::string& text, std::string_view bytes);

class JsonWriter {
 public:
  enum Style : uint8_t {
    kCompact,   // No white space.
    kSpaced,    // A space after each colon and comma.
    kIndented,  // Each item on a line of its own, after one tab for each level.
  };
  explicit JsonWriter(Style style = kSpaced) : style_(style) {}

  JsonWriter& BeginObject() { return Begin('{', style_ == kIndented, {}); }
  JsonWriter& EndObject() { return End('}'); }
  JsonWriter& BeginArray() { return Begin('[', style_ == kIndented, {}); }
  // An array that has each item on a line of its own, after `indent`.
  JsonWriter& BeginLines(std::string_view indent = "  ") { return Begin('[', true, indent); }
  JsonWriter& EndArray() { return End(']'); }

  JsonWriter& Key(std::string_view key);
  JsonWriter& String(std::string_view bytes);
  template <typename Range>
  JsonWriter& Strings(const Range& strings) {
    BeginArray();
    for (const auto& bytes : strings) String(bytes);
    return EndArray();
  }
  JsonWriter& Number(std::integral auto number) {
    return Raw(ToStd(absl::AlphaNum(+number).Piece()));
  }
  // With the fewest digits that read back. JSON has no NaN or infinity, so those are null.
  JsonWriter& Number(float number);
  JsonWriter& Number(double number);
  JsonWriter& Bool(bool value) { return Raw(value ? "true" : "false"); }
  JsonWriter& Null() { return Raw("null"); }
  JsonWriter& Raw(std::string_view json);  // A value that is JSON already.

  // What is written so far. To stream, pass it on and clear it at any time.
  std::string& text() { return text_; }
  std::string Finish() { return std::move(text_); }

 private:
  struct Level {
    bool has_lines;
    std::string_view indent;
  };

  JsonWriter& Begin(char bracket, bool has_lines, std::string_view indent);
  JsonWriter& End(char bracket);
  void StartItem();
  void NewLine();

  Style style_;
  std::string text_;
  std::vector<Level> levels_;  // The objects and arrays that are open.
  bool is_first_item_ = true, is_after_key_ = false;
};

}  // namespace gd::inline base

#endif  // GOLDENDIFF_BASE_JSON_WRITER_H_
