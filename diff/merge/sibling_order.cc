#include "diff/merge/sibling_order.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/hash_table.h"
#include "base/text.h"
#include "diff/merge/result_values.h"
#include "diff/sequence/increasing.h"
#include "golden/schema/schema.h"

namespace gd::inline diff {
namespace {

using Siblings = std::vector<InstanceId>;

// The fewest children that a side must have picked up to get its order from the base's.
HashSet<InstanceId> PickedUp(const Siblings& base, const Siblings& side) {
  HashMap<InstanceId, Token> token_of;
  std::vector<Token> before, after;
  for (const InstanceId id : base) before.push_back(token_of[id] = before.size());
  for (const InstanceId id : side) after.push_back(token_of.at(id));
  HashSet<InstanceId> picked(side.begin(), side.end());
  for (const Snake& kept : LongestIncreasingMatches({before, after}, base.size())) {
    for (uint32_t i = 0; i < kept.count; ++i) picked.erase(side[kept.y + i]);
  }
  return picked;
}

// Ours' order, in which each child that only theirs picked up follows what it follows in theirs.
Siblings WithBothReorders(const Siblings& base, const Siblings& ours, const Siblings& theirs) {
  const HashSet<InstanceId> by_ours = PickedUp(base, ours), by_theirs = PickedUp(base, theirs);
  HashMap<InstanceId, Siblings> followers;
  InstanceId anchor = kNoInstance;
  for (const InstanceId id : theirs) {
    if (by_ours.contains(id)) continue;
    if (by_theirs.contains(id)) {
      followers[anchor].push_back(id);
    } else {
      anchor = id;
    }
  }
  Siblings merged = followers[kNoInstance];
  for (const InstanceId id : ours) {
    if (by_theirs.contains(id) && !by_ours.contains(id)) continue;
    merged.push_back(id);
    std::ranges::copy(followers[id], std::back_inserter(merged));
  }
  return merged;
}

class OrderMerger {
 public:
  explicit OrderMerger(MergeState& state) : state_(state), editor_(state.editor) {
    for (const auto& [side, branch] :
         {std::pair(Version::kOurs, &state.ours), std::pair(Version::kTheirs, &state.theirs)}) {
      for (const Doubt& doubt : branch->diff().matching.doubts) {
        for (const InstanceId id : doubt.new_ids) may_be_old_.insert(state.ResultOf(side, id));
      }
    }
  }

  void Merge(InstanceId parent) {
    Siblings ours = ChildrenIn(Version::kOurs, parent);
    Siblings theirs = ChildrenIn(Version::kTheirs, parent);
    if (ours == theirs) return;
    ReorderArrivals(state_.ours, state_.theirs, ours);
    ReorderArrivals(state_.theirs, state_.ours, theirs);
    const auto is_shared = [&](InstanceId id) {
      return state_.ParentIn(Version::kOurs, id) == parent &&
             state_.ParentIn(Version::kTheirs, id) == parent;
    };
    Siblings ours_shared, theirs_shared;
    std::ranges::copy_if(ours, std::back_inserter(ours_shared), is_shared);
    std::ranges::copy_if(theirs, std::back_inserter(theirs_shared), is_shared);
    const Siblings shared = MergeShared(parent, ours_shared, theirs_shared);

    // A child that one side alone has follows the shared child that it follows there. One that
    // follows them all stays last, since that is where Studio puts a new child.
    constexpr InstanceId kFirst = kNoInstance, kLast = kNoInstance - 1;
    HashMap<InstanceId, Siblings> followers;
    for (const auto& [children, shared_ones] :
         {std::pair(&ours, &ours_shared), std::pair(&theirs, &theirs_shared)}) {
      InstanceId anchor = kFirst;
      for (const InstanceId id : *children) {
        if (!is_shared(id)) {
          const bool is_after_all = !shared_ones->empty() && anchor == shared_ones->back();
          if (is_after_all && !may_be_old_.contains(id)) anchor = kLast;
          followers[anchor].push_back(id);
        } else {
          anchor = id;
        }
      }
    }
    double rank = 0;
    const auto place_followers = [&](InstanceId anchor) {
      for (const InstanceId id : followers[anchor]) editor_.SetRank(id, rank++);
    };
    place_followers(kFirst);
    for (const InstanceId id : shared) {
      editor_.SetRank(id, rank++);
      place_followers(id);
    }
    place_followers(kLast);
  }

 private:
  // The result's children that the side has here too, in the side's order.
  Siblings ChildrenIn(Version side, InstanceId parent) const {
    Siblings children;
    const InstanceId side_parent = state_.IdIn(side, parent);
    if (side_parent == kNoInstance && parent != kNoInstance) return children;
    for (const InstanceId side_id : state_.view(side).tree().children(side_parent)) {
      const InstanceId id = state_.ResultOf(side, side_id);
      if (id != kNoInstance && editor_.parent(id) == parent && !editor_.is_removed(id)) {
        children.push_back(id);
      }
    }
    return children;
  }

  // Siblings that one side moved here together get the order that the other side gave them in
  // their old place, unless the first side reordered them too.
  void ReorderArrivals(const Branch& mover, const Branch& other, Siblings& children) const {
    const auto base_id = [&](InstanceId id) { return state_.IdIn(Version::kBase, id); };
    HashMap<InstanceId, std::vector<size_t>> places_by_old_parent;
    for (size_t i = 0; i < children.size(); ++i) {
      const InstanceId id = base_id(children[i]);
      if (mover.Moved(id) && other.FromBase(id) != kNoInstance && !other.Moved(id) &&
          !state_.IsFrozen(id)) {
        places_by_old_parent[state_.base().tree().parent(id)].push_back(i);
      }
    }
    for (const auto& [old_parent, places] : places_by_old_parent) {
      Siblings arrivals;
      for (const size_t place : places) arrivals.push_back(children[place]);
      if (!std::ranges::is_sorted(arrivals, {}, base_id)) continue;
      std::ranges::sort(arrivals, {}, [&](InstanceId id) { return other.FromBase(base_id(id)); });
      for (size_t i = 0; i < places.size(); ++i) children[places[i]] = arrivals[i];
    }
  }

  // Cuts the two orders where both have had the same children, and the base has too. Then merges
  // each stretch as one value.
  Siblings MergeShared(InstanceId parent, const Siblings& ours, const Siblings& theirs) {
    if (ours == theirs) return ours;
    const auto base_id = [&](InstanceId id) { return state_.IdIn(Version::kBase, id); };
    // What the base does not have here counts as standing in ours' order.
    const auto is_old = [&](InstanceId id) {
      return base_id(id) != kNoInstance &&
             state_.base().tree().parent(base_id(id)) == base_id(parent) &&
             (parent == kNoInstance || base_id(parent) != kNoInstance);
    };
    Siblings old_ones, base = ours;
    std::ranges::copy_if(ours, std::back_inserter(old_ones), is_old);
    std::ranges::sort(old_ones, {}, base_id);
    auto next_old = old_ones.begin();
    HashMap<InstanceId, size_t> base_places;
    for (size_t i = 0; i < base.size(); ++i) {
      if (is_old(base[i])) base[i] = *next_old++;
      base_places[base[i]] = i;
    }

    Siblings merged;
    for (size_t i = 0, reach = 0; i < ours.size(); ++i) {
      reach = std::max({reach, base_places.at(ours[i]), base_places.at(theirs[i])});
      if (reach > i) continue;
      const auto stretch = [&](const Siblings& all) {
        return Siblings(all.begin() + std::ssize(merged),
                        all.begin() + static_cast<ptrdiff_t>(i) + 1);
      };
      const Siblings winner = MergeStretch(parent, stretch(base), stretch(ours), stretch(theirs));
      merged.insert(merged.end(), winner.begin(), winner.end());
    }
    return merged;
  }

  Siblings MergeStretch(InstanceId parent, const Siblings& base, const Siblings& ours,
                        const Siblings& theirs) {
    if (ours == theirs) return ours;
    const auto base_id = [&](InstanceId id) { return state_.IdIn(Version::kBase, id); };
    if (std::ranges::all_of(ours, [&](auto id) { return state_.IsFrozen(base_id(id)); }))
      return ours;
    const bool is_disputed = std::ranges::any_of(
        ours, [&](auto id) { return state_.disputes.Cover(base_id(id), ConflictKind::kOrder); });
    if (!is_disputed && (ours == base || theirs == base)) return ours == base ? theirs : ours;
    const Siblings base_shown = AsShown(parent, base), ours_shown = AsShown(parent, ours),
                   theirs_shown = AsShown(parent, theirs);
    if (ours_shown == theirs_shown) {
      Siblings both = WithBothReorders(base, ours, theirs);
      return AsShown(parent, both) == ours_shown ? both : ours;
    }
    if (!is_disputed && (ours_shown == base_shown || theirs_shown == base_shown)) {
      return ours_shown == base_shown ? theirs : ours;
    }
    LoggedConflict entry = state_.log.At(ConflictKind::kOrder, Version::kOurs, parent);
    entry.conflict.base = NamesText(base_shown);
    entry.conflict.ours = NamesText(ours_shown);
    entry.conflict.theirs = NamesText(theirs_shown);
    std::ranges::transform(ours, std::back_inserter(entry.disputed), base_id);
    entry.dispute_kind = ConflictKind::kOrder;
    return state_.log.TheirsWins(entry) ? theirs : ours;
  }

  int64_t NumberOf(InstanceId id, std::string_view property) const {
    Arena arena;
    Value value = editor_.Find(id, property);
    if (!value) value = ClassSchema(editor_.class_name(id)).Default(property, arena);
    return value ? IntegerOf(value).value_or(0) : 0;
  }

  InstanceId LayoutIn(InstanceId parent) {
    const auto [entry, is_new] = layouts_.try_emplace(parent, kNoInstance);
    for (const Version side : {Version::kOurs, Version::kTheirs}) {
      for (const InstanceId id : is_new ? ChildrenIn(side, parent) : Siblings()) {
        if (ClassSchema(editor_.class_name(id)).IsA("UIGridStyleLayout")) entry->second = id;
      }
    }
    return entry->second;
  }

  // The children that a GUI shows, in the order in which it lays them out or draws them.
  Siblings AsShown(InstanceId parent, Siblings children) {
    std::erase_if(children, [&](InstanceId id) {
      const ClassSchema schema(editor_.class_name(id));
      return !schema.IsA("GuiObject") && !schema.IsA("ScreenGui");
    });
    if (children.size() < 2) return children;
    const InstanceId layout = LayoutIn(parent);
    constexpr int64_t kSortByName = 0;  // Enum.SortOrder.Name
    const bool by_name = layout != kNoInstance && NumberOf(layout, "SortOrder") == kSortByName;
    std::ranges::stable_sort(children, {}, [&](InstanceId id) {
      if (by_name) return std::pair(int64_t{0}, NameOf(editor_, id));
      const int64_t number = layout != kNoInstance
                                 ? NumberOf(id, "LayoutOrder")
                                 : NumberOf(id, "ZIndex") + NumberOf(id, "DisplayOrder");
      return std::pair(number, std::string_view());
    });
    return children;
  }

  std::string NamesText(const Siblings& children) const {
    constexpr size_t kMostNames = 20;
    std::string text;
    for (size_t i = 0; i < std::min(children.size(), kMostNames); ++i) {
      Append(text, i == 0 ? "" : ", ", NameOf(editor_, children[i]));
    }
    if (children.size() > kMostNames) Append(text, " and ", children.size() - kMostNames, " more");
    return text;
  }

  MergeState& state_;
  DocumentEditor& editor_;
  HashSet<InstanceId> may_be_old_;           // A doubt says that these may not have been appended.
  HashMap<InstanceId, InstanceId> layouts_;  // By parent.
};

}  // namespace

void MergeSiblingOrder(MergeState& state) {
  OrderMerger merger(state);
  merger.Merge(kNoInstance);
  for (InstanceId id = 0; id < state.editor.instance_count(); ++id) {
    if (!state.editor.is_removed(id)) merger.Merge(id);
  }
}

}  // namespace gd::inline diff
