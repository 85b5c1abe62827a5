#include "diff/report/entries/summary.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_replace.h"
#include "base/hash_table.h"
#include "base/text.h"
#include "codec/model/value.h"
#include "diff/causes/change_facts.h"
#include "diff/merge/unsettled.h"
#include "diff/report/entries/entry.h"
#include "diff/report/entries/report_options.h"
#include "diff/report/entries/wording.h"
#include "diff/script/diff.h"
#include "golden/path/quoting.h"
#include "golden/schema/schema.h"
#include "golden/view/locator.h"
#include "golden/view/view.h"

namespace gd::inline diff {
namespace {

void AppendCount(std::string& text, uint64_t count, const std::string& phrase) {
  if (count > 0) Append(text, text.empty() ? "" : ", ", phrase);
}

// The instances that each start a row of the table, in order.
std::vector<InstanceId> RowStarts(const View& view) {
  std::vector<InstanceId> starts;
  for (const InstanceId root : view.tree().children(kNoInstance)) starts.push_back(root);
  if (starts.size() == 1 && !ClassSchema(view.class_name(0)).is_service()) {
    for (const InstanceId child : view.tree().children(0)) starts.push_back(child);
  }
  return starts;
}

bool HasUnsettledDiff(const FileDiff& file) { return file.diff && IsUnsettled(*file.diff); }

}  // namespace

void ChangeCounts::Add(const Change& change) {
  switch (change.operation) {
    case Operation::kAdd:
      ++added;
      break;
    case Operation::kRemove:
      ++removed;
      break;
    case Operation::kMove:
      ++moved;
      break;
    case Operation::kRename:
      ++renamed;
      break;
    case Operation::kReorder:
      ++reordered;
      break;
    case Operation::kSet:
      ++(change.property == kSourceProperty ? scripts : properties);
  }
}

void ChangeCounts::Add(const Diff& diff) {
  for (const Change& change : diff.changes) Add(change);
  hidden += diff.hidden_count;
}

std::string ChangeCounts::Text() const {
  std::string text;
  AppendCount(text, added, Grouped(added) + " added");
  AppendCount(text, removed, Grouped(removed) + " removed");
  AppendCount(text, moved, Grouped(moved) + " moved");
  AppendCount(text, renamed, Grouped(renamed) + " renamed");
  AppendCount(text, reordered, Grouped(reordered) + " reordered");
  AppendCount(text, scripts, Counted(scripts, "script") + " edited");
  AppendCount(text, properties, Counted(properties, "property", "properties") + " changed");
  if (text.empty()) text = "No changes";
  if (hidden > 0) Append(text, " (", Counted(hidden, "difference"), " hidden)");
  return text;
}

bool IsUnsettled(const Diff& diff) { return HoldsConflicts(diff.new_view->document()); }

bool IsWorthListing(const FileDiff& file) { return !file.equal() || HasUnsettledDiff(file); }

std::string Summarize(const Diff& diff) {
  ChangeCounts counts;
  counts.Add(diff);
  return IsUnsettled(diff) ? Concat(counts.Text(), ". ", kUnsettledMessage) : counts.Text();
}

std::vector<RootCounts> CountByRoot(const Diff& diff) {
  const std::vector<InstanceId> old_starts = RowStarts(*diff.old_view);
  const std::vector<InstanceId> new_starts = RowStarts(*diff.new_view);
  std::vector<RootCounts> rows;
  HashMap<std::string, size_t> row_of_path;
  const InstanceId* last_start = nullptr;
  size_t row = 0;
  ChangeCounts about_file;
  for (const Change& change : diff.changes) {
    if (change.is_about_file()) {
      about_file.Add(change);
      continue;
    }
    const auto& starts = change.operation == Operation::kRemove ? old_starts : new_starts;
    const InstanceId* const start = &std::ranges::upper_bound(starts, IdOf(change))[-1];
    if (start != last_start) {
      const std::string path = Locator(ViewOf(diff, change)).Path(*start);
      row = row_of_path.try_emplace(path, rows.size()).first->second;
      if (row == rows.size()) rows.push_back({path, {}});
      last_start = start;
    }
    rows[row].counts.Add(change);
  }
  if (about_file.properties > 0) rows.push_back({std::string(kFileSubject), about_file});
  return rows;
}

std::string SummarizeFiles(std::span<const FileDiff> files) {
  using State = FileDiff::State;
  ChangeCounts counts;
  for (const FileDiff& file : files) {
    if (file.state == State::kCompared && file.diff != nullptr) counts.Add(*file.diff);
  }
  const auto count_of = [&](State state) {
    return static_cast<uint64_t>(std::ranges::count(files, state, &FileDiff::state));
  };
  const auto equal_count = static_cast<uint64_t>(std::ranges::count_if(files, &FileDiff::equal));
  const uint64_t changed_count = count_of(State::kCompared) - equal_count;
  std::string text;
  const auto append = [&](uint64_t count, std::string_view state) {
    AppendCount(text, count, Concat(Counted(count, "file"), " ", state));
  };
  append(changed_count, "changed");
  append(count_of(State::kAdded), "added");
  append(count_of(State::kRemoved), "removed");
  append(count_of(State::kUnreadable), "unreadable");
  append(equal_count, "equal");
  append(std::ranges::count_if(files, HasUnsettledDiff), "with unsettled merge conflicts");
  if (text.empty()) return "No changes";
  if (std::ranges::any_of(files, [](const FileDiff& file) {
        return file.state == State::kCompared && file.diff != nullptr && !file.diff->equal();
      })) {
    return Concat(text, ": ", counts.Text());
  }
  if (counts.hidden > 0) Append(text, " (", Counted(counts.hidden, "difference"), " hidden)");
  return text;
}

std::string FileTitle(const FileDiff& file) {
  return Printable(file.old_name.empty() ? file.name : Concat(file.old_name, " -> ", file.name));
}

std::string FileSummary(const FileDiff& file) {
  switch (file.state) {
    case FileDiff::State::kAdded:
      return HasUnsettledDiff(file) ? Concat("file added. ", kUnsettledMessage) : "file added";
    case FileDiff::State::kRemoved:
      return "file removed";
    case FileDiff::State::kUnreadable:
      return "cannot be read: " + Printable(absl::StrReplaceAll(file.error, {{"\n", " "}}));
    case FileDiff::State::kCompared:
      break;
  }
  return file.diff == nullptr || (file.diff->equal() && !HasUnsettledDiff(file))
             ? "file renamed"
             : Summarize(*file.diff);
}

}  // namespace gd::inline diff
