#ifndef GOLDENDIFF_DIFF_REPORT_DESCRIBER_H_
#define GOLDENDIFF_DIFF_REPORT_DESCRIBER_H_

#include <cstdint>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "codec/model/value.h"
#include "diff/report/change_facts.h"
#include "diff/report/entry.h"
#include "diff/report/locator.h"
#include "diff/report/motion.h"
#include "diff/report/outline.h"
#include "diff/report/report.h"
#include "diff/script/diff.h"

namespace gd {

// Puts the items of a ChangeOutline into words, one at a time and in any order.
class Describer {
 public:
  Describer(const Diff& diff, const ReportOptions& options)
      : diff_(diff), options_(options), old_(*diff.old_view), new_(*diff.new_view) {}

  // Fails only if cancelled.
  absl::StatusOr<ReportEntry> Describe(std::span<const ChangeOutline::Row> item);

 private:
  using Changes = std::span<const uint32_t>;

  const Change& First(Changes changes) const { return diff_.changes[changes.front()]; }
  std::vector<InstanceId> Ids(Changes changes, InstanceId Change::* side) const;

  ReportEntry DescribeSubtrees(Changes changes);
  ReportEntry DescribeMotion(const SharedMotion& motion);
  Phrase MovePhrase(Changes changes, std::vector<EntryLine>& lines);
  Phrase RenamePhrase(Changes changes, std::vector<EntryLine>& lines);
  Phrase ReorderPhrase(Changes changes);
  absl::Status AppendSetLines(const ChangeOutline::Row& row, std::vector<EntryLine>& lines);
  void AppendExamples(Changes changes, absl::FunctionRef<Phrase(const Change&)> phrase_of,
                      std::vector<EntryLine>& lines);

  const Diff& diff_;
  const ReportOptions& options_;
  Locator old_, new_;
  ValueInspector values_;
  uint64_t described_count_ = 0;
};

}  // namespace gd

#endif  // GOLDENDIFF_DIFF_REPORT_DESCRIBER_H_
