#include "golden/path/path.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "base/status.h"
#include "base/text.h"
#include "golden/path/quoting.h"

namespace gd::inline golden {
namespace {

constexpr std::array<std::string_view, 21> kKeywords = {
    "and",   "break", "do",  "else", "elseif", "end",    "false", "for",  "function", "if",   "in",
    "local", "nil",   "not", "or",   "repeat", "return", "then",  "true", "until",    "while"};

bool IsDigit(char c) { return c >= '0' && c <= '9'; }

size_t WordSize(std::string_view text) {
  const auto is_word = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || IsDigit(c) || c == '_';
  };
  return static_cast<size_t>(std::ranges::find_if_not(text, is_word) - text.begin());
}

template <typename Name>
std::string Spell(std::span<const Name> names) {
  std::string text;
  for (const Name& name : names) AppendPathStep(text, name, text.empty());
  return text;
}

absl::Status BadStepError(std::string_view rest) {
  return absl::InvalidArgumentError(
      Concat("expected .Name or [\"any name\"] at ",
             rest.empty() ? "the end" : Concat("`", Printable(rest.substr(0, 40)), "`")));
}

}  // namespace

bool IsIdentifier(std::string_view name) {
  if (name.empty() || IsDigit(name[0]) || WordSize(name) != name.size()) return false;
  return name[0] < 'a' || !std::ranges::binary_search(kKeywords, name);
}

void AppendPathStep(std::string& text, std::string_view name, bool is_first) {
  if (IsIdentifier(name)) {
    if (!is_first) text.push_back('.');
    text.append(name);
  } else {
    text.push_back('[');
    AppendQuoted(text, name);
    text.push_back(']');
  }
}

std::string PathText(std::span<const std::string_view> names) { return Spell(names); }

std::string PathText(std::span<const std::string> names) { return Spell(names); }

std::string PathText(const Document& document, InstanceId id) {
  return PathText(PathNames(document, id));
}

std::string_view PathName(const Document& document, InstanceId id) {
  const Value name = document.Find(id, "Name");
  return name && IsString(name.type()) ? name.bytes() : document.class_name(id);
}

std::vector<std::string_view> PathNames(const Document& document, InstanceId id) {
  std::vector<std::string_view> names;
  for (; id != kNoInstance; id = document.tree.parent(id)) names.push_back(PathName(document, id));
  std::ranges::reverse(names);
  return names;
}

absl::StatusOr<std::string_view> ConsumePathStep(std::string_view& text, bool is_first,
                                                 std::string& buffer) {
  std::string_view rest = text;
  if (rest.starts_with('[')) {
    rest.remove_prefix(1);
    GD_ASSIGN_OR_RETURN(const std::string_view name, ConsumeQuoted(rest, buffer));
    if (!rest.starts_with(']')) return BadStepError(text);
    text = rest.substr(1);
    return name;
  }
  if (!is_first) {
    if (!rest.starts_with('.')) return BadStepError(text);
    rest.remove_prefix(1);
  }
  const size_t size = WordSize(rest);
  if (size == 0) return BadStepError(text);
  text = rest.substr(size);
  return rest.substr(0, size);
}

absl::StatusOr<std::vector<std::string>> ParsePath(std::string_view text) {
  std::vector<std::string> names;
  std::string buffer;
  std::string_view rest = text;
  do {
    const absl::StatusOr<std::string_view> name = ConsumePathStep(rest, names.empty(), buffer);
    if (!name.ok()) {
      return WithPrefix(name.status(),
                        Concat("`", Printable(text.substr(0, 200)), "` is not a path"));
    }
    names.emplace_back(*name);
  } while (!rest.empty());
  return names;
}

InstanceId FindInstance(const Document& document, std::span<const std::string> names) {
  InstanceId id = kNoInstance;
  for (const std::string& name : names) {
    const Tree::Siblings children = document.tree.children(id);
    const auto child = std::find_if(children.begin(), children.end(), [&](InstanceId other) {
      return PathName(document, other) == name;
    });
    if (child == children.end()) return kNoInstance;
    id = *child;
  }
  return id;
}

}  // namespace gd::inline golden
