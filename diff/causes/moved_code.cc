// Finds blocks of lines that one script lost and that it or another script gained. A block starts
// at a line that was both removed and added, and grows for as long as the two places agree, passing
// over small edits. Indentation does not count.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <numeric>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "base/execution.h"
#include "base/hash_table.h"
#include "codec/model/value.h"
#include "diff/causes/cause.h"
#include "diff/causes/cause_search.h"
#include "diff/causes/change_facts.h"
#include "diff/causes/finders.h"
#include "diff/causes/source_edits.h"
#include "diff/script/diff.h"
#include "diff/sequence/interner.h"
#include "diff/sequence/lines.h"
#include "diff/sequence/myers.h"

namespace gd::inline diff {
namespace {

// A shorter line, such as `end`, is no evidence of a move, and a line diff may have paired it with
// any other.
constexpr size_t kLeastTellingSize = 8;
constexpr uint32_t kLeastTellingCount = 5;  // Of the equal lines in a block.
constexpr uint32_t kMaxGap = 4;             // Edited lines in a row, within a block.
constexpr size_t kMaxOriginCount = 4;       // Places tried for a line that was removed many times.
constexpr uint32_t kWholeScript = ~uint32_t{0};

// The old or new text of a script.
struct CodeSide {
  InstanceId script;
  uint32_t source;  // Its place among the edited sources, or kWholeScript if added or removed.
  std::vector<Token> tokens;
  std::vector<bool> is_telling;
  std::vector<bool> is_free;  // Whether a block may take the line.
  std::vector<Token>
      unedited;  // The telling lines that an edited script has in both files, sorted.

  bool IsFree(uint32_t line) const { return line < is_free.size() && is_free[line]; }
};

class BlockFinder {
 public:
  explicit BlockFinder(const Execution& execution) : execution_(execution) {}

  void AddEdited(const Change& change, const SourceEdit& edit, uint32_t source) {
    CodeSide before = SideOf(change.old_id, source, edit.lines.old_lines);
    CodeSide after = SideOf(change.new_id, source, edit.lines.new_lines);
    KeepUnedited(edit.lines.edits, before, after);
    // A line that was only indented stayed where it was.
    if (std::min(RemovedCount(edit.lines.edits), AddedCount(edit.lines.edits)) > 0 &&
        TrimmingJoinsLines(edit.lines)) {
      KeepUnedited(Compare(before.tokens, after.tokens), before, after);
    }
    std::ranges::sort(before.unedited);
    after.unedited = before.unedited;
    old_sides_.push_back(std::move(before));
    new_sides_.push_back(std::move(after));
  }

  void AddWhole(InstanceId script, std::string_view text, bool is_added) {
    (is_added ? new_sides_ : old_sides_).push_back(SideOf(script, kWholeScript, Lines(text)));
  }

  // Calls `found` with each block, and the CodeSide::source of its two ends.
  void Run(absl::FunctionRef<void(CodeBlock, uint32_t, uint32_t)> found) {
    HashMap<Token, std::vector<std::pair<CodeSide*, uint32_t>>> origins;
    for (CodeSide& side : old_sides_) {
      for (uint32_t x = 0; x < side.tokens.size(); ++x) {
        if (!side.is_free[x] || !side.is_telling[x]) continue;
        auto& places = origins[side.tokens[x]];
        if (places.size() < kMaxOriginCount) places.emplace_back(&side, x);
      }
    }
    for (CodeSide& to : new_sides_) {
      for (uint32_t y = 0; y < to.tokens.size(); ++y) {
        const auto entry = to.is_free[y] ? origins.find(to.tokens[y]) : origins.end();
        if (entry == origins.end()) continue;
        Growth best;
        for (const auto& [from, x] : entry->second) {
          if (from->source == kWholeScript && to.source == kWholeScript) continue;
          const Growth growth = Grow(*from, x, to, y);
          if (growth.telling_count >= kLeastTellingCount && AreCopies(*from, to)) continue;
          if (growth.telling_count > best.telling_count) best = growth;
        }
        if (best.telling_count >= kLeastTellingCount) {
          found(Take(*best.from, to, best.range), best.from->source, to.source);
        }
      }
    }
  }

 private:
  struct Growth {
    CodeSide* from = nullptr;
    Edit range;
    uint32_t telling_count = 0;
  };

  CodeSide SideOf(InstanceId script, uint32_t source, const Lines& lines) {
    CodeSide side{script, source};
    for (uint32_t number = 0; number < lines.size(); ++number) {
      const std::string_view line = TrimmedLine(lines[number]);
      side.tokens.push_back(interner_.Intern(line));
      side.is_telling.push_back(line.size() >= kLeastTellingSize);
    }
    side.is_free.assign(lines.size(), true);
    return side;
  }

  // If cancelled, all lines count as edited, and the search stops after this finder.
  EditScript Compare(std::span<const Token> before, std::span<const Token> after) const {
    const Edit all{0, static_cast<uint32_t>(before.size()), 0, static_cast<uint32_t>(after.size())};
    return ShortestEditScript(before, after, execution_).value_or(EditScript{all});
  }

  static void KeepUnedited(const EditScript& edits, CodeSide& before, CodeSide& after) {
    uint32_t x = 0, y = 0;
    const auto keep_until = [&](size_t old_end) {
      for (; x < old_end; ++x, ++y) {
        if (!before.is_telling[x]) continue;
        before.is_free[x] = after.is_free[y] = false;
        before.unedited.push_back(before.tokens[x]);
      }
    };
    for (const Edit& edit : edits) {
      keep_until(edit.old_begin);
      x = edit.old_end;
      y = edit.new_end;
    }
    keep_until(before.tokens.size());
  }

  // An added copy of a script's old text has the lines that the script then lost, though they did
  // not move. So has a removed copy of its new text the lines that it gained.
  bool AreCopies(const CodeSide& from, const CodeSide& to) {
    if (from.source != kWholeScript && to.source != kWholeScript) return false;
    const auto [entry, is_new] = are_copies_.try_emplace({&from, &to});
    if (is_new) {
      const CodeSide& whole = from.source == kWholeScript ? from : to;
      const CodeSide& edited = from.source == kWholeScript ? to : from;
      const auto is_unedited = [&](Token token) {
        return std::ranges::binary_search(edited.unedited, token);
      };
      entry->second = 2 * std::ranges::count_if(whole.tokens, is_unedited) >
                      std::count(whole.is_telling.begin(), whole.is_telling.end(), true);
    }
    return entry->second;
  }

  // Moves past an edit to the nearest telling line on which both sides agree again.
  static bool SkipGap(const CodeSide& from, uint32_t& x, const CodeSide& to, uint32_t& y) {
    uint32_t old_room = 0, new_room = 0;
    while (old_room <= kMaxGap && from.IsFree(x + old_room)) ++old_room;
    while (new_room <= kMaxGap && to.IsFree(y + new_room)) ++new_room;
    for (uint32_t sum = 1; sum <= 2 * kMaxGap; ++sum) {
      for (uint32_t dx = 0; dx <= sum && dx < old_room; ++dx) {
        const uint32_t dy = sum - dx;
        if (dy < new_room && from.is_telling[x + dx] && from.tokens[x + dx] == to.tokens[y + dy]) {
          x += dx;
          y += dy;
          return true;
        }
      }
    }
    return false;
  }

  static Growth Grow(CodeSide& from, uint32_t x, const CodeSide& to, uint32_t y) {
    Growth growth{&from, {x, x, y, y}};
    while (from.IsFree(x) && to.IsFree(y) &&
           (from.tokens[x] == to.tokens[y] || SkipGap(from, x, to, y))) {
      growth.telling_count += from.is_telling[x] ? 1 : 0;
      growth.range.old_end = ++x;
      growth.range.new_end = ++y;
    }
    return growth;
  }

  CodeBlock Take(CodeSide& from, CodeSide& to, const Edit& range) const {
    std::fill_n(from.is_free.begin() + range.old_begin, range.removed_count(), false);
    std::fill_n(to.is_free.begin() + range.new_begin, range.added_count(), false);
    return {from.script, to.script, range,
            Compare(std::span(from.tokens).subspan(range.old_begin, range.removed_count()),
                    std::span(to.tokens).subspan(range.new_begin, range.added_count()))};
  }

  const Execution& execution_;
  Interner interner_{1024};
  std::vector<CodeSide> old_sides_, new_sides_;
  HashMap<std::pair<const CodeSide*, const CodeSide*>, bool> are_copies_;
};

}  // namespace

void FindMovedCode(CauseSearch& search) {
  std::vector<const SourceEdit*> sources = search.OpenSourceEdits();
  std::erase_if(sources, [](const SourceEdit* source) {
    return std::max(RemovedCount(source->lines.edits), AddedCount(source->lines.edits)) <
           kLeastTellingCount;
  });
  if (sources.empty()) return;
  BlockFinder finder(search.execution());
  for (uint32_t source = 0; source < sources.size(); ++source) {
    finder.AddEdited(search[sources[source]->changes[0]], *sources[source], source);
  }
  HashSet<std::pair<std::string_view, bool>> seen;
  for (const Change& change : search.diff().changes) {
    if (!AddsOrRemoves(change)) continue;
    const bool is_added = change.operation == Operation::kAdd;
    for (const auto& [script, text] : ScriptsOf(search.diff(), change)) {
      if (seen.emplace(text, is_added).second) finder.AddWhole(script, text, is_added);
    }
  }

  // Scripts that trade blocks share a cause, which the first of them stands for.
  std::vector<uint32_t> firsts(sources.size());
  std::iota(firsts.begin(), firsts.end(), 0);
  const auto first_of = [&](uint32_t source) {
    while (firsts[source] != source) source = firsts[source] = firsts[firsts[source]];
    return source;
  };
  std::vector<std::pair<CodeBlock, uint32_t>> blocks;
  finder.Run([&](CodeBlock block, uint32_t from, uint32_t to) {
    blocks.emplace_back(std::move(block), std::min(from, to));
    if (std::max(from, to) == kWholeScript) return;
    const uint32_t a = first_of(from), b = first_of(to);
    firsts[std::max(a, b)] = std::min(a, b);
  });
  std::vector<MovedCode> facts(sources.size());
  for (auto& [block, source] : blocks) facts[first_of(source)].blocks.push_back(std::move(block));
  ChangeBins<uint32_t> by_first;
  for (uint32_t source = 0; source < sources.size(); ++source) {
    if (facts[first_of(source)].blocks.empty()) continue;
    std::ranges::copy(sources[source]->changes, std::back_inserter(by_first[first_of(source)]));
  }
  for (auto& [first, changes] : by_first) {
    search.Claim(std::move(changes), CauseTopic::kCode, std::move(facts[first]));
  }
}

}  // namespace gd::inline diff
