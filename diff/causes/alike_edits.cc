// Groups what no other cause explains: the same operation on many instances, and then all the
// operations on the same instances.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <numeric>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/hash/hash.h"
#include "base/hash_table.h"
#include "codec/model/value.h"
#include "diff/causes/cause.h"
#include "diff/causes/cause_search.h"
#include "diff/causes/change_facts.h"
#include "diff/causes/finders.h"
#include "diff/script/diff.h"

namespace gd::inline diff {
namespace {

// How many groups it takes before they fold into one. The more a fold leaves out, the more it
// takes.
constexpr size_t kSameEverything = 2;
constexpr size_t kSameButForPlace = 6;
constexpr size_t kSiblingsOfOneClass = 6;
constexpr size_t kSameButForName = 12;
constexpr size_t kSameKindOnly = 1000;
constexpr size_t kSparedGroupCount = 8;  // The largest groups stay out of that last fold.

// Sorts the open changes into groups, each known by its first change, the leader.
class Grouper {
 public:
  explicit Grouper(CauseSearch& search)
      : search_(search),
        diff_(search.diff()),
        values_(search.values()),
        leaders_(diff_.changes.size()),
        sizes_(diff_.changes.size(), 1) {
    std::iota(leaders_.begin(), leaders_.end(), 0);
  }

  // Returns the leader of each change.
  std::vector<uint32_t> Run() {
    GroupSubtrees(Operation::kAdd);
    GroupSubtrees(Operation::kRemove);
    GroupMoves();
    GroupRenames();
    Start(Operation::kReorder);
    Fold(kManyInstances, [&](const Change& change) { return NewParent(change); });
    Fold(kSameKindOnly, [](const Change&) { return 0; });
    GroupSets();
    GroupIdenticallyEdited();
    for (uint32_t& leader : leaders_) leader = leaders_[leader];  // A leader precedes its group.
    return std::move(leaders_);
  }

 private:
  using Key = std::optional<size_t>;  // A hash. Nothing keeps a group out of a fold.

  InstanceId OldParent(const Change& change) const {
    return diff_.old_view->tree().parent(change.old_id);
  }
  InstanceId NewParent(const Change& change) const {
    return diff_.new_view->tree().parent(change.new_id);
  }
  std::string_view ClassOf(const Change& change) const {
    return ViewOf(diff_, change).class_name(IdOf(change));
  }
  std::string_view NameOf(const Change& change) const {
    return ViewOf(diff_, change).name(IdOf(change));
  }
  bool IsAlone(uint32_t index) const {
    return search_.is_open(index) && leaders_[index] == index && sizes_[index] == 1;
  }

  void Join(uint32_t index, uint32_t leader) {
    if (index == leader) return;
    leaders_[index] = leader;
    sizes_[leader] += sizes_[index];
  }

  void Start(Operation operation) { open_ = search_.Open(operation); }

  // Joins the open groups that share a key, if there are `least_count` of them. The key must hold
  // for a whole group. If it `closes`, later folds leave the result alone.
  void Fold(size_t least_count, absl::FunctionRef<Key(const Change&)> key_of, bool closes = false) {
    if (open_.size() < least_count) return;
    HashMap<size_t, uint32_t> first_with_key;
    std::vector<uint32_t> firsts(open_.size()), counts(open_.size());
    for (uint32_t i = 0; i < open_.size(); ++i) {
      const Key key = key_of(diff_.changes[open_[i]]);
      firsts[i] = key ? first_with_key.try_emplace(*key, i).first->second : i;
      if (key) ++counts[firsts[i]];
    }
    std::vector<uint32_t> still_open;
    for (uint32_t i = 0; i < open_.size(); ++i) {
      const bool folds = counts[firsts[i]] >= least_count;
      if (folds) Join(open_[i], open_[firsts[i]]);
      if (!folds || (firsts[i] == i && !closes)) still_open.push_back(open_[i]);
    }
    open_.swap(still_open);
  }

  // The last resort, which bounds the number of causes when everything changed in its own way.
  void FoldByKind(absl::FunctionRef<Key(const Change&)> key_of) {
    std::vector<uint32_t> large;
    for (const uint32_t leader : open_) {
      if (sizes_[leader] >= kManyInstances) large.push_back(leader);
    }
    std::ranges::stable_sort(large, std::greater(), [&](uint32_t i) { return sizes_[i]; });
    HashMap<size_t, size_t> counts;
    std::erase_if(large, [&](uint32_t leader) {
      return ++counts[key_of(diff_.changes[leader]).value_or(0)] > kSparedGroupCount;
    });
    std::ranges::sort(large);
    std::erase_if(open_,
                  [&](uint32_t leader) { return std::ranges::binary_search(large, leader); });
    Fold(kSameKindOnly, key_of);
  }

  // Scripts are code to review, so only siblings and namesakes share a line.
  Key UnlessScript(const Change& change, size_t key) const {
    return IsScript(ClassOf(change)) ? std::nullopt : Key(key);
  }

  void GroupSubtrees(Operation operation) {
    if (Start(operation); open_.size() < kSameEverything) return;
    PathHashes paths(ViewOf(diff_, diff_.changes[open_.front()]));
    const auto parent_of = [&](const Change& change) {
      return paths.Of(ViewOf(diff_, change).tree().parent(IdOf(change)));
    };
    Fold(kSameEverything,
         [&](const Change& c) { return absl::HashOf(parent_of(c), ClassOf(c), NameOf(c)); });
    Fold(
        kManyInstances, [&](const Change& c) { return absl::HashOf(ClassOf(c), NameOf(c)); },
        /*closes=*/true);
    Fold(kSiblingsOfOneClass,
         [&](const Change& c) { return absl::HashOf(parent_of(c), ClassOf(c)); });
    FoldByKind([&](const Change& c) { return UnlessScript(c, absl::HashOf(ClassOf(c))); });
  }

  void GroupMoves() {
    Start(Operation::kMove);
    PathHashes old_paths(*diff_.old_view), new_paths(*diff_.new_view);
    Fold(kManyInstances, [&](const Change& c) {
      return absl::HashOf(old_paths.Of(OldParent(c)), new_paths.Of(NewParent(c)));
    });
    Fold(kSameButForPlace, [&](const Change& c) { return new_paths.Of(NewParent(c)); });
    // Such as every Light that went from its model into that model's Bulb.
    Fold(kSameButForName, [&](const Change& c) {
      const InstanceId parent = NewParent(c);
      return parent == kNoInstance ? Key() : absl::HashOf(diff_.new_view->name(parent));
    });
    FoldByKind([](const Change&) { return 0; });
  }

  void GroupRenames() {
    Start(Operation::kRename);
    Fold(kManyInstances,
         [&](const Change& c) { return absl::HashOf(diff_.old_view->name(c.old_id), NameOf(c)); });
    Fold(kSameButForPlace, [&](const Change& c) { return absl::HashOf(NameOf(c)); });
    FoldByKind([](const Change&) { return 0; });
  }

  size_t HashOfSet(const Change& change) {
    return absl::HashOf(change.property, values_.Hash(*diff_.old_view, change.old_value),
                        values_.Hash(*diff_.new_view, change.new_value));
  }

  void GroupSets() {
    Start(Operation::kSet);
    Fold(
        kSameEverything,
        [&](const Change& c) { return values_.ChangesLines(c) ? HashOfSet(c) : Key(); },
        /*closes=*/true);
    std::erase_if(open_, [&](uint32_t index) {
      return diff_.changes[index].property == kSourceProperty;  // Every edit to code is shown.
    });
    // Selecting many instances and typing one value is one act, whatever they held before.
    Fold(kManyInstances, [&](const Change& c) {
      const std::optional<TagChanges> tags = TagChangesOf(c);
      return tags ? absl::HashOf(tags->added, tags->removed)
                  : absl::HashOf(c.property, values_.Hash(*diff_.new_view, c.new_value));
    });
    FoldByKind([](const Change& c) { return absl::HashOf(c.property); });
  }

  // Joins the few instances whose remaining changes are the very same sets.
  void GroupIdenticallyEdited() {
    HashMap<size_t, std::vector<uint32_t>> first_with_sets;
    std::vector<uint32_t> own;
    for (uint32_t index = 0; index < diff_.changes.size();) {
      const InstanceId id = diff_.changes[index].new_id;
      size_t hash = 0;
      bool only_sets = true;
      own.clear();
      for (; index < diff_.changes.size() && diff_.changes[index].new_id == id; ++index) {
        if (!IsAlone(index)) continue;
        only_sets = only_sets && diff_.changes[index].operation == Operation::kSet;
        hash = absl::HashOf(hash, HashOfSet(diff_.changes[index]));
        own.push_back(index);
      }
      if (own.empty() || !only_sets) continue;
      const std::vector<uint32_t>& first = first_with_sets.try_emplace(hash, own).first->second;
      for (size_t i = 0; i < std::min(own.size(), first.size()); ++i) Join(own[i], first[i]);
    }
  }

  const CauseSearch& search_;
  const Diff& diff_;
  ValueInspector& values_;
  std::vector<uint32_t> leaders_;
  std::vector<uint32_t> sizes_;  // By leader.
  std::vector<uint32_t> open_;   // The leaders that the next fold looks at, in order.
};

CauseTopic TopicOfEdits(const Diff& diff, std::span<const uint32_t> changes) {
  const Operation first = diff.changes[changes.front()].operation;
  if (first == Operation::kAdd) return CauseTopic::kAdded;
  if (first == Operation::kRemove) return CauseTopic::kRemoved;
  bool only_places = true, changes_tree = false;
  for (const uint32_t index : changes) {
    const Change& change = diff.changes[index];
    if (change.property == kSourceProperty) return CauseTopic::kCode;
    changes_tree = changes_tree || change.operation != Operation::kSet;
    only_places = only_places &&
                  (SetsFrame(change) || change.property == "Size" || change.property == "Position");
  }
  if (changes_tree) return CauseTopic::kMoved;
  return only_places ? CauseTopic::kPlacement : CauseTopic::kProperties;
}

}  // namespace

void FindAlikeEdits(CauseSearch& search) {
  const std::vector<uint32_t> leaders = Grouper(search).Run();
  std::vector<size_t> instance_hashes(leaders.size());  // By leader.
  for (uint32_t index = 0; index < leaders.size(); ++index) {
    size_t& hash = instance_hashes[leaders[index]];
    hash = absl::HashOf(hash, search[index].old_id, search[index].new_id);
  }
  ChangeBins<size_t> by_instances;
  for (uint32_t index = 0; index < leaders.size(); ++index) {
    if (search.is_open(index)) by_instances[instance_hashes[leaders[index]]].push_back(index);
  }
  for (auto& [hash, changes] : by_instances) {
    const CauseTopic topic = TopicOfEdits(search.diff(), changes);
    search.Claim(std::move(changes), topic, AlikeEdits{});
  }
}

}  // namespace gd::inline diff
