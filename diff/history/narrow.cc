#include "diff/history/narrow.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "base/hash_table.h"
#include "diff/match/matching.h"
#include "golden/schema/schema.h"
#include "golden/view/view.h"

namespace gd::inline diff {
namespace {

class ScopeFilter {
 public:
  ScopeFilter(const Diff& diff, const DiffScope& scope) : diff_(diff), scope_(scope) {}

  bool HasOld(InstanceId id) const { return Has(*diff_.old_view, scope_.old_root, id); }
  bool HasNew(InstanceId id) const { return Has(*diff_.new_view, scope_.new_root, id); }

  bool Keeps(const Change& change) const {
    if (!HasOld(change.old_id) && !HasNew(change.new_id)) return false;
    if (scope_.property.empty()) return true;
    switch (change.operation) {
      case Operation::kAdd:
        return change.new_id == scope_.new_root;
      case Operation::kRemove:
        return change.old_id == scope_.old_root;
      case Operation::kRename:
        return scope_.property == "Name";
      case Operation::kMove:
        return scope_.property == "Parent";
      case Operation::kReorder:
        return false;
      case Operation::kSet:
        break;
    }
    if (change.property == scope_.property) return true;
    if (change.is_about_file()) return false;
    const std::optional<PropertySchema> alias =
        ClassSchema(diff_.new_view->class_name(change.new_id)).Find(scope_.property);
    return alias && alias->name == change.property;
  }

 private:
  bool Has(const View& view, InstanceId root, InstanceId id) const {
    if (root == kNoInstance) return scope_.old_root == scope_.new_root;
    return view.tree().Contains(root, id);
  }

  const Diff& diff_;
  DiffScope scope_;
};

// How many instances come or go with `root`, if it has no change of its own because it comes or
// goes with its parent.
std::optional<uint32_t> CountIfCarriedAlong(const View& view, std::span<const InstanceId> partners,
                                            InstanceId root) {
  const auto is_unpaired = [&](InstanceId id) {
    return id != kNoInstance && view.shown(id) && partners[id] == kNoInstance;
  };
  if (!is_unpaired(root) || !is_unpaired(view.tree().parent(root))) return std::nullopt;
  uint32_t count = 0;
  for (InstanceId id = root + 1; id < view.tree().end(root); ++id) {
    if (is_unpaired(id)) {
      ++count;
    } else {
      id = view.tree().end(id) - 1;
    }
  }
  return count;
}

// A report that shows a removal need not list the references that it cleared. But the removal may
// be out of scope, and the scope's own root is asked about property by property.
void AddClearedReferences(const ScopeFilter& filter, const DiffScope& scope, Diff& diff) {
  HashSet<std::pair<InstanceId, std::string_view>> listed;
  for (const Change& change : diff.changes) listed.emplace(change.old_id, change.property);
  for (const auto& [name, source, target] : diff.old_view->references()) {
    const InstanceId partner = diff.matching.old_to_new[source];
    if (partner == kNoInstance || diff.matching.old_to_new[target] != kNoInstance) continue;
    if (filter.HasOld(target) && source != scope.old_root && scope.property.empty()) continue;
    Change change{
        .operation = Operation::kSet, .old_id = source, .new_id = partner, .property = name};
    if (!filter.Keeps(change) || listed.contains(std::pair(source, name))) continue;
    change.old_value = Store(diff.arena, Type::kRef, target);
    change.new_value = ZeroValue(Type::kRef);
    diff.changes.push_back(change);
  }
}

// Gives the changes the order that diff.h promises.
void SortChanges(Diff& diff) {
  std::ranges::stable_sort(diff.changes, {}, [&](const Change& change) {
    const bool is_removal = change.operation == Operation::kRemove;
    InstanceId place = change.new_id;
    if (is_removal) {
      const InstanceId parent = diff.old_view->tree().parent(change.old_id);
      place = parent == kNoInstance ? parent : diff.matching.old_to_new[parent];
    }
    return std::pair(place + 1, is_removal);  // The top level wraps to 0.
  });
}

}  // namespace

Diff NarrowDiff(const std::shared_ptr<const Diff>& whole, const DiffScope& scope) {
  Diff diff{.old_view = whole->old_view, .new_view = whole->new_view, .matching = whole->matching};
  diff.arena.KeepAlive(whole);
  const ScopeFilter filter(*whole, scope);
  for (const Change& change : whole->changes) {
    if (filter.Keeps(change)) diff.changes.push_back(change);
  }
  const size_t kept_count = diff.changes.size();
  const Matching& matching = diff.matching;
  if (const auto count = CountIfCarriedAlong(*diff.old_view, matching.old_to_new, scope.old_root)) {
    diff.changes.push_back({Operation::kRemove, scope.old_root, kNoInstance, *count});
  }
  if (const auto count = CountIfCarriedAlong(*diff.new_view, matching.new_to_old, scope.new_root)) {
    diff.changes.push_back({Operation::kAdd, kNoInstance, scope.new_root, *count});
  }
  AddClearedReferences(filter, scope, diff);
  if (diff.changes.size() > kept_count) SortChanges(diff);
  return diff;
}

bool IsFateInDoubt(const Diff& diff, InstanceId old_id) {
  return diff.matching.reasons[old_id].certainty == Certainty::kInDoubt;
}

bool IsOriginInDoubt(const Diff& diff, InstanceId new_id) {
  const InstanceId old_id = diff.matching.new_to_old[new_id];
  if (old_id != kNoInstance) return IsFateInDoubt(diff, old_id);
  return std::ranges::any_of(diff.matching.doubts, [&](const Doubt& doubt) {
    return std::ranges::any_of(doubt.new_ids, [&](InstanceId member) {
      return diff.matching.new_to_old[member] == kNoInstance &&
             diff.new_view->tree().Contains(member, new_id);
    });
  });
}

}  // namespace gd::inline diff
