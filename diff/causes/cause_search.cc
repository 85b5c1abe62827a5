#include "diff/causes/cause_search.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/hash/hash.h"
#include "base/execution.h"
#include "codec/model/value.h"
#include "diff/causes/cause.h"
#include "diff/causes/change_facts.h"
#include "diff/causes/source_edits.h"
#include "diff/script/diff.h"

namespace gd::inline diff {

CauseSearch::CauseSearch(const Diff& diff, const SourceEdits& sources, const Execution& execution)
    : diff_(diff), sources_(sources), execution_(execution), is_claimed_(diff.changes.size()) {
  sets_ = Open(Operation::kSet);
}

std::string_view CauseSearch::class_name(uint32_t index) const {
  const Change& change = diff_.changes[index];
  return ViewOf(diff_, change).class_name(IdOf(change));
}

std::vector<uint32_t> CauseSearch::Open(Operation operation) const {
  std::vector<uint32_t> open;
  for (uint32_t index = 0; index < diff_.changes.size(); ++index) {
    const Change& change = diff_.changes[index];
    if (is_open(index) && change.operation == operation && !change.is_about_file()) {
      open.push_back(index);
    }
  }
  return open;
}

std::vector<uint32_t> CauseSearch::OpenSetsIn(InstanceId new_root) const {
  const auto id_of = [&](uint32_t index) { return diff_.changes[index].new_id; };
  const InstanceId end = new_view().tree().end(new_root);
  std::vector<uint32_t> open;
  for (auto set = std::ranges::lower_bound(sets_, new_root, {}, id_of);
       set != sets_.end() && id_of(*set) < end; ++set) {
    if (is_open(*set)) open.push_back(*set);
  }
  return open;
}

std::vector<const SourceEdit*> CauseSearch::OpenSourceEdits() const {
  std::vector<const SourceEdit*> open;
  for (const std::unique_ptr<SourceEdit>& edit : sources_.all()) {
    if (std::ranges::all_of(edit->changes, [&](uint32_t index) { return is_open(index); })) {
      open.push_back(edit.get());
    }
  }
  return open;
}

void CauseSearch::Claim(std::vector<uint32_t> changes, CauseTopic topic, CauseFacts facts) {
  if (changes.empty()) return;
  if (!std::ranges::is_sorted(changes)) std::ranges::sort(changes);
  for (const uint32_t index : changes) is_claimed_[index] = true;
  causes_.push_back({std::move(changes), topic, std::move(facts)});
}

size_t PathHashes::Of(InstanceId id) {
  std::vector<InstanceId> unhashed;
  for (; !hashes_.contains(id); id = view_.tree().parent(id)) unhashed.push_back(id);
  size_t hash = hashes_[id];
  for (; !unhashed.empty(); unhashed.pop_back()) {
    hash = hashes_[unhashed.back()] = absl::HashOf(hash, view_.name(unhashed.back()));
  }
  return hash;
}

}  // namespace gd::inline diff
