#include "diff/merge/merge.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/status.h"
#include "diff/merge/additions.h"
#include "diff/merge/carry.h"
#include "diff/merge/conflict_groups.h"
#include "diff/merge/conflicts_folder.h"
#include "diff/merge/coupled.h"
#include "diff/merge/csg_entries.h"
#include "diff/merge/doubt.h"
#include "diff/merge/duplicates.h"
#include "diff/merge/file_extras.h"
#include "diff/merge/joints.h"
#include "diff/merge/lost_twice.h"
#include "diff/merge/merge_state.h"
#include "diff/merge/moves.h"
#include "diff/merge/primary_parts.h"
#include "diff/merge/property_merger.h"
#include "diff/merge/removals.h"
#include "diff/merge/rojo_ids.h"
#include "diff/merge/script_paths.h"
#include "diff/merge/sibling_order.h"
#include "diff/merge/unknown_defaults.h"
#include "diff/merge/unsettled.h"
#include "diff/script/diff.h"
#include "golden/path/path.h"
#include "golden/schema/schema.h"

namespace gd::inline diff {
namespace {

// Both are in the order of Version: ours, theirs, base.
using ThreeDocuments = std::array<std::shared_ptr<const Document>, 3>;
using ThreeViews = std::array<std::shared_ptr<const View>, 3>;

absl::StatusOr<ThreeViews> ViewsOf(const ThreeDocuments& documents, const Execution& execution) {
  ThreeViews views;
  for (size_t i = 0; i < views.size(); ++i) {
    if (documents[i]->encoding == Encoding::kGolden) {
      return absl::InvalidArgumentError(
          "a golden leaves out what a file needs, so it cannot be merged. Merge the models, then "
          "run goldendiff update.");
    }
    GD_ASSIGN_OR_RETURN(views[i], View::Create(documents[i], {}, execution, views[0].get()));
  }
  return views;
}

absl::StatusOr<std::array<Diff, 2>> DiffsFromBase(const ThreeViews& views,
                                                  const Execution& execution) {
  const std::shared_ptr<const View>& base = views.back();
  const DiffOptions options{.execution = execution, .follows_ids_if_equal = true};
  std::array<Diff, 2> diffs;
  const unsigned workers = execution.WorkersFor(2, size_t{base->instance_count()} * 256);
  GD_RETURN_IF_ERROR(ParallelFor(2, workers, [&](size_t i, unsigned) -> absl::Status {
    GD_ASSIGN_OR_RETURN(diffs[i], DiffViews(base, views[i], options));
    GD_RETURN_IF_ERROR(PairScriptsByPath(diffs[i], execution));
    return PairCsgEntriesByContent(diffs[i], execution);
  }));
  GD_RETURN_IF_ERROR(PairWhatBothSidesLost(diffs, execution));
  return diffs;
}

// Properties and attributes by the id in base. An instance takes all of its own in one step.
using NamesByInstance = std::map<InstanceId, std::vector<std::string_view>>;

void TakeReferences(const MergeState& state, const NamesByInstance& references,
                    SavedProperties& saved) {
  for (const auto& [base_id, names] : references) {
    const Versions ids{base_id, state.ours.FromBase(base_id), state.theirs.FromBase(base_id)};
    if (ids.ours == kNoInstance || ids.theirs == kNoInstance) continue;
    saved.Take(ids, names);
  }
}

// Ours' removal cleared the references to what now comes back.
void RestoreReferences(MergeState& state, const std::vector<bool>& restored,
                       SavedProperties& saved) {
  NamesByInstance references;
  for (const auto& [name, source, target] : state.theirs.view().references()) {
    const InstanceId base_target = state.theirs.ToBase(target);
    if (base_target == kNoInstance || !restored[base_target]) continue;
    references[state.theirs.ToBase(source)].push_back(name);
  }
  for (auto& [base_id, names] : references) {
    std::erase_if(names, [&, id = base_id](auto name) { return state.ours.Edited(id, name); });
  }
  TakeReferences(state, references, saved);
}

// If theirs' removal won against a reference that ours set, or against the other end of its joint,
// the reference gets theirs' value.
void RevertReferences(MergeState& state, SavedProperties& saved) {
  NamesByInstance references;
  for (const Change& change : state.ours.diff().changes) {
    if (!change.new_value || change.new_value.type() != Type::kRef) continue;
    if (change.new_value.as<InstanceId>() == kNoInstance) continue;
    const View& ours = state.ours.view();
    const ClassSchema schema(ours.class_name(change.new_id));
    const auto is_lost_end = [&](const Reference& end) {
      return state.editor.is_removed(end.target) &&
             GroupOf(schema, end.name) == GroupOf(schema, change.property);
    };
    if (std::ranges::any_of(
            std::ranges::equal_range(ours.references(), change.new_id, {}, &Reference::source),
            is_lost_end)) {
      references[change.old_id].push_back(change.property);
    }
  }
  TakeReferences(state, references, saved);
}

absl::Status MergeProperties(MergeState& state, PropertyMerger& merger,
                             const Execution& execution) {
  const uint32_t count = state.theirs.view().instance_count();
  for (InstanceId id = 0; id < count; ++id) {
    if (id % 4096 == 0) GD_RETURN_IF_ERROR(execution.Report("merging", id, count));
    const InstanceId result = state.ResultOf(id), base_id = state.theirs.ToBase(id);
    if (result == kNoInstance) continue;
    if (result >= state.ours.view().instance_count()) {
      merger.saved().TakeAll(id);
    } else if (!state.IsFrozen(base_id)) {
      GD_RETURN_IF_ERROR(merger.Merge({base_id, result, id}));
    }
  }
  return absl::OkStatus();
}

// The order of these steps matters, as each header says.
absl::Status MergeInstances(MergeState& state, const MergeOptions& options,
                            std::vector<std::string>& warnings) {
  FreezeDoubtfulMatches(state);
  const std::vector<bool> restored = ReviewOursRemovals(state);
  PlaceAdditions(state, restored);
  PropertyMerger merger(state, options.execution);
  RestoreReferences(state, restored, merger.saved());
  GD_RETURN_IF_ERROR(MergeProperties(state, merger, options.execution));
  MergeMoves(state);
  MergeTheirsRemovals(state);
  RevertReferences(state, merger.saved());
  KeepPrimaryPartsInside(state);
  SettleDuplicates(state, warnings);
  FitJointsToParts(state);
  MergeSiblingOrder(state);
  RelinkRojoTargets(state);
  const bool keeps_encoding = options.encoding == Encoding::kNone;
  const Encoding encoding =
      keeps_encoding ? state.ours.view().document().encoding : options.encoding;
  if (encoding == Encoding::kBinary) FillUnknownDefaults(state);
  return absl::OkStatus();
}

// Turns the open conflicts into notes for the merge that will use the result as its base.
void RecordDisputes(MergeState& state) {
  const auto record = [&](InstanceId id, ConflictKind kind, std::string_view property) {
    if (id != kNoInstance) RecordDispute(state.editor, id, kind, property);
  };
  for (const LoggedConflict& entry : std::exchange(state.log.open(), {})) {
    for (const InstanceId id : entry.disputed) {
      record(state.ResultOf(Version::kBase, id), entry.dispute_kind, {});
    }
    if (!entry.disputed.empty()) continue;
    record(state.ResultOf(entry.version, entry.id), entry.conflict.kind,
           entry.disputed_property.empty() ? entry.conflict.property : entry.disputed_property);
  }
}

}  // namespace

std::vector<std::string_view> Conflict::path() const {
  if (instance == kNoInstance) return {};
  return PathNames(*document, instance);
}

absl::StatusOr<Merged> MergeDocuments(std::shared_ptr<const Document> base,
                                      std::shared_ptr<const Document> ours,
                                      std::shared_ptr<const Document> theirs,
                                      const MergeOptions& options) {
  const Execution& execution = options.execution;
  GD_ASSIGN_OR_RETURN(const MinorChanges minor, MinorChanges::Create(options));
  const Disputes disputes(*base);
  GD_ASSIGN_OR_RETURN(const ThreeViews views,
                      ViewsOf({std::move(ours), std::move(theirs), std::move(base)}, execution));
  GD_ASSIGN_OR_RETURN(ConflictLog log, ConflictLog::Create(options, views));
  GD_ASSIGN_OR_RETURN(auto diffs, DiffsFromBase(views, execution));
  std::array branches = {Branch(std::move(diffs[0]), minor, disputes),
                         Branch(std::move(diffs[1]), minor, disputes)};
  GD_RETURN_IF_ERROR(CarryAlongDrags(branches, minor, disputes, log, execution));

  MergeState state(std::move(branches[0]), std::move(branches[1]), std::move(log), minor, disputes);
  Merged merged;
  GD_RETURN_IF_ERROR(MergeInstances(state, options, merged.warnings));
  MergeFileExtras(state);
  GD_RETURN_IF_ERROR(state.log.CheckOptions(merged.warnings));

  if (options.makes_base) RecordDisputes(state);
  GroupConflicts(state.log.open());
  AddConflictsFolder(state);
  for (LoggedConflict& entry : state.log.open())
    merged.conflicts.push_back(std::move(entry.conflict));
  merged.resolved_count = state.log.resolved_count();

  RenewRepeatedUniqueIds(state.editor);
  GD_ASSIGN_OR_RETURN(Document document, std::move(state.editor).Finish());
  GD_ASSIGN_OR_RETURN(merged.document,
                      WithNeededCsgEntries(std::move(document), views.back()->shared_document()));
  if (merged.clean() && !options.makes_base && HoldsConflicts(merged.document)) {
    merged.warnings.emplace_back(kUnsettledMessage);
  }
  return merged;
}

}  // namespace gd::inline diff
