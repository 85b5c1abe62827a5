#include "testing/trials/identity_trials.h"

#include <algorithm>
#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/format.h"
#include "base/text.h"
#include "diff/script/diff.h"
#include "golden/path/path.h"
#include "testing/oracles/identity_oracle.h"
#include "testing/oracles/likeness.h"
#include "testing/support/status_matchers.h"

namespace gd::inline harness {
namespace {

// The number tells namesakes apart. It counts the file's instances from 0.
std::string NumberedPath(const View& view, InstanceId id) {
  return id == kNoInstance ? "nothing" : Concat(PathText(view.document(), id), "#", id);
}

std::string PairText(const Diff& diff, const Revision& revision, InstanceId id) {
  constexpr std::string_view kRules[] = {"none",  "id",     "path",     "content",    "references",
                                         "place", "motion", "children", "similarity", "order"};
  constexpr std::string_view kCertainties[] = {"in doubt", "likely", "certain"};
  const Reason& reason = diff.matching.reasons[id];
  return Concat(NumberedPath(*diff.old_view, id), " -> ",
                NumberedPath(*diff.new_view, diff.matching.old_to_new[id]), " (",
                kRules[static_cast<int>(reason.rule)], ", ",
                kCertainties[static_cast<int>(reason.certainty)], "), truly ",
                NumberedPath(*diff.new_view, revision.new_ids[id]));
}

void RunIdentityTrial(const TrialOptions& options, const TrialBase& base, uint64_t seed,
                      IdentityResults& results) {
  Random random(seed);
  const bool drifts = random.Percent(25);
  const auto count = static_cast<uint32_t>(random.Between(1, 3));
  const Revision revision = Must(PlantBuilderEdits(*base.with_ids, {.count = count}, random));
  const auto saved = SavedRevision(revision, options.mode, drifts, seed);
  const Diff diff = Must(DiffViews(base.In(options.mode), Must(View::Create(saved, {})),
                                   {.follows_ids_if_equal = true}));
  SaveTrialFile(options, seed, "old", diff.old_view->document());
  SaveTrialFile(options, seed, "new", *saved);

  const auto exact = drifts ? Must(View::Create(revision.document, {})) : diff.new_view;
  const bool ids_last = IdsLast(base, revision, options.mode);
  PairingVerdict verdict = JudgePairs({*diff.old_view, *exact, revision.new_ids, ids_last, drifts},
                                      diff.matching.old_to_new);
  const auto in_doubt = [&](InstanceId id) {
    return diff.matching.reasons[id].certainty == Certainty::kInDoubt;
  };
  const bool has_false_pair = !verdict.wrong.empty();
  if (!ids_last) std::erase_if(verdict.wrong, in_doubt);
  std::erase_if(verdict.missed, in_doubt);

  const auto report = [&](std::string_view what, const std::vector<InstanceId>& ids) {
    if (ids.empty()) return;
    Append(results.failures, what, " seed ", seed, " ", base.name, drifts ? ", drifted: " : ": ",
           EditsText(revision), "\n    ", PairText(diff, revision, ids[0]), "; ", ids.size(),
           " in all\n");
  };
  report("WRONG", verdict.wrong);
  report("MISSED", verdict.missed);

  std::set<IdentityCounts*> tallies = {&results.total};
  const std::vector<bool> have_look_alikes =
      HaveLookAlikes(*diff.old_view, *exact, revision.new_ids);
  for (const auto& [kind, id, text] : revision.edits) {
    tallies.insert(&results.by_kind[kind]);
    if (id == kNoInstance || revision.new_ids[id] == kNoInstance || have_look_alikes[id]) continue;
    if (in_doubt(id)) report("DOUBT", {id});
    for (IdentityCounts* counts : {&results.total, &results.by_kind[kind]}) {
      ++counts->distinct_edited;
      counts->distinct_in_doubt += in_doubt(id);
    }
  }
  for (IdentityCounts* counts : tallies) {
    ++counts->trials;
    counts->wrong += !verdict.wrong.empty();
    counts->wrong_in_doubt += has_false_pair && verdict.wrong.empty();
    counts->missed += !verdict.missed.empty();
    counts->other_history += verdict.new_ids != revision.new_ids;
  }
}

}  // namespace

std::string IdentityResults::Text() const {
  std::string text = Concat(failures, "kind                     trials  wrong  wrong in doubt  ",
                            "missed  other history  in doubt with no look-alike\n");
  const auto append_row = [&](std::string_view kind, const IdentityCounts& counts) {
    AppendFormatted(&text, "%-24s %6d %6d %15d %7d %14d  %d of %d\n", ToAbsl(kind), counts.trials,
                    counts.wrong, counts.wrong_in_doubt, counts.missed, counts.other_history,
                    counts.distinct_in_doubt, counts.distinct_edited);
  };
  for (const auto& [kind, counts] : by_kind) append_row(kind, counts);
  append_row("all", total);
  return text;
}

IdentityResults RunIdentityTrials(const TrialOptions& options) {
  IdentityResults results;
  ForEachTrial(options, [&](const TrialBase& base, uint64_t seed) {
    RunIdentityTrial(options, base, seed, results);
  });
  return results;
}

}  // namespace gd::inline harness
