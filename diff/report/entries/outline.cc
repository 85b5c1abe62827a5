#include "diff/report/entries/outline.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <utility>
#include <variant>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "base/status.h"
#include "codec/model/value.h"
#include "diff/causes/cause.h"
#include "diff/causes/causes.h"
#include "diff/causes/source_edits.h"
#include "diff/report/entries/describer.h"
#include "diff/report/entries/entry.h"
#include "diff/report/entries/folding.h"
#include "diff/report/entries/report_options.h"
#include "diff/report/entries/subjects.h"
#include "diff/script/diff.h"

namespace gd::inline diff {
namespace {

// A blank line, the sizes of the files, the summary, and the remark that entries were folded.
constexpr size_t kFooterLineCount = 4;
constexpr size_t kEntriesPerReport = 1024;

absl::Status ReportProgress(const ReportOptions& options, size_t done, size_t total) {
  if (done % kEntriesPerReport != 0) return absl::OkStatus();
  return options.execution.Report("reporting", done, total);
}

absl::Status VisitEachInstance(const Diff& diff, const ReportOptions& options,
                               absl::FunctionRef<void(ReportEntry)> visit) {
  const SourceEdits none;
  Describer describer(diff, none, options);
  Cause cause{};
  for (uint32_t index = 0; index < diff.changes.size(); ++index) {
    GD_RETURN_IF_ERROR(ReportProgress(options, index, diff.changes.size()));
    cause.changes.push_back(index);
    const auto ids_of = [&](uint32_t i) {
      return std::pair(describer[i].old_id, describer[i].new_id);
    };
    if (index + 1 < diff.changes.size() && ids_of(index + 1) == ids_of(index)) continue;
    GD_ASSIGN_OR_RETURN(ReportEntry entry, DescribeCause(describer, cause));
    visit(std::move(entry));
    cause.changes.clear();
  }
  return absl::OkStatus();
}

// How much a reader would miss an entry, for each instance in it.
double WorthOf(const Cause& cause, const ReportEntry& entry) {
  const auto* motion = std::get_if<SharedMotion>(&cause.facts);
  const bool is_plain =
      motion != nullptr ? motion->scale == 1 : std::holds_alternative<AlikeEdits>(cause.facts);
  if (cause.topic == CauseTopic::kSaving) return 0.1;
  // Notes describe packed data, such as terrain, of which the property's name says nothing.
  if (std::ranges::count(entry.lines, EntryLine::Kind::kNote, &EntryLine::kind) > 0) return 20;
  if (cause.topic == CauseTopic::kPlacement) return is_plain ? 0.4 : 1;
  if (!is_plain) return 3;
  return cause.topic == CauseTopic::kMoved || cause.topic == CauseTopic::kProperties ? 1.5 : 1;
}

FoldItem FoldItemOf(const Describer& describer, const Cause& cause, const ReportEntry& entry,
                    uint32_t number) {
  FoldItem item{{number},          static_cast<uint32_t>(cause.topic), nullptr, kNoInstance, 0,
                LineCountOf(entry)};
  const std::vector<InstanceId> ids = MainInstancesOf(describer, cause);
  if (ids.empty() || cause.topic == CauseTopic::kDrift) return item;
  const bool is_old = cause.topic == CauseTopic::kRemoved;
  item.tree = &(is_old ? describer.old_side : describer.new_side).view().tree();
  item.area = AncestorOfAll(*item.tree, ids);
  uint64_t size = ids.size();
  for (const uint32_t index : cause.changes) size += describer[index].descendant_count;
  if (const auto* motion = std::get_if<SharedMotion>(&cause.facts)) size = motion->part_count;
  item.weight = WorthOf(cause, entry) * std::sqrt(static_cast<double>(size));
  return item;
}

// Puts as many of the entry's lines after its action as fit.
ReportEntry OnOneLine(ReportEntry entry) {
  constexpr size_t kActionSize = 140;  // No line is started after this many bytes.
  size_t count = 0;
  for (; count < entry.lines.size() && entry.action.Text().size() < kActionSize; ++count) {
    const bool opens_notes = count > 0 && entry.lines[count].kind == EntryLine::Kind::kNote &&
                             entry.lines[count - 1].kind != EntryLine::Kind::kNote;
    entry.action.Then(opens_notes ? ": " : "; ").Add(entry.lines[count].phrase);
  }
  entry.is_folded = count < entry.lines.size();
  if (entry.is_folded) entry.action.Add("; and more", PieceRole::kRemark);
  entry.lines.clear();
  return entry;
}

}  // namespace

absl::Status VisitEntries(const Diff& diff, const ReportOptions& options, size_t notice_count,
                          absl::FunctionRef<void(ReportEntry)> visit) {
  if (options.verbose) return VisitEachInstance(diff, options, visit);
  GD_ASSIGN_OR_RETURN(const Explanation explanation, Explain(diff, options.execution));
  const std::vector<Cause>& causes = explanation.causes;
  Describer describer(diff, explanation.sources, options);
  std::vector<ReportEntry> entries;
  std::vector<FoldItem> items;
  for (uint32_t number = 0; number < causes.size(); ++number) {
    GD_RETURN_IF_ERROR(ReportProgress(options, number, causes.size()));
    GD_ASSIGN_OR_RETURN(entries.emplace_back(), DescribeCause(describer, causes[number]));
    items.push_back(FoldItemOf(describer, causes[number], entries.back(), number));
  }

  for (const FoldItem& item :
       FoldToFit(std::move(items), kReportLineBudget - kFooterLineCount - notice_count)) {
    if (!item.is_folded) {
      visit(std::move(entries[item.entries.front()]));
      continue;
    }
    ReportEntry& first = entries[item.entries.front()];
    if (item.entries.size() == 1 && !first.lines.empty() && !WrapsSubject(first) &&
        first.lines.front().kind == EntryLine::Kind::kProperty) {
      visit(OnOneLine(std::move(first)));
      continue;
    }
    std::vector<const Cause*> members;
    members.reserve(item.entries.size());
    for (const uint32_t number : item.entries) members.push_back(&causes[number]);
    ReportEntry area = DescribeArea(describer, members);
    area.is_folded = area.titles_sections = true;
    for (const uint32_t number : item.entries) {
      std::ranges::move(entries[number].sections, std::back_inserter(area.sections));
    }
    visit(std::move(area));
  }
  return absl::OkStatus();
}

}  // namespace gd::inline diff
