#include "diff/merge/additions.h"

#include <cstdint>
#include <optional>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "base/hash_table.h"
#include "diff/merge/equal_additions.h"
#include "golden/schema/schema.h"
#include "golden/view/noise.h"

namespace gd::inline diff {
namespace {

// Maps each key to the one instance that has it, or to kNoInstance if several do.
template <typename Key>
class OnlyHolders {
 public:
  void Add(const Key& key, InstanceId id) {
    const auto [entry, is_new] = holders_.try_emplace(key, id);
    if (!is_new) entry->second = kNoInstance;
  }
  bool Has(const Key& key) const { return holders_.contains(key); }
  InstanceId Find(const Key& key) const {
    const auto entry = holders_.find(key);
    return entry != holders_.end() ? entry->second : kNoInstance;
  }

 private:
  HashMap<Key, InstanceId> holders_;
};

using IdFields = std::tuple<uint64_t, uint32_t, uint32_t>;

IdFields FieldsOf(const UniqueId& id) { return {id.random, id.time, id.index}; }

OnlyHolders<IdFields> IndexUniqueIds(const View& view) {
  OnlyHolders<IdFields> holders;
  for (InstanceId id = 0; id < view.instance_count(); ++id) {
    if (const UniqueId* unique_id = view.unique_id(id)) holders.Add(FieldsOf(*unique_id), id);
  }
  return holders;
}

// Finds children by what makes two sides' additions one instance: their name, or else the class of
// one that Studio makes.
class ChildIndex {
 public:
  explicit ChildIndex(const View& view) : view_(view) {}

  using Role = std::pair<bool, std::string_view>;
  Role RoleOf(InstanceId id) const {
    return IsStudiosOwn(view_, id) ? Role(true, view_.class_name(id)) : Role(false, view_.name(id));
  }

  InstanceId OnlyChild(InstanceId parent, Role role) {
    if (indexed_.insert(parent).second) {
      for (const InstanceId id : view_.tree().children(parent)) {
        children_.Add({parent, RoleOf(id)}, id);
      }
    }
    return children_.Find({parent, role});
  }

 private:
  const View& view_;
  HashSet<InstanceId> indexed_;
  OnlyHolders<std::pair<InstanceId, Role>> children_;
};

class SharedAdditions {
 public:
  explicit SharedAdditions(const MergeState& state)
      : state_(state),
        ours_(state.ours.view()),
        theirs_(state.theirs.view()),
        ours_children_(ours_),
        theirs_children_(theirs_),
        equal_(state) {
    ours_ids_ = IndexUniqueIds(ours_);
    theirs_ids_ = IndexUniqueIds(theirs_);
    base_ids_ = IndexUniqueIds(state.base());
  }

  // Ours' addition that is the same instance as theirs', or kNoInstance.
  InstanceId Find(InstanceId parent, InstanceId theirs_id) {
    for (const InstanceId id : {WithSameId(parent, theirs_id), InSameRole(parent, theirs_id)}) {
      if (id != kNoInstance && state_.ours.ToBase(id) == kNoInstance &&
          state_.IdIn(Version::kTheirs, id) == kNoInstance &&
          ours_.class_name(id) == theirs_.class_name(theirs_id)) {
        return id;
      }
    }
    return equal_.Find(parent, theirs_id);
  }

 private:
  // After a cherry-pick both sides have one instance that the base lacks, and may have edited it.
  // But some tools copy an instance with its id, so the id must not be all that the two share.
  InstanceId WithSameId(InstanceId parent, InstanceId theirs_id) const {
    const UniqueId* unique_id = theirs_.unique_id(theirs_id);
    if (unique_id == nullptr) return kNoInstance;
    const IdFields fields = FieldsOf(*unique_id);
    const InstanceId id = ours_ids_.Find(fields);
    if (id == kNoInstance || theirs_ids_.Find(fields) != theirs_id || base_ids_.Has(fields)) {
      return kNoInstance;
    }
    const bool is_renamed = ours_.tree().parent(id) == parent &&
                            ours_.content_hash(id) == theirs_.content_hash(theirs_id) &&
                            ours_.content_hash(id) != Hash128();
    return ours_.name(id) == theirs_.name(theirs_id) || is_renamed ? id : kNoInstance;
  }

  // Two scripts become one so that their lines can be merged, as git does for two added files. A
  // script that still has its class for a name was probably never meant to be the only one.
  InstanceId InSameRole(InstanceId parent, InstanceId theirs_id) {
    if (parent != kNoInstance && parent >= ours_.instance_count()) return kNoInstance;
    const std::string_view class_name = theirs_.class_name(theirs_id);
    const ChildIndex::Role role = theirs_children_.RoleOf(theirs_id);
    if (!role.first && !IsPlainContainer(theirs_, theirs_id) &&
        !(ClassSchema(class_name).IsA("LuaSourceContainer") && role.second != class_name)) {
      return kNoInstance;
    }
    return theirs_children_.OnlyChild(theirs_.tree().parent(theirs_id), role) == theirs_id
               ? ours_children_.OnlyChild(parent, role)
               : kNoInstance;
  }

  const MergeState& state_;
  const View &ours_, &theirs_;
  ChildIndex ours_children_, theirs_children_;
  OnlyHolders<IdFields> ours_ids_, theirs_ids_, base_ids_;
  EqualAdditions equal_;
};

bool AddsAnything(const Branch& branch) {
  for (InstanceId id = 0; id < branch.view().instance_count(); ++id) {
    if (branch.ToBase(id) == kNoInstance) return true;
  }
  return false;
}

}  // namespace

bool IsStudiosOwn(const View& view, InstanceId id) {
  const InstanceId parent = view.tree().parent(id);
  const std::string_view class_name = view.class_name(id);
  if (parent == kNoInstance) return !view.shown(id) || ClassSchema(class_name).is_service();
  return !view.shown(id) || IsStockInstance(view.class_name(parent), class_name, view.name(id));
}

bool IsPlainContainer(const View& view, InstanceId id) {
  return view.class_name(id) == "Folder" || view.class_name(id) == "Configuration";
}

void PlaceAdditions(MergeState& state, const std::vector<bool>& restored) {
  const View& theirs = state.theirs.view();
  std::optional<SharedAdditions> shared;
  if (AddsAnything(state.ours) && AddsAnything(state.theirs)) shared.emplace(state);
  for (InstanceId id = 0; id < theirs.instance_count(); ++id) {
    const InstanceId base_id = state.theirs.ToBase(id), theirs_parent = theirs.tree().parent(id);
    if (!state.IsLeftOut(id) || state.IsLeftOut(theirs_parent)) continue;
    if (base_id != kNoInstance && !restored[base_id]) continue;
    const InstanceId parent = state.ResultOf(theirs_parent);
    const InstanceId same =
        shared && base_id == kNoInstance ? shared->Find(parent, id) : kNoInstance;
    if (same != kNoInstance) {
      state.Pair(id, same);
    } else if (base_id != kNoInstance || !state.IsFrozen(state.theirs.ToBase(theirs_parent))) {
      state.Pair(id, state.editor.Add(parent, theirs.class_name(id)));
    }
  }
}

}  // namespace gd::inline diff
