#include "testing/trials/merge_trials.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/format.h"
#include "base/text.h"
#include "diff/geometry/motion.h"
#include "diff/merge/conflict_report.h"
#include "diff/merge/merge.h"
#include "diff/script/diff.h"
#include "golden/generate/edit_probe.h"
#include "golden/generate/resave.h"
#include "golden/path/path.h"
#include "testing/oracles/identity_oracle.h"
#include "testing/oracles/likeness.h"
#include "testing/oracles/merge_oracle.h"
#include "testing/support/status_matchers.h"

namespace gd::inline harness {
namespace {

struct PlantedSide {
  Revision revision;
  IdMode mode;
  bool drifts;
  std::shared_ptr<const Document> saved;
};

InstanceId DrawAim(const View& view, Random& random) {
  std::vector<InstanceId> ids;
  for (InstanceId id = 0; id < view.instance_count(); ++id) {
    if (view.shown(id) && !IsStockClass(view.class_name(id))) ids.push_back(id);
  }
  return ids.empty() ? kNoInstance : random.Pick(ids);
}

std::array<PlantedSide, 2> PlantSides(const TrialBase& base, IdMode mode, uint64_t seed) {
  Random random(seed);
  const InstanceId aim = seed % 2 == 1 ? DrawAim(*base.with_ids, random) : kNoInstance;
  const uint64_t drifting_side = random.Below(8), renewed_side = random.Below(2);
  std::array<PlantedSide, 2> sides;
  for (const uint64_t i : {0, 1}) {
    PlantedSide& side = sides[i];
    const auto count = static_cast<uint32_t>(random.Between(1, 3));
    side.revision = Must(PlantBuilderEdits(*base.with_ids, {.count = count, .aim = aim}, random));
    side.mode = mode == IdMode::kRenewed && i != renewed_side ? IdMode::kKept : mode;
    side.drifts = i == drifting_side;
    side.saved = SavedRevision(side.revision, side.mode, side.drifts, seed);
  }
  return sides;
}

// Studio changes a class by making a new instance, so the files cannot tell that from a removal and
// an addition. This takes the matcher's reading of each.
std::vector<InstanceId> WithClassChangesAsMatched(const Revision& revision, const Diff& diff) {
  std::vector<InstanceId> new_ids = revision.new_ids;
  std::set<InstanceId> made_anew;
  for (const BuilderEdit& edit : revision.edits) {
    if (edit.kind == "change_class") made_anew.insert(edit.old_id);
  }
  const View &old_view = *diff.old_view, &new_view = *diff.new_view;
  const std::set<InstanceId> planted(new_ids.begin(), new_ids.end());
  for (InstanceId id = 0; id < new_ids.size(); ++id) {
    const InstanceId found = diff.matching.old_to_new[id];
    const auto has_other_class = [&](InstanceId new_id) {
      return new_id != kNoInstance && old_view.class_name(id) != new_view.class_name(new_id);
    };
    const bool is_read_as_removal = found == kNoInstance && made_anew.contains(id) &&
                                    new_ids[id] != kNoInstance &&
                                    diff.matching.new_to_old[new_ids[id]] == kNoInstance;
    const bool is_read_as_new_class = new_ids[id] == kNoInstance && has_other_class(found) &&
                                      !planted.contains(found) &&
                                      old_view.name(id) == new_view.name(found);
    if (is_read_as_removal || is_read_as_new_class) new_ids[id] = found;
  }
  return new_ids;
}

// The merge promises that a script at a unique path is that script, whatever its history.
void FollowPathsOfScripts(const Diff& diff, std::vector<InstanceId>& new_ids) {
  for (InstanceId id = 0; id < new_ids.size(); ++id) {
    const InstanceId found = diff.matching.old_to_new[id];
    if (found != new_ids[id] && diff.matching.reasons[id].rule == Rule::kPath &&
        diff.old_view->class_name(id).ends_with("Script") &&
        std::ranges::count(new_ids, found) == 0 &&
        IdThrough(new_ids, diff.old_view->tree().parent(id)) ==
            diff.new_view->tree().parent(found)) {
      new_ids[id] = found;
    }
  }
}

// The history that the matcher reads from the files, as far as it counts as true.
TrueBranch AsMatched(const TrialBase& base, const PlantedSide& side, TrueBranch branch) {
  const Diff diff = Must(DiffViews(base.In(side.mode), Must(View::Create(side.saved, {})),
                                   {.follows_ids_if_equal = true}));
  const std::vector<InstanceId>& planted = side.revision.new_ids;
  const std::vector<InstanceId> as_true = WithClassChangesAsMatched(side.revision, diff);
  branch.new_ids = JudgePairs({*base.without_ids, *branch.view, as_true,
                               IdsLast(base, side.revision, side.mode), side.drifts},
                              diff.matching.old_to_new)
                       .new_ids;
  FollowPathsOfScripts(diff, branch.new_ids);
  std::erase_if(branch.motions, [&](const PlantedMotion& motion) {
    return branch.new_ids[motion.old_ids[0]] != planted[motion.old_ids[0]];
  });
  return branch;
}

// Replacing a model by a copy that was dragged or scaled leaves the files of a drag. The oracle
// only knows planted drags, so it cannot say what that one should carry along.
bool HasUnplantedDrag(const TrialBase& base, const PlantedSide& side, const TrueBranch& matched) {
  for (InstanceId id = 0; id < matched.new_ids.size(); ++id) {
    if (side.revision.new_ids[id] != kNoInstance || matched.new_ids[id] == kNoInstance) continue;
    const CFrame *before = base.without_ids->placement(id),
                 *after = matched.view->placement(matched.new_ids[id]);
    if (before != nullptr && after != nullptr && !Motion().Explains(*before, *after)) return true;
    const Vector3 *old_size = base.without_ids->size(id),
                  *new_size = matched.view->size(matched.new_ids[id]);
    if (old_size != nullptr && new_size != nullptr &&
        ScaleBetween(*old_size, *new_size).value_or(1) != 1)
      return true;
  }
  return false;
}

// Nothing if the oracle cannot judge the result.
std::optional<std::string> FaultByEveryHistory(const TrialBase& base,
                                               const std::array<PlantedSide, 2>& sides,
                                               const std::array<TrueBranch, 2>& branches,
                                               const std::shared_ptr<const Document>& merged) {
  const auto& document = base.without_ids->shared_document();
  std::string fault = FaultInCleanMerge(document, branches, merged);
  if (fault.empty()) return fault;
  const TrueBranch ours = AsMatched(base, sides[0], branches[0]);
  const TrueBranch theirs = AsMatched(base, sides[1], branches[1]);
  for (const auto& other :
       {std::array{ours, theirs}, std::array{ours, branches[1]}, std::array{branches[0], theirs}}) {
    const std::string other_fault = FaultInCleanMerge(document, other, merged);
    if (other_fault.empty()) return "";
    if (fault.find(other_fault) == std::string::npos) Append(fault, ". Or: ", other_fault);
  }
  if (HasUnplantedDrag(base, sides[0], ours) || HasUnplantedDrag(base, sides[1], theirs)) {
    return std::nullopt;
  }
  return fault;
}

bool TouchOneInstance(const Revision& ours, const Revision& theirs) {
  for (InstanceId id = 0; id < ours.touched.size(); ++id) {
    if (ours.touched[id] && theirs.touched[id]) return true;
  }
  return false;
}

std::string ConflictText(const std::vector<Conflict>& conflicts) {
  const Conflict& first = conflicts[0];
  return Concat(ConflictKindName(first.kind), " ", PathText(first.path()), " ", first.property,
                " (", first.cause, "); ", conflicts.size(), " in all");
}

void RunMergeTrial(const TrialOptions& options, const TrialBase& base, uint64_t seed,
                   MergeResults& results) {
  const std::array<PlantedSide, 2> sides = PlantSides(base, options.mode, seed);
  std::array<TrueBranch, 2> branches;
  for (const int i : {0, 1}) {
    const Revision& revision = sides[i].revision;
    branches[i] = {Must(View::Create(WithoutIds(revision.document), {})), revision.new_ids,
                   revision.motions};
  }
  Random first_choices = Random::Replaying({});
  const MeantMerge meant =
      MergeByTrueIdentity(base.without_ids->shared_document(), branches, first_choices);
  const bool agreed = meant.document != nullptr && !meant.is_undefined;
  const bool independent = agreed && !TouchOneInstance(sides[0].revision, sides[1].revision);

  const auto& base_document = base.In(options.mode)->shared_document();
  absl::StatusOr<Merged> merged = MergeDocuments(base_document, sides[0].saved, sides[1].saved);
  SaveTrialFile(options, seed, "base", *base_document);
  SaveTrialFile(options, seed, "ours", *sides[0].saved);
  SaveTrialFile(options, seed, "theirs", *sides[1].saved);
  if (agreed) SaveTrialFile(options, seed, "meant", *meant.document);
  if (merged.ok()) SaveTrialFile(options, seed, "merged", merged->document);

  const auto report = [&](std::string_view what, const std::string& detail) {
    Append(results.failures, what, " seed ", seed, " ", base.name, ": ", detail, "\n");
    for (const int i : {0, 1}) {
      Append(results.failures, i == 0 ? "    ours" : "    theirs",
             sides[i].mode == IdMode::kRenewed ? ", renewed" : "",
             sides[i].drifts ? ", drifted: " : ": ", EditsText(sides[i].revision), "\n");
    }
  };
  const bool clean = merged.ok() && merged->clean();
  std::string fault = ErrorOf(merged);
  bool is_unjudged = clean && meant.is_undefined;
  if (clean) {
    const std::optional<std::string> verdict = FaultByEveryHistory(
        base, sides, branches, std::make_shared<Document>(std::move(merged->document)));
    fault = verdict.value_or("");
    is_unjudged = is_unjudged || !verdict;
  } else if (merged.ok() && agreed) {
    report(independent ? "INDEPENDENT" : "AGREED", ConflictText(merged->conflicts));
  }
  if (!fault.empty()) report("WRONG", fault);

  std::set<MergeCounts*> tallies = {&results.total};
  for (const PlantedSide& side : sides) {
    for (const BuilderEdit& edit : side.revision.edits) tallies.insert(&results.by_kind[edit.kind]);
  }
  for (MergeCounts* counts : tallies) {
    ++counts->trials;
    counts->clean += clean;
    counts->wrong += !fault.empty();
    counts->unjudged += is_unjudged;
    counts->agreed += agreed;
    counts->agreed_conflicts += agreed && !clean;
    counts->independent += independent;
    counts->independent_conflicts += independent && !clean;
  }
}

}  // namespace

std::string MergeResults::Text() const {
  std::string text = Concat(failures, "kind                     trials  clean  wrong  unjudged  ",
                            "conflicts of agreed  conflicts of independent\n");
  const auto append_row = [&](std::string_view kind, const MergeCounts& counts) {
    AppendFormatted(&text, "%-24s %6d %6d %6d %9d %10d of %6d %15d of %6d\n", ToAbsl(kind),
                    counts.trials, counts.clean, counts.wrong, counts.unjudged,
                    counts.agreed_conflicts, counts.agreed, counts.independent_conflicts,
                    counts.independent);
  };
  for (const auto& [kind, counts] : by_kind) append_row(kind, counts);
  append_row("all", total);
  return text;
}

MergeResults RunMergeTrials(const TrialOptions& options) {
  MergeResults results;
  ForEachTrial(options, [&](const TrialBase& base, uint64_t seed) {
    RunMergeTrial(options, base, seed, results);
  });
  return results;
}

}  // namespace gd::inline harness
