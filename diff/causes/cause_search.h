#ifndef GOLDENDIFF_DIFF_CAUSES_CAUSE_SEARCH_H_
#define GOLDENDIFF_DIFF_CAUSES_CAUSE_SEARCH_H_

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "base/execution.h"
#include "base/hash_table.h"
#include "codec/model/value.h"
#include "diff/causes/cause.h"
#include "diff/causes/change_facts.h"
#include "diff/causes/source_edits.h"
#include "diff/script/diff.h"
#include "golden/view/view.h"

// What the finders of causes share: the diff, and which of its changes are still open, meaning
// that no cause has claimed them. finders.h has an example.
namespace gd::inline diff {

// Fewer instances than this read better one by one.
inline constexpr size_t kManyInstances = 4;

class CauseSearch {
 public:
  CauseSearch(const Diff& diff, const SourceEdits& sources, const Execution& execution);

  const Diff& diff() const { return diff_; }
  const View& old_view() const { return *diff_.old_view; }
  const View& new_view() const { return *diff_.new_view; }
  const Execution& execution() const { return execution_; }
  ValueInspector& values() { return values_; }

  // A change is known by its index in Diff::changes.
  const Change& operator[](uint32_t index) const { return diff_.changes[index]; }
  std::string_view class_name(uint32_t index) const;
  bool is_open(uint32_t index) const { return !is_claimed_[index]; }

  // These are in order, and leave out changes to the file itself.
  std::vector<uint32_t> Open(Operation operation) const;
  std::vector<uint32_t> OpenSetsIn(InstanceId new_root) const;  // Of it and its descendants.
  std::vector<const SourceEdit*> OpenSourceEdits() const;

  // The changes must be open, and may be in any order. Claiming none does nothing.
  void Claim(std::vector<uint32_t> changes, CauseTopic topic, CauseFacts facts);

  std::vector<Cause> Finish() { return std::move(causes_); }

 private:
  const Diff& diff_;
  const SourceEdits& sources_;
  const Execution& execution_;
  ValueInspector values_;
  std::vector<bool> is_claimed_;
  std::vector<uint32_t> sets_;  // In the order of their new instances.
  std::vector<Cause> causes_;
};

// Collects changes by key. It keeps the order in which keys first came, as a hash table would not.
template <typename Key>
class ChangeBins {
 public:
  struct Bin {
    Key key;
    std::vector<uint32_t> changes;
  };

  std::vector<uint32_t>& operator[](const Key& key) {
    const auto [entry, is_new] = indexes_.try_emplace(key, bins_.size());
    if (is_new) bins_.push_back({key, {}});
    return bins_[entry->second].changes;
  }
  auto begin() { return bins_.begin(); }
  auto end() { return bins_.end(); }

 private:
  HashMap<Key, size_t> indexes_;
  std::vector<Bin> bins_;
};

// Gives equal hashes to the instances of a view that have one path.
class PathHashes {
 public:
  explicit PathHashes(const View& view) : view_(view) {}
  size_t Of(InstanceId id);

 private:
  const View& view_;
  HashMap<InstanceId, size_t> hashes_{{kNoInstance, 0}};
};

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_CAUSES_CAUSE_SEARCH_H_
