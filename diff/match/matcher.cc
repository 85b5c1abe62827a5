#include "diff/match/matcher.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "base/status.h"
#include "diff/match/passes.h"
#include "diff/match/thresholds.h"

namespace gd::inline diff {
namespace {

// A pass has one of the two functions.
struct MatchPass {
  std::string_view name;
  void (*on_siblings)(MatchState&, SiblingSet&) = nullptr;
  void (*on_file)(MatchState&) = nullptr;
  int most_runs = 1;  // On the file. Each run reads all that is unpaired.
};

// From the strongest evidence to the weakest. A pass runs only when no pass above it has work left
// anywhere, and the children of each new pair start at the top.
constexpr std::array kMatchPasses = std::to_array<MatchPass>({
    {.name = kIdPass, .on_file = PairByIds},
    {.name = "new classes by children", .on_file = PairNewClassesByChildren},
    {"unique path", PairByPath},
    {"motion of the parent", PairByMotionOfParent},
    {"content and place", PairByContentAndPlace},
    {"motion of a selection", PairByMotionOfSelection},
    {"references", PairByReferences},
    {"equals in order", PairEqualsInOrder},
    {"similarity", PairSimilar},
    {.name = "moved intact", .on_file = PairMovedIntact, .most_runs = 12},
    {.name = "parents of pairs", .on_file = PairParentsOfPairs, .most_runs = 12},
    {.name = "postponed paths", .on_file = PairByPostponedPaths, .most_runs = 2000},
    {.name = "moved and edited", .on_file = PairMovedAndEdited, .most_runs = 6},
    {.name = "moved into additions", .on_file = PairMovedIntoAdditions, .most_runs = 4},
});

// It follows the passes, and is the only step that takes pairs back.
constexpr std::string_view kShortening = "fewer operations";

class Matcher {
 public:
  Matcher(MatchState& state, const MatchOptions& options)
      : state_(state), execution_(&options.execution) {
    for (const MatchPass& pass : kMatchPasses) {
      if (std::ranges::count(options.skipped_passes, pass.name) == 0) stages_.push_back({&pass});
    }
    for (const OldOrNew which : kBothSides) {
      const View& view = state_.pairing.side(which).view();
      unpaired_ends_[which] = view.instance_count();
    }
  }

  absl::Status Run() && {
    for (size_t index = 0; index < stages_.size();) {
      Stage& stage = stages_[index];
      const uint64_t pair_count = state_.pairing.pair_count();
      if (stage.pass->on_file != nullptr) {
        RunOnFile(stage);
      } else {
        GD_RETURN_IF_ERROR(RunOnSiblings(index));
      }
      index = state_.pairing.pair_count() != pair_count ? 0 : index + 1;
    }
    DoubtOddOrder(state_);
    DoubtCopies(state_);
    return absl::OkStatus();
  }

 private:
  struct Stage {
    const MatchPass* pass;
    std::deque<SiblingSet> waiting;
    int run_count = 0;
    std::optional<uint64_t> pair_count_at_last_run;
  };

  void RunOnFile(Stage& stage) {
    const uint64_t pair_count = state_.pairing.pair_count();
    if (stage.run_count == stage.pass->most_runs || stage.pair_count_at_last_run == pair_count ||
        !HasUnpaired(kOld) || !HasUnpaired(kNew)) {
      return;
    }
    ++stage.run_count;
    stage.pair_count_at_last_run = pair_count;
    stage.pass->on_file(state_);
  }

  // Goes through all the sets that wait at this stage. The first stage also takes in new ones.
  absl::Status RunOnSiblings(size_t index) {
    const bool is_first = index == 0 || stages_[index - 1].pass->on_siblings == nullptr;
    for (;;) {
      std::optional<SiblingSet> siblings = is_first ? TakeNewSet() : TakeWaitingSet(index);
      if (!siblings) return absl::OkStatus();
      if (steps_++ % 1024 == 0) {
        const uint64_t total = state_.pairing.side(kOld).tree().size();
        GD_RETURN_IF_ERROR(execution_->Report("matching", state_.pairing.pair_count(), total));
      }
      if (!DropPaired(*siblings)) continue;
      stages_[index].pass->on_siblings(state_, *siblings);
      if (index + 1 < stages_.size() && stages_[index + 1].pass->on_siblings != nullptr &&
          DropPaired(*siblings)) {
        stages_[index + 1].waiting.push_back(*std::move(siblings));
      }
    }
  }

  std::optional<SiblingSet> TakeNewSet() {
    Pairing& pairing = state_.pairing;
    while (const std::optional<IdPair> parents = pairing.TakeParents()) {
      if (PairUnchangedInOrder(pairing, *parents)) continue;
      PairUntouched(pairing, *parents);
      std::optional<SiblingSet> siblings(std::in_place);
      siblings->parents = *parents;
      siblings->children = pairing.ShownChildren(*parents);
      return siblings;
    }
    return std::nullopt;
  }

  std::optional<SiblingSet> TakeWaitingSet(size_t index) {
    std::deque<SiblingSet>& waiting = stages_[index].waiting;
    if (waiting.empty()) return std::nullopt;
    SiblingSet siblings = std::move(waiting.front());
    waiting.pop_front();
    return siblings;
  }

  // Returns whether both sides have a member left.
  bool DropPaired(SiblingSet& siblings) const {
    siblings.contested = state_.pairing.Unpaired(siblings.contested);
    siblings.children = Without(state_.pairing.Unpaired(siblings.children), siblings.contested);
    return std::ranges::all_of(kBothSides, [&](OldOrNew which) {
      return !siblings.children[which].empty() || !siblings.contested[which].empty();
    });
  }

  bool HasUnpaired(OldOrNew which) {
    const View& view = state_.pairing.side(which).view();
    InstanceId& end = unpaired_ends_[which];
    while (end > 0 && (state_.pairing.paired(which, end - 1) || !view.shown(end - 1))) --end;
    return end > 0;
  }

  MatchState& state_;
  const Execution* execution_;
  std::vector<Stage> stages_;
  std::array<InstanceId, 2> unpaired_ends_;  // No shown instance from here on is unpaired.
  uint64_t steps_ = 0;
};

// About how many edits a pairing implies.
size_t CountEdits(const Pairing& pairing) {
  size_t count = 0;
  for (const OldOrNew which : kBothSides) {
    const View& view = pairing.side(which).view();
    for (InstanceId id = 0; id < view.instance_count(); ++id) {
      const IdPair pair = {id, pairing.partner(which, id)};
      if (!pairing.paired(which, id)) {
        count += view.shown(id) && pairing.has_paired_parent(which, id) ? 1 : 0;
      } else if (which == kOld) {
        const View& new_view = pairing.side(kNew).view();
        count += (pairing.agree_in(&Side::label, pair) ? 0 : 1) +
                 (pairing.are_siblings(pair) ? 0 : 1) +
                 (view.content_hash(id) == new_view.content_hash(pair.new_id) ? 0 : 1);
      }
    }
  }
  return count;
}

void DoubtWhereOtherDiffers(Pairing& pairing, const Pairing& other) {
  for (InstanceId id = 0; id < pairing.side(kOld).tree().size(); ++id) {
    const InstanceId parent = pairing.side(kOld).tree().parent(id);
    const auto differs = [&](InstanceId old_id) {
      return old_id != kNoInstance && pairing.partner(kOld, old_id) != other.partner(kOld, old_id);
    };
    if (!differs(id) || differs(parent)) continue;
    pairing.NoteDoubt(IdPair{id, (other.paired(kOld, id) ? other : pairing).partner(kOld, id)});
  }
}

Matching Finish(MatchState& state, const MatchOptions& options) {
  if (state.missed_order() && std::ranges::count(options.skipped_passes, kShortening) == 0) {
    Shorten(state);
  }
  return std::move(state.pairing).Finish();
}

}  // namespace

absl::StatusOr<Matching> Match(const Side& old_side, const Side& new_side,
                               const MatchOptions& options) {
  MatchState by_order(old_side, new_side, options.tolerance);
  GD_RETURN_IF_ERROR(Matcher(by_order, options).Run());
  const size_t out_of_order_count =
      by_order.trusted_unclear_order() ? CountOutOfOrder(by_order.pairing) : 0;
  if (out_of_order_count == 0) return Finish(by_order, options);

  // Either someone reordered a few siblings, or a tool shuffled them all.
  MatchState shuffled(old_side, new_side, options.tolerance);
  shuffled.ignores_order = true;
  GD_RETURN_IF_ERROR(Matcher(shuffled, options).Run());
  const bool is_shuffled = CountEdits(shuffled.pairing) + threshold::kEditsOfAShuffle <=
                           CountEdits(by_order.pairing) + out_of_order_count;
  MatchState& chosen = is_shuffled ? shuffled : by_order;
  DoubtWhereOtherDiffers(chosen.pairing, (is_shuffled ? by_order : shuffled).pairing);
  return Finish(chosen, options);
}

std::vector<std::string_view> MatchPassNames() {
  std::vector<std::string_view> names;
  names.reserve(kMatchPasses.size() + 1);
  for (const MatchPass& pass : kMatchPasses) names.push_back(pass.name);
  names.push_back(kShortening);
  return names;
}

}  // namespace gd::inline diff
