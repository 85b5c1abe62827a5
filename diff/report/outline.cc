#include "diff/report/outline.h"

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
#include "diff/report/change_facts.h"
#include "diff/report/motion.h"
#include "diff/script/diff.h"
#include "golden/schema/schema.h"

namespace gd {
namespace {

using Reason = ChangeOutline::Reason;

// How many lines it takes before they fold into one. The more a fold leaves out, the more it takes.
constexpr size_t kSameEverything = 2;
constexpr size_t kSameButForPlace = 6;
constexpr size_t kSameButForName = 12;
constexpr size_t kSameKindOnly = 60;
constexpr size_t kSparedGroupCount = 8;  // The largest groups stay out of that last fold.

constexpr size_t kMaxMotionCount = 200;

// Equal for instances with one path.
class PathHashes {
 public:
  explicit PathHashes(const View& view) : view_(view) {}

  size_t Of(InstanceId id) {
    std::vector<InstanceId> unhashed;
    for (; !hashes_.contains(id); id = view_.tree().parent(id)) unhashed.push_back(id);
    size_t hash = hashes_[id];
    for (; !unhashed.empty(); unhashed.pop_back()) {
      hash = hashes_[unhashed.back()] = absl::HashOf(hash, view_.name(unhashed.back()));
    }
    return hash;
  }

 private:
  const View& view_;
  HashMap<InstanceId, size_t> hashes_{{kNoInstance, 0}};
};

// Whether a newer Studio could be the cause: a saved property is on one side only.
bool ComesOrGoes(const Change& change) {
  return (!change.old_value || !change.new_value) && !change.property.starts_with('@') &&
         change.property != "Tags" && change.property != "Source" &&
         !Holds(change.old_value, Type::kRef) && !Holds(change.new_value, Type::kRef);
}

// Sorts changes into groups, each known by its first change.
class Grouper {
 public:
  explicit Grouper(const Diff& diff)
      : diff_(diff),
        leaders_(diff.changes.size()),
        sizes_(diff.changes.size(), 1),
        reasons_(diff.changes.size(), Reason::kAlike) {
    std::iota(leaders_.begin(), leaders_.end(), 0);
  }

  void Group(std::span<const SharedMotion> motions) {
    for (const SharedMotion& motion : motions) {
      for (const uint32_t index : motion.changes) {
        Join(index, motion.changes.front());
        reasons_[index] = Reason::kMotion;
      }
    }
    GroupSubtrees(Operation::kAdd);
    GroupSubtrees(Operation::kRemove);
    GroupMoves();
    GroupRenames();
    Start(Operation::kReorder);
    Fold(kManyInstances, [&](const Change& change) { return NewParent(change); });
    Fold(kSameKindOnly, [](const Change&) { return 0; });
    GroupSets();
    GroupTwins();
    for (uint32_t& leader : leaders_) leader = leaders_[leader];  // A leader precedes its group.
  }

  uint32_t leader(uint32_t index) const { return leaders_[index]; }
  uint32_t size(uint32_t leader) const { return sizes_[leader]; }
  Reason reason(uint32_t leader) const { return reasons_[leader]; }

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
  bool IsAlone(uint32_t index) const { return leaders_[index] == index && sizes_[index] == 1; }

  void Join(uint32_t index, uint32_t leader) {
    if (index == leader) return;
    leaders_[index] = leader;
    sizes_[leader] += sizes_[index];
  }

  void Start(Operation operation) {
    open_.clear();
    for (uint32_t index = 0; index < diff_.changes.size(); ++index) {
      const Change& change = diff_.changes[index];
      if (change.operation == operation && reasons_[index] == Reason::kAlike &&
          !IsAboutFile(change)) {
        open_.push_back(index);
      }
    }
  }

  // Joins the open groups that share a key, if there are `least_count` of them. The key must hold
  // for a whole group. With a reason, the result is closed to later folds.
  void Fold(size_t least_count, absl::FunctionRef<Key(const Change&)> key_of,
            std::optional<Reason> closing_reason = std::nullopt) {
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
      if (folds && closing_reason) {
        reasons_[open_[i]] = *closing_reason;
      } else if (!folds || firsts[i] == i) {
        still_open.push_back(open_[i]);
      }
    }
    open_.swap(still_open);
  }

  // The last resort, against a report too long to read.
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

  // Scripts are code to review, so those with different names never share a line.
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
        kSameButForPlace, [&](const Change& c) { return absl::HashOf(ClassOf(c), NameOf(c)); },
        Reason::kAlike);
    Fold(kSameButForName,
         [&](const Change& c) { return UnlessScript(c, absl::HashOf(parent_of(c), ClassOf(c))); });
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
        1,
        [&](const Change& c) {
          return values_.ChangesOnlyLineEndings(c) ? absl::HashOf(c.property) : Key();
        },
        Reason::kLineEndings);
    HashMap<std::pair<std::string_view, std::string_view>, bool> unknown;
    Fold(
        kSameEverything,
        [&](const Change& c) -> Key {
          if (!ComesOrGoes(c)) return std::nullopt;
          const auto [entry, is_new] = unknown.try_emplace(std::pair(ClassOf(c), c.property));
          if (is_new) {
            entry->second = !ClassSchema(ClassOf(c)).Find(c.property) &&
                            !ClassSchema(diff_.old_view->class_name(c.old_id)).Find(c.property);
          }
          return entry->second ? absl::HashOf(c.property, !c.old_value) : Key();
        },
        Reason::kUnknownProperty);
    Fold(
        kSameButForPlace,
        [](const Change& c) {
          return ComesOrGoes(c) ? absl::HashOf(c.property, !c.old_value) : Key();
        },
        Reason::kNewOrRetiredProperty);
    Fold(
        kManyInstances,
        [](const Change& c) { return RoundingError(c) ? absl::HashOf(c.property) : Key(); },
        Reason::kRounding);
    Fold(
        kSameEverything,
        [&](const Change& c) { return values_.ChangesLines(c) ? HashOfSet(c) : Key(); },
        Reason::kAlike);
    std::erase_if(open_, [&](uint32_t index) {
      return diff_.changes[index].property == "Source";  // Every edit to code is shown.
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
  void GroupTwins() {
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

  const Diff& diff_;
  ValueInspector values_;
  std::vector<uint32_t> leaders_;
  std::vector<uint32_t> sizes_;  // By leader, as are the reasons.
  std::vector<Reason> reasons_;
  std::vector<uint32_t> open_;  // The leaders that the next fold looks at, in order.
};

std::vector<SharedMotion> MotionsWorthALine(const Diff& diff) {
  std::vector<SharedMotion> motions = FindMotions(diff);
  // A few loose parts read better beside their other changes, such as a new Size.
  std::erase_if(motions, [](const SharedMotion& motion) {
    return motion.changes.size() < kManyInstances &&
           (motion.is_rounding || motion.roots.size() == motion.changes.size());
  });
  if (motions.size() > kMaxMotionCount) {
    std::ranges::stable_sort(motions, std::greater(), &SharedMotion::part_count);
    motions.resize(kSparedGroupCount);
  }
  return motions;
}

}  // namespace

ChangeOutline::ChangeOutline(const Diff& diff, bool verbose) : changes_(diff.changes.size()) {
  Grouper grouper(diff);
  if (!verbose) {
    motions_ = MotionsWorthALine(diff);
    grouper.Group(motions_);
  }
  HashMap<uint32_t, const SharedMotion*> motion_of_leader;
  for (const SharedMotion& motion : motions_) motion_of_leader[motion.changes.front()] = &motion;

  std::vector<Row> rows;
  std::vector<uint32_t> next_slots(diff.changes.size());  // By leader.
  uint32_t used = 0;
  for (uint32_t index = 0; index < diff.changes.size(); ++index) {
    const uint32_t leader = grouper.leader(index);
    if (leader == index) {
      next_slots[leader] = used;
      const Reason reason = grouper.reason(leader);
      rows.push_back({std::span(changes_).subspan(used, grouper.size(leader)), reason,
                      reason == Reason::kMotion ? motion_of_leader[leader] : nullptr});
      used += grouper.size(leader);
    }
    changes_[next_slots[leader]++] = index;
  }

  HashMap<size_t, uint32_t> item_of_instances;
  std::vector<uint32_t> items;  // By row.
  item_starts_ = {0};
  for (const Row& row : rows) {
    const Change& first = diff.changes[row.changes.front()];
    size_t key = absl::HashOf(first.operation == Operation::kRemove);
    if (row.motion != nullptr) {
      key = absl::HashOf(row.motion);
    } else {
      for (const uint32_t index : row.changes) key = absl::HashOf(key, IdOf(diff.changes[index]));
    }
    const auto [entry, is_new] = item_of_instances.try_emplace(key, item_of_instances.size());
    if (is_new) item_starts_.push_back(0);
    items.push_back(entry->second);
    ++item_starts_[entry->second + 1];
  }
  std::partial_sum(item_starts_.begin(), item_starts_.end(), item_starts_.begin());
  next_slots.assign(item_starts_.begin(), item_starts_.end());
  rows_.resize(rows.size());
  for (size_t row = 0; row < rows.size(); ++row) rows_[next_slots[items[row]]++] = rows[row];
}

}  // namespace gd
