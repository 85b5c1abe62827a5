#include "diff/script/scaffolds.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include "codec/model/value.h"
#include "diff/match/matching.h"
#include "golden/view/view.h"

namespace gd::inline diff {
namespace {

// Each array has the old side, and then the new one.
class ScaffoldPairer {
 public:
  ScaffoldPairer(const View& old_view, const View& new_view, Matching& matching)
      : views_{&old_view, &new_view},
        partners_{&matching.old_to_new, &matching.new_to_old},
        matching_(matching) {}

  // It stays among instances that have one path in both files, which the patterns treat alike.
  void Run() {
    std::vector<std::array<InstanceId, 2>> pending{{kNoInstance, kNoInstance}};
    while (!pending.empty()) {
      const std::array<InstanceId, 2> parents = pending.back();
      pending.pop_back();
      std::map<std::pair<std::string_view, std::string_view>, Namesakes> by_name_and_class;
      for (size_t side = 0; side < 2; ++side) {
        for (const InstanceId id : views_[side]->tree().children(parents[side])) {
          by_name_and_class[{views_[side]->name(id), views_[side]->class_name(id)}][side].push_back(
              id);
        }
      }
      for (const auto& [key, namesakes] : by_name_and_class) {
        PairWithHidden(namesakes, 0);
        PairWithHidden(namesakes, 1);
        for (const InstanceId id : namesakes[0]) {
          if (HasPartnerAmong(namesakes, 0, id)) pending.push_back({id, matching_.old_to_new[id]});
        }
      }
    }
  }

 private:
  using Namesakes = std::array<std::vector<InstanceId>, 2>;  // In order.

  bool HasPartnerAmong(const Namesakes& namesakes, size_t side, InstanceId id) const {
    return std::ranges::binary_search(namesakes[1 - side], (*partners_[side])[id]);
  }

  void PairWithHidden(const Namesakes& namesakes, size_t side) {
    const size_t other = 1 - side;
    const auto is_free = [&](InstanceId id) {
      return views_[other]->visibility(id) == Visibility::kHidden &&
             (*partners_[other])[id] == kNoInstance;
    };
    // If this side has more, that many of them really came or went.
    auto surplus = std::ssize(namesakes[side]) - std::ssize(namesakes[other]);
    auto twin = namesakes[other].begin();
    for (auto id = namesakes[side].rbegin(); id != namesakes[side].rend(); ++id) {
      if (!views_[side]->shown(*id) || HasPartnerAmong(namesakes, side, *id)) continue;
      if (surplus-- > 0 || views_[side]->content_hash(*id) != Hash128()) continue;
      twin = std::find_if(twin, namesakes[other].end(), is_free);
      if (twin == namesakes[other].end()) return;
      // The matcher may have followed a selected instance that moved here from another model.
      const InstanceId former = std::exchange((*partners_[side])[*id], *twin);
      if (former != kNoInstance) (*partners_[other])[former] = kNoInstance;
      (*partners_[other])[*twin] = *id;
      matching_.reasons[side == 0 ? *id : *twin] = {Rule::kPath};
    }
  }

  std::array<const View*, 2> views_;
  std::array<std::vector<InstanceId>*, 2> partners_;
  Matching& matching_;
};

}  // namespace

void PairScaffolds(const View& old_view, const View& new_view, Matching& matching) {
  if (!new_view.options().only.empty()) ScaffoldPairer(old_view, new_view, matching).Run();
}

}  // namespace gd::inline diff
