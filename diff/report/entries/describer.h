#ifndef GOLDENDIFF_DIFF_REPORT_ENTRIES_DESCRIBER_H_
#define GOLDENDIFF_DIFF_REPORT_ENTRIES_DESCRIBER_H_

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "codec/model/value.h"
#include "diff/blob/blob_diff.h"
#include "diff/causes/cause.h"
#include "diff/causes/change_facts.h"
#include "diff/causes/source_edits.h"
#include "diff/report/entries/entry.h"
#include "diff/report/entries/report_options.h"
#include "diff/script/diff.h"
#include "golden/view/locator.h"

// Puts causes into words. There is one overload of Describe for each kind of facts.
//
//   Describer describer(diff, explanation.sources, options);
//   GD_ASSIGN_OR_RETURN(const ReportEntry entry, DescribeCause(describer, explanation.causes[0]));
namespace gd::inline diff {

using ChangeIndexes = std::span<const uint32_t>;  // Into Diff::changes, in order. Never empty.
using EntryOr = absl::StatusOr<ReportEntry>;      // Describing fails only if cancelled.

// What all descriptions of one diff share.
struct Describer {
  Describer(const Diff& diff, const SourceEdits& sources, const ReportOptions& options)
      : diff(diff),
        sources(sources),
        options(options),
        old_side(*diff.old_view),
        new_side(*diff.new_view),
        blobs(diff) {}

  const Change& operator[](uint32_t index) const { return diff.changes[index]; }
  // The instances that the changes are about, on one side. One with many changes is there once.
  std::vector<InstanceId> Ids(ChangeIndexes changes, InstanceId Change::* side) const;
  std::vector<uint32_t> WithOperation(ChangeIndexes changes, Operation operation) const;
  // Names the new instances: a few by their paths, and many by their count.
  Phrase Subject(ChangeIndexes changes);
  // "Anchored, Color, Size", each once, or the first of many.
  std::string PropertyList(ChangeIndexes changes) const;

  const Diff& diff;
  const SourceEdits& sources;
  const ReportOptions& options;
  Locator old_side, new_side;
  ValueInspector values;
  BlobDiffer blobs;
};

EntryOr DescribeCause(Describer& describer, const Cause& cause);

// In edit_entries.cc.
EntryOr Describe(Describer& describer, ChangeIndexes changes, const AlikeEdits& facts);
EntryOr Describe(Describer& describer, ChangeIndexes changes, const OneSidedProperty& facts);
EntryOr Describe(Describer& describer, ChangeIndexes changes, const LineEndingChange& facts);
EntryOr Describe(Describer& describer, ChangeIndexes changes, const SaveChurn& facts);
EntryOr Describe(Describer& describer, ChangeIndexes changes, const UnionDataStore& facts);
EntryOr Describe(Describer& describer, ChangeIndexes changes, const SaveDrift& facts);
// "Anchored -> true, Color, Size", with the new value where there is only one and it is short.
Phrase SetsPhrase(Describer& describer, ChangeIndexes sets);

// In structure_entries.cc. The changes of the last three all have one operation.
EntryOr Describe(Describer& describer, ChangeIndexes changes, const WholeFile& facts);
EntryOr Describe(Describer& describer, ChangeIndexes changes, const Regrouping& facts);
EntryOr Describe(Describer& describer, ChangeIndexes changes, const RenamePattern& facts);
ReportEntry DescribeAddedOrRemoved(Describer& describer, ChangeIndexes changes);
Phrase MovePhrase(Describer& describer, ChangeIndexes changes);
Phrase RenamePhrase(Describer& describer, ChangeIndexes changes);

// In code_entries.cc.
EntryOr Describe(Describer& describer, ChangeIndexes changes, const MovedCode& facts);
EntryOr Describe(Describer& describer, ChangeIndexes changes, const RepeatedEdit& facts);
EntryOr Describe(Describer& describer, ChangeIndexes changes, const Reindentation& facts);
// "3 lines added, 1 removed", over the scripts that any of the changes edit.
Phrase TotalLinesPhrase(const Describer& describer, ChangeIndexes changes);

// In motion_entries.cc.
EntryOr Describe(Describer& describer, ChangeIndexes changes, const SharedMotion& facts);
EntryOr Describe(Describer& describer, ChangeIndexes changes, const PosedRig& facts);
EntryOr Describe(Describer& describer, ChangeIndexes changes, const EditedAnimation& facts);

// In area_entries.cc. One line for causes with one topic, when there is no room for each.
ReportEntry DescribeArea(Describer& describer, std::span<const Cause* const> causes);
// The instances that a reader takes the cause to be about. They are old ones for a removal.
std::vector<InstanceId> MainInstancesOf(const Describer& describer, const Cause& cause);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_REPORT_ENTRIES_DESCRIBER_H_
