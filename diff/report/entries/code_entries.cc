// Words for the causes that span scripts. Each shows what the scripts share once, and then the
// hunks that are left of each script.

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "base/hash_table.h"
#include "base/status.h"
#include "base/text.h"
#include "codec/model/value.h"
#include "diff/causes/cause.h"
#include "diff/causes/change_facts.h"
#include "diff/causes/source_edits.h"
#include "diff/report/entries/describer.h"
#include "diff/report/entries/entry.h"
#include "diff/report/entries/hunk_lines.h"
#include "diff/report/entries/subjects.h"
#include "diff/report/entries/wording.h"
#include "diff/script/diff.h"
#include "diff/sequence/lines.h"
#include "diff/sequence/myers.h"
#include "golden/view/locator.h"
#include "golden/view/view.h"

namespace gd::inline diff {
namespace {

// The distinct edits among the changes, each with the first change that makes it.
std::vector<const SourceEdit*> SourceEditsAmong(const Describer& describer, ChangeIndexes changes) {
  std::vector<const SourceEdit*> edits;
  for (const uint32_t index : changes) {
    const SourceEdit* const edit = describer.sources.Find(index);
    if (edit != nullptr && edit->changes.front() == index) edits.push_back(edit);
  }
  return edits;
}

absl::Status AppendSection(Describer& describer, Phrase subject, Phrase heading,
                           const LineDiff& lines, const HunkScope& scope, ReportEntry& entry) {
  HunkSection section{std::move(subject), std::move(heading)};
  GD_RETURN_IF_ERROR(AppendHunks(lines, scope, describer.options, section.lines));
  if (!section.lines.empty()) entry.sections.push_back(std::move(section));
  return absl::OkStatus();
}

// Leaves out the edits that are repeated, or else all the others.
HunkScope ScopeOfRepeats(const SourceEdit& source, const RepeatedEdit& facts, bool shows_repeats) {
  HunkScope scope;
  for (const Edit& edit : source.lines.edits) {
    if (std::ranges::binary_search(facts.edit_hashes, source.HashOf(edit)) != shows_repeats) {
      scope.omitted.push_back(edit);
    }
  }
  return scope;
}

// The lines of each script that blocks came from or went to.
class BlockTexts {
 public:
  explicit BlockTexts(const View& view) : view_(view) {}

  std::string Range(InstanceId script, uint32_t begin, uint32_t end) {
    const auto [entry, is_new] = lines_.try_emplace(script);
    if (is_new) entry->second = Lines(SourceOf(view_, script));
    return WithUnixLineEndings(entry->second.Range(begin, end));
  }

 private:
  const View& view_;
  HashMap<InstanceId, Lines> lines_;
};

Phrase RoutePhrase(Describer& describer, const CodeBlock& block) {
  const Phrase to = PlacePhrase(describer.new_side, block.new_script);
  const Phrase from = PlacePhrase(describer.old_side, block.old_script);
  const InstanceId from_now = describer.diff.matching.old_to_new[block.old_script];
  if (from_now == block.new_script) return Phrase("within ").Add(to);
  return Phrase("from ").Add(from).Add(" to ").Add(to);
}

// By the scripts' names, if those tell them apart.
Phrase ShortRoutePhrase(Describer& describer, const CodeBlock& block) {
  if (describer.diff.matching.old_to_new[block.old_script] == block.new_script) {
    return Phrase("within it");
  }
  const std::string_view from = describer.old_side.view().name(block.old_script);
  const std::string_view to = describer.new_side.view().name(block.new_script);
  return from == to ? RoutePhrase(describer, block)
                    : Phrase(Concat("from ", NameText(from), " to ", NameText(to)));
}

absl::Status AppendBlockSections(Describer& describer, const MovedCode& facts, ReportEntry& entry) {
  BlockTexts old_texts(describer.old_side.view()), new_texts(describer.new_side.view());
  for (const CodeBlock& block : facts.blocks) {
    const Edit& range = block.range;
    HunkSection section{
        Phrase(Counted(range.added_count(), "line") + " moved ").Add(RoutePhrase(describer, block)),
        Phrase(Concat("from line ", range.old_begin + 1, " to line ", range.new_begin + 1,
                      block.edits.empty() ? "" : ", edited"))};
    const std::string old_text = old_texts.Range(block.old_script, range.old_begin, range.old_end);
    const std::string new_text = new_texts.Range(block.new_script, range.new_begin, range.new_end);
    GD_RETURN_IF_ERROR(AppendHunks({Lines(old_text), Lines(new_text), block.edits},
                                   {.old_offset = range.old_begin, .new_offset = range.new_begin},
                                   describer.options, section.lines));
    entry.sections.push_back(std::move(section));
  }
  return absl::OkStatus();
}

}  // namespace

Phrase TotalLinesPhrase(const Describer& describer, ChangeIndexes changes) {
  uint64_t added_count = 0, removed_count = 0;
  for (const SourceEdit* edit : SourceEditsAmong(describer, changes)) {
    added_count += AddedCount(edit->lines.edits) * edit->changes.size();
    removed_count += RemovedCount(edit->lines.edits) * edit->changes.size();
  }
  return LineCountsPhrase(added_count, removed_count);
}

EntryOr Describe(Describer& describer, ChangeIndexes changes, const MovedCode& facts) {
  ReportEntry entry{.subject = describer.Subject(changes), .titles_sections = true};
  uint64_t line_count = 0;
  Tally<std::pair<InstanceId, InstanceId>> routes;
  HashMap<InstanceId, std::vector<Edit>> departures, destinations;
  for (const CodeBlock& block : facts.blocks) {
    const Edit& range = block.range;
    line_count += range.added_count();
    routes.Add({block.old_script, block.new_script}, 0);
    departures[block.old_script].push_back({range.old_begin, range.old_end, 0, 0});
    destinations[block.new_script].push_back({0, 0, range.new_begin, range.new_end});
  }
  entry.action.Add("Source: ").Add(TotalLinesPhrase(describer, changes));
  entry.action.Add(Concat("; ", Counted(line_count, "line"), " moved "))
      .Add(routes.size() > 1 ? Phrase(Concat("in ", Counted(facts.blocks.size(), "block")))
                             : ShortRoutePhrase(describer, facts.blocks.front()));
  if (!describer.options.hunks) return entry;

  GD_RETURN_IF_ERROR(AppendBlockSections(describer, facts, entry));
  for (const SourceEdit* edit : SourceEditsAmong(describer, changes)) {
    const Change& change = describer[edit->changes.front()];
    HunkScope scope{std::move(departures[change.old_id])};
    std::ranges::copy(destinations[change.new_id], std::back_inserter(scope.omitted));
    GD_RETURN_IF_ERROR(AppendSection(describer, describer.Subject(edit->changes),
                                     Phrase("apart from the moved lines"), edit->lines, scope,
                                     entry));
  }
  return entry;
}

EntryOr Describe(Describer& describer, ChangeIndexes changes, const RepeatedEdit& facts) {
  ReportEntry entry{
      .subject = SubjectPhrase(describer.new_side, describer.Ids(changes, &Change::new_id), false)};
  const std::vector<const SourceEdit*> edits = SourceEditsAmong(describer, changes);
  const SourceEdit& first = *edits.front();
  const std::vector<Edit> repeated = ScopeOfRepeats(first, facts, false).omitted;
  entry.action.Add("Source: the same edit in each, ")
      .Add(LineCountsPhrase(AddedCount(repeated), RemovedCount(repeated)));
  GD_RETURN_IF_ERROR(AppendSection(describer, entry.subject, Phrase("the same edit in each"),
                                   first.lines, ScopeOfRepeats(first, facts, true), entry));
  uint64_t other_count = 0;
  for (const SourceEdit* edit : edits) {
    const HunkScope scope = ScopeOfRepeats(*edit, facts, false);
    if (scope.omitted.size() == edit->lines.edits.size()) continue;
    other_count += edit->changes.size();
    GD_RETURN_IF_ERROR(AppendSection(describer, describer.Subject(edit->changes),
                                     Phrase("its other edits"), edit->lines, scope, entry));
  }
  if (other_count > 0) {
    entry.action.Add(Concat("; other edits in ", Grouped(other_count), " of them"));
    entry.titles_sections = true;
  }
  return entry;
}

EntryOr Describe(Describer& describer, ChangeIndexes changes, const Reindentation&) {
  uint64_t count = 0;
  for (const SourceEdit* edit : SourceEditsAmong(describer, changes)) {
    count += AddedCount(edit->lines.edits) * edit->changes.size();
  }
  return ReportEntry{
      .subject = describer.Subject(changes),
      .action = Phrase(Concat("Source: only re-indented, ", Counted(count, "line")))};
}

}  // namespace gd::inline diff
