#ifndef GOLDENDIFF_DIFF_REPORT_ENTRIES_SUMMARY_H_
#define GOLDENDIFF_DIFF_REPORT_ENTRIES_SUMMARY_H_

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "diff/report/entries/report_options.h"
#include "diff/script/diff.h"

namespace gd::inline diff {

struct ChangeCounts {
  uint64_t added = 0, removed = 0, moved = 0, renamed = 0, reordered = 0;
  uint64_t scripts = 0, properties = 0;  // Sets of a Source, and all other sets.
  uint64_t hidden = 0;

  void Add(const Change& change);
  void Add(const Diff& diff);
  std::string Text() const;
};

// The counts under one service or other root.
struct RootCounts {
  std::string path;
  ChangeCounts counts;
};

// In the order of their first change. A model's only root is divided into its children.
std::vector<RootCounts> CountByRoot(const Diff& diff);

// Whether the new file still has the folder in which a merge marked its conflicts.
bool IsUnsettled(const Diff& diff);
// Whether a report for people gives the file a section.
bool IsWorthListing(const FileDiff& file);

// One line without its newline: "2 added, 1 property changed (3 differences hidden)". It also says
// if the file has unsettled conflicts, so that every format does.
std::string Summarize(const Diff& diff);

// "2 files changed, 1 added, 40 equal: 3 added, 5 properties changed"
std::string SummarizeFiles(std::span<const FileDiff> files);

// "a.rbxm", or "old.rbxm -> a.rbxm". Printable.
std::string FileTitle(const FileDiff& file);

// "added", "cannot be read: ...", or the summary of its changes. Printable.
std::string FileSummary(const FileDiff& file);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_REPORT_ENTRIES_SUMMARY_H_
