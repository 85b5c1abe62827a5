#include "lib/suite/json_golden.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "base/status.h"
#include "base/text.h"
#include "codec/read/text_input.h"
#include "diff/sequence/lines.h"
#include "golden/path/quoting.h"
#include "golden/text/spelling.h"
#include "nlohmann/json.hpp"

namespace gd::inline lib {
namespace {

using Json = nlohmann::json;

// Spells a stream of tokens again, and notes the header on the way. It builds no tree, so depth and
// size cost nothing more.
class Normalizer : public nlohmann::json_sax<Json> {
 public:
  absl::Status Read(std::string_view json) {
    if (Json::sax_parse(json, this)) return absl::OkStatus();
    GD_RETURN_IF_ERROR(CheckNoConflictMarkers(json));
    return absl::DataLossError(error_);
  }

  std::string& text() { return text_; }
  const JsonHeader& header() const { return header_; }

  bool null() override { return Token("null"); }
  bool boolean(bool value) override { return Token(value ? "true" : "false"); }
  bool number_integer(int64_t value) override { return Token(Concat(value)); }
  bool number_unsigned(uint64_t value) override { return Token(Concat(value)); }
  bool number_float(double value, const std::string&) override {
    std::string number;
    AppendNumber(number, value);
    return Token(number);
  }
  bool string(std::string& value) override {
    if (depth_ == 1 && key_ == "Format") header_.format = value;
    if (depth_ == 1 && key_ == "Struct") header_.structure = value;
    return Token(Quoted(value));
  }
  bool binary(binary_t&) override { return false; }
  bool key(std::string& value) override {
    key_ = value;
    label_ = Quoted(value) + ": ";
    return true;
  }
  bool start_object(size_t) override { return Open("{"); }
  bool end_object() override { return Close("}"); }
  bool start_array(size_t) override { return Open("["); }
  bool end_array() override { return Close("]"); }
  bool parse_error(size_t, const std::string&, const Json::exception& error) override {
    const std::string_view what = error.what();
    error_ = Concat("not valid JSON: ", what.substr(what.find(' ') + 1, 300));
    return false;
  }

 private:
  bool Token(std::string_view token) {
    constexpr size_t kDeepestIndent = 24;
    Append(text_.append(std::min(depth_, kDeepestIndent), ' '), std::exchange(label_, {}), token,
           "\n");
    return true;
  }
  bool Open(std::string_view bracket) {
    Token(bracket);
    ++depth_;
    return true;
  }
  bool Close(std::string_view bracket) {
    --depth_;
    return Token(bracket);
  }

  std::string text_, key_, label_, error_;
  size_t depth_ = 0;
  JsonHeader header_;
};

}  // namespace

bool LooksLikeJson(std::string_view text) {
  const size_t start = text.find_first_not_of(" \t\r\n");
  return start != std::string_view::npos && text[start] == '{';
}

absl::StatusOr<JsonHeader> ParseJsonHeader(std::string_view text) {
  Normalizer normalizer;
  GD_RETURN_IF_ERROR(normalizer.Read(text));
  return normalizer.header();
}

absl::StatusOr<std::string> NormalizeJson(std::string_view text) {
  Normalizer normalizer;
  GD_RETURN_IF_ERROR(normalizer.Read(text));
  return std::move(normalizer.text());
}

absl::StatusOr<std::string> DescribeJsonChanges(std::string_view old_text,
                                                std::string_view new_text) {
  constexpr size_t kMostLines = 200;
  GD_ASSIGN_OR_RETURN(const LineDiff diff, DiffLines(old_text, new_text));
  std::string text;
  size_t line_count = 0;
  const auto add = [&](std::string_view mark, const Lines& lines, uint32_t begin, uint32_t end) {
    for (uint32_t line = begin; line < end; ++line) {
      if (++line_count <= kMostLines) Append(text, mark, lines[line]);
    }
  };
  for (const Hunk& hunk : MakeHunks(diff, /*context_line_count=*/3)) {
    if (line_count < kMostLines) Append(text, "@@ line ", hunk.range.old_begin + 1, "\n");
    uint32_t at = hunk.range.old_begin;
    for (const Edit& edit : hunk.edits) {
      add(" ", diff.old_lines, at, edit.old_begin);
      add("-", diff.old_lines, edit.old_begin, edit.old_end);
      add("+", diff.new_lines, edit.new_begin, edit.new_end);
      at = edit.old_end;
    }
    add(" ", diff.old_lines, at, hunk.range.old_end);
  }
  if (line_count > kMostLines) Append(text, "and ", line_count - kMostLines, " more lines\n");
  return text;
}

}  // namespace gd::inline lib
