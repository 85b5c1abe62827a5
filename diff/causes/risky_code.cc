#include "diff/causes/risky_code.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/hash_table.h"
#include "base/text.h"
#include "diff/causes/arrivals.h"
#include "diff/causes/change_facts.h"
#include "diff/causes/luau_tokens.h"

namespace gd::inline diff {
namespace {

using LuauSpan = std::span<const LuauToken>;
using NumberNames = HashMap<std::string_view, std::string_view>;

// Every use has one of these. A script with none is not split into tokens.
constexpr std::array<std::string_view, 4> kTelltaleWords = {"require", "loadstring", "fenv",
                                                            "Remote"};
constexpr size_t kMaxCallTokenCount = 24;
constexpr size_t kMaxCallSize = 100;

bool HasText(LuauSpan tokens, size_t index, std::string_view text) {
  return index < tokens.size() && tokens[index].text == text;
}

// The first token with the arguments that follow it, without spaces or comments.
std::string CallText(LuauSpan tokens) {
  std::string text(tokens[0].text);
  int depth = 0;
  for (size_t i = 1; i < tokens.size() && (depth > 0 || (i == 1 && tokens[i].text == "(")); ++i) {
    if (i > kMaxCallTokenCount || text.size() + tokens[i].text.size() > kMaxCallSize) {
      return text + "…";
    }
    depth += tokens[i].text == "(" ? 1 : tokens[i].text == ")" ? -1 : 0;
    text += tokens[i].text;
  }
  return text;
}

// `tokens` starts with `require`. The number may also be computed, or be held by a variable.
std::optional<std::string> RequireOfNumber(LuauSpan tokens, const NumberNames& numbers) {
  size_t first = 1;
  if (!HasText(tokens, first, "(") && !HasText(tokens, first, ",")) return std::nullopt;
  for (++first; HasText(tokens, first, "(") || HasText(tokens, first, "-");) ++first;
  if (first >= tokens.size()) return std::nullopt;
  const LuauToken& argument = tokens[first];
  const bool is_called = tokens[1].text == "(";  // Or else it is passed, as to `pcall`.
  std::string call = is_called ? CallText(tokens) : Concat("require, ", argument.text);
  if (argument.kind == LuauToken::Kind::kNumber || argument.text == "tonumber" ||
      (argument.text == "math" && HasText(tokens, first + 1, "."))) {
    return call;
  }
  const auto number = numbers.find(argument.text);
  if (number == numbers.end() || HasText(tokens, first + 1, ".") ||
      HasText(tokens, first + 1, ":") || HasText(tokens, first + 1, "[")) {
    return std::nullopt;
  }
  return Concat(call, " with ", argument.text, " = ", number->second.substr(0, kMaxCallSize));
}

}  // namespace

std::vector<CodeUse> RiskyCodeIn(std::string_view source) {
  std::vector<CodeUse> uses;
  const auto is_in_source = [&](std::string_view word) {
    return source.find(word) != std::string_view::npos;
  };
  if (std::ranges::none_of(kTelltaleWords, is_in_source)) return uses;
  const std::vector<LuauToken> tokens = LuauTokens(source);
  NumberNames numbers;
  uint32_t line = 1;
  const char* counted_to = source.data();
  for (size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i].kind != LuauToken::Kind::kName) continue;
    const LuauSpan rest = LuauSpan(tokens).subspan(i);
    const std::string_view name = rest[0].text;
    const auto add = [&](ArrivalKind kind, std::string text) {
      line += std::count(std::exchange(counted_to, name.data()), name.data(), '\n');
      uses.push_back({kind, line, std::move(text)});
    };
    // `local id: number = 1` has its type before the sign.
    const size_t sign = HasText(rest, 1, ":") && HasText(rest, 2, "number") ? 3 : 1;
    if (HasText(rest, sign, "=") && sign + 1 < rest.size() &&
        rest[sign + 1].kind == LuauToken::Kind::kNumber) {
      numbers[name] = rest[sign + 1].text;
    } else if (name == "loadstring") {
      add(ArrivalKind::kLoadstring, CallText(rest));
    } else if (name == "getfenv" || name == "setfenv") {
      add(ArrivalKind::kGetfenv, CallText(rest));
    } else if (name == "require") {
      if (auto call = RequireOfNumber(rest, numbers)) add(ArrivalKind::kRequire, *std::move(call));
    } else if (name == "new") {
      const size_t argument = HasText(rest, 1, "(") ? 2 : 1;
      if (argument >= rest.size() || rest[argument].kind != LuauToken::Kind::kString) continue;
      const std::string_view quoted = rest[argument].text;
      if (IsRemote(quoted.substr(1, quoted.size() - 2))) {
        add(ArrivalKind::kRemote, Concat("Instance.new(", quoted, ")"));
      }
    }
  }
  return uses;
}

}  // namespace gd::inline diff
