// Finds renames that follow one rule, such as Tree1 to Oak1, Tree2 to Oak2 and BigTree to BigOak.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <tuple>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "base/text.h"
#include "diff/causes/cause.h"
#include "diff/causes/cause_search.h"
#include "diff/causes/finders.h"
#include "diff/script/diff.h"

namespace gd::inline diff {
namespace {

using Form = RenamePattern::Form;

constexpr size_t kLeastRenameCount = 3;

// Words are split by case, digits and punctuation: "Big|Tree|_|12".
bool IsBetweenWords(std::string_view name, size_t offset) {
  if (offset == 0 || offset == name.size()) return true;
  const auto is_letter = [](char c) { return absl::ascii_isalpha(c) || (c & 0x80) != 0; };
  const char before = name[offset - 1], after = name[offset];
  if (absl::ascii_isdigit(before)) return !absl::ascii_isdigit(after);
  if (!is_letter(before) || !is_letter(after)) return true;
  return !absl::ascii_isupper(before) && absl::ascii_isupper(after);
}

std::optional<RenamePattern> AffixOrCase(std::string_view old_name, std::string_view new_name) {
  if (absl::EqualsIgnoreCase(ToAbsl(old_name), ToAbsl(new_name))) {
    return RenamePattern{Form::kRecased};
  }
  if (new_name.ends_with(old_name)) {
    return RenamePattern{Form::kPrefixed, "",
                         new_name.substr(0, new_name.size() - old_name.size())};
  }
  if (!new_name.starts_with(old_name)) return std::nullopt;
  return RenamePattern{Form::kSuffixed, "", new_name.substr(old_name.size())};
}

// What is left of the names without the whole words that both start and end with.
std::optional<RenamePattern> ReplacedWords(std::string_view from, std::string_view to) {
  size_t head = std::ranges::mismatch(from, to).in1 - from.begin();
  while (!IsBetweenWords(from, head) || !IsBetweenWords(to, head)) --head;
  from.remove_prefix(head);
  to.remove_prefix(head);
  size_t tail =
      std::ranges::mismatch(from.rbegin(), from.rend(), to.rbegin(), to.rend()).in1 - from.rbegin();
  while (tail > 0 &&
         (!IsBetweenWords(from, from.size() - tail) || !IsBetweenWords(to, to.size() - tail))) {
    --tail;
  }
  from.remove_suffix(tail);
  to.remove_suffix(tail);
  if (from.empty()) return std::nullopt;
  return RenamePattern{Form::kReplaced, from, to};
}

std::optional<RenamePattern> Numbering(std::string_view, std::string_view new_name) {
  const size_t stem_size = new_name.find_last_not_of("0123456789") + 1;
  if (stem_size == new_name.size()) return std::nullopt;
  return RenamePattern{Form::kNumbered, "", new_name.substr(0, stem_size)};
}

}  // namespace

void FindRenamePatterns(CauseSearch& search) {
  const auto new_name = [&](uint32_t index) {
    return search.new_view().name(search[index].new_id);
  };
  for (const auto pattern_of : {AffixOrCase, ReplacedWords, Numbering}) {
    ChangeBins<std::tuple<Form, std::string_view, std::string_view>> by_pattern;
    for (const uint32_t index : search.Open(Operation::kRename)) {
      const std::string_view old_name = search.old_view().name(search[index].old_id);
      if (const std::optional<RenamePattern> pattern = pattern_of(old_name, new_name(index))) {
        by_pattern[{pattern->form, pattern->from, pattern->to}].push_back(index);
      }
    }
    for (auto& [key, changes] : by_pattern) {
      // Where all have one new name, that name says more than a rule.
      if (changes.size() < kLeastRenameCount ||
          std::ranges::count(changes, new_name(changes[0]), new_name) == std::ssize(changes)) {
        continue;
      }
      const auto& [form, from, to] = key;
      search.Claim(std::move(changes), CauseTopic::kMoved, RenamePattern{form, from, to});
    }
  }
}

}  // namespace gd::inline diff
