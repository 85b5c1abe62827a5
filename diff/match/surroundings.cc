#include "diff/match/surroundings.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <vector>

#include "diff/match/thresholds.h"

namespace gd::inline diff {
namespace {

constexpr InstanceId kProbeCount = 48;
constexpr int kMostLevelsUp = 8;

struct Witness {
  const CFrame *before, *after;
};

// Paired parts, spread evenly over the subtree.
std::vector<Witness> WitnessesBelow(const Pairing& pairing, InstanceId root) {
  const View &old_view = pairing.side(kOld).view(), &new_view = pairing.side(kNew).view();
  const InstanceId first = root == kNoInstance ? 0 : root;
  const InstanceId end = root == kNoInstance ? old_view.tree().size() : old_view.tree().end(root);
  std::vector<Witness> witnesses;
  for (InstanceId id = first; id < end; id += (end - first) / kProbeCount + 1) {
    if (!pairing.paired(kOld, id)) continue;
    const Witness witness = {old_view.placement(id), new_view.placement(pairing.partner(kOld, id))};
    if (witness.before != nullptr && witness.after != nullptr) witnesses.push_back(witness);
  }
  return witnesses;
}

}  // namespace

std::optional<Motion> MotionOfSurroundings(const Pairing& pairing, InstanceId old_parent) {
  std::vector<Witness> witnesses = WitnessesBelow(pairing, old_parent);
  for (int level = 0; witnesses.size() < threshold::kPartsOfASelection; ++level) {
    if (level == kMostLevelsUp || old_parent == kNoInstance) return std::nullopt;
    old_parent = pairing.side(kOld).tree().parent(old_parent);
    witnesses = WitnessesBelow(pairing, old_parent);
  }
  const auto explains_most = [&](const Motion& motion) {
    const auto explains = [&](Witness one) { return motion.Explains(*one.before, *one.after); };
    return 2 * std::ranges::count_if(witnesses, explains) > std::ssize(witnesses);
  };
  if (explains_most(Motion())) return std::nullopt;
  for (size_t i = 0; i < witnesses.size(); i += witnesses.size() / 4 + 1) {
    const std::optional<Motion> motion = MotionBetween(*witnesses[i].before, *witnesses[i].after);
    if (motion && explains_most(*motion)) return motion;
  }
  return std::nullopt;
}

}  // namespace gd::inline diff
