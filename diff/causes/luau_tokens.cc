#include "diff/causes/luau_tokens.h"

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <vector>

#include "absl/strings/ascii.h"

namespace gd::inline diff {
namespace {

// These return the size of what `text` starts with. What is never closed runs to the end.

// Of `[[...]]` or `[==[...]==]`, or 0 if there is none.
size_t LongBracketSize(std::string_view text) {
  const size_t second = text.find_first_not_of('=', 1);
  if (!text.starts_with('[') || second == std::string_view::npos || text[second] != '[') return 0;
  for (size_t close = text.find(']', second); close != std::string_view::npos;) {
    const size_t after = text.find_first_not_of('=', close + 1);
    if (after == std::string_view::npos) break;
    if (text[after] == ']' && after - close == second) return after + 1;
    close = text.find(']', after);
  }
  return text.size();
}

size_t CommentSize(std::string_view text) {
  const size_t long_size = LongBracketSize(text.substr(2));
  return long_size > 0 ? 2 + long_size : std::min(text.find_first_of("\r\n"), text.size());
}

// Up to and with the first of `closers` that is not escaped.
size_t QuotedSize(std::string_view text, std::string_view closers) {
  for (size_t i = 1; i < text.size(); ++i) {
    if (text[i] == '\n' || closers.find(text[i]) != std::string_view::npos) return i + 1;
    if (text[i] != '\\') continue;
    const std::string_view escape = text.substr(++i);
    if (escape.starts_with("\r\n") || escape.starts_with("u{")) ++i;
    while (escape.starts_with('z') && i + 1 < text.size() && absl::ascii_isspace(text[i + 1])) ++i;
  }
  return text.size();
}

size_t WordSize(std::string_view text) {
  const auto is_in_word = [](char c) { return absl::ascii_isalnum(c) || c == '_'; };
  return std::ranges::find_if_not(text, is_in_word) - text.begin();
}

}  // namespace

std::vector<LuauToken> LuauTokens(std::string_view source) {
  using Kind = LuauToken::Kind;
  std::vector<LuauToken> tokens;
  std::vector<bool> braces;  // For each open brace, whether it interrupts a string.
  const auto take = [&](Kind kind, size_t size) {
    tokens.push_back({kind, source.substr(0, size)});
    source.remove_prefix(size);
  };
  while (!source.empty()) {
    const char first = source.front();
    bool resumes_string = false;
    if (first == '}' && !braces.empty()) {
      resumes_string = braces.back();
      braces.pop_back();
    }
    if (absl::ascii_isspace(first)) {
      source.remove_prefix(1);
    } else if (source.starts_with("--")) {
      source.remove_prefix(CommentSize(source));
    } else if (first == '"' || first == '\'') {
      take(Kind::kString, QuotedSize(source, source.substr(0, 1)));
    } else if (first == '`' || resumes_string) {
      take(Kind::kString, QuotedSize(source, "`{"));
      if (tokens.back().text.ends_with('{')) braces.push_back(true);
    } else if (const size_t word_size = WordSize(source); word_size > 0) {
      take(absl::ascii_isdigit(first) ? Kind::kNumber : Kind::kName, word_size);
    } else if (const size_t size = first == '[' ? LongBracketSize(source) : 0; size > 0) {
      take(Kind::kString, size);
    } else {
      if (first == '{') braces.push_back(false);
      take(Kind::kSymbol, 1);
    }
  }
  return tokens;
}

}  // namespace gd::inline diff
