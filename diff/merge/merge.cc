#include "diff/merge/merge.h"

#include <array>
#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "base/hash_table.h"
#include "base/status.h"
#include "diff/merge/additions.h"
#include "diff/merge/doubt.h"
#include "diff/merge/file_extras.h"
#include "diff/merge/merge_state.h"
#include "diff/merge/property_merger.h"
#include "diff/merge/structure.h"
#include "diff/script/diff.h"

namespace gd {
namespace {

using Documents = std::array<std::shared_ptr<const Document>, 3>;

// Ours and theirs, for documents in the order base, ours, theirs.
absl::StatusOr<std::vector<Branch>> MakeBranches(const Documents& documents,
                                                 const Execution& execution) {
  std::array<std::shared_ptr<const View>, 3> views;
  for (size_t i = 0; i < views.size(); ++i) {
    if (documents[i]->encoding == Encoding::kGolden) {
      return absl::InvalidArgumentError(
          "a golden leaves out what a file needs, so it cannot be merged. Merge the models, then "
          "run goldendiff update.");
    }
    GD_ASSIGN_OR_RETURN(views[i], View::Create(documents[i], {}, execution));
  }
  std::array<Diff, 2> diffs;
  const unsigned workers = execution.WorkersFor(2, size_t{documents[0]->instance_count()} * 256);
  GD_RETURN_IF_ERROR(ParallelFor(2, workers, [&](size_t i, unsigned) -> absl::Status {
    GD_ASSIGN_OR_RETURN(diffs[i], DiffViews(views[0], views[i + 1], {.execution = execution}));
    return absl::OkStatus();
  }));
  std::vector<Branch> branches;
  branches.reserve(diffs.size());
  for (Diff& diff : diffs) branches.emplace_back(std::move(diff));
  return branches;
}

// Properties and attributes by the id in base. An instance takes all of its own in one step.
using NamesByInstance = std::map<InstanceId, std::vector<std::string_view>>;

void TakeReferences(const MergeState& state, const NamesByInstance& references,
                    SavedProperties& saved) {
  for (const auto& [base_id, names] : references) {
    const Versions ids{base_id, state.ours.FromBase(base_id), state.theirs.FromBase(base_id)};
    if (ids.ours == kNoInstance || ids.theirs == kNoInstance) continue;
    saved.Take(ids, names, /*unshown=*/false, [](std::string_view) { return true; });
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
    HashSet<std::string_view> set_by_ours;
    for (const Change& edit : state.ours.Edits(base_id)) set_by_ours.insert(edit.property);
    std::erase_if(names, [&](std::string_view name) { return set_by_ours.contains(name); });
  }
  TakeReferences(state, references, saved);
}

// Where theirs' removal won over ours' new reference, that points where theirs has it again.
void RevertReferences(MergeState& state, SavedProperties& saved) {
  NamesByInstance references;
  for (const Change& change : state.ours.diff().changes) {
    if (!change.new_value || change.new_value.type() != Type::kRef) continue;
    const auto target = change.new_value.as<InstanceId>();
    if (target == kNoInstance || !state.editor.is_removed(target)) continue;
    references[change.old_id].push_back(change.property);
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

}  // namespace

absl::StatusOr<Merged> MergeDocuments(std::shared_ptr<const Document> base,
                                      std::shared_ptr<const Document> ours,
                                      std::shared_ptr<const Document> theirs,
                                      const MergeOptions& options) {
  GD_ASSIGN_OR_RETURN(ConflictLog log, ConflictLog::Create(options));
  GD_ASSIGN_OR_RETURN(
      std::vector<Branch> branches,
      MakeBranches({std::move(base), std::move(ours), std::move(theirs)}, options.execution));
  MergeState state{std::move(branches[0]), std::move(branches[1]), std::move(log)};
  for (InstanceId id = 0; id < state.result_ids.size(); ++id) {
    state.result_ids[id] = state.ours.FromBase(state.theirs.ToBase(id));
  }

  Merged merged;
  FreezeDoubtfulMatches(state);
  const std::vector<bool> restored = ReviewOursRemovals(state);
  PlaceAdditions(state, restored, merged.warnings);
  PropertyMerger merger(state, options.execution);
  RestoreReferences(state, restored, merger.saved());
  GD_RETURN_IF_ERROR(MergeProperties(state, merger, options.execution));
  MergeMoves(state);
  MergeTheirsRemovals(state);
  RevertReferences(state, merger.saved());
  MergeFileExtras(state);
  RenewRepeatedUniqueIds(state.editor);
  std::move(state.log).Finish(state.editor, merged);
  GD_ASSIGN_OR_RETURN(merged.document, std::move(state.editor).Finish());
  return merged;
}

}  // namespace gd
