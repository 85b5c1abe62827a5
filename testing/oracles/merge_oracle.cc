#include "testing/oracles/merge_oracle.h"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.h"
#include "diff/script/diff.h"
#include "golden/generate/generator.h"
#include "golden/generate/resave.h"
#include "golden/path/path.h"
#include "golden/view/comparer.h"
#include "testing/oracles/likeness.h"
#include "testing/support/status_matchers.h"

namespace gd::inline harness {
namespace {

constexpr int kMostVariantsToTry = 64;

std::string FaultInContent(const Diff& diff) {
  constexpr std::string_view kFaults[] = {"extra ",    "missing ",     "misplaced ",
                                          "misnamed ", "wrong value ", "reordered "};
  std::string text;
  int count = 0;
  for (const Change& change : diff.changes) {
    if (change.operation == Operation::kSet &&
        DiffersByRounding(change.old_value, change.new_value)) {
      continue;
    }
    if (++count > 3) continue;
    const bool is_new = change.old_id == kNoInstance;
    const View& view = is_new ? *diff.new_view : *diff.old_view;
    Append(text, kFaults[static_cast<int>(change.operation)],
           PathText(view.document(), is_new ? change.new_id : change.old_id), " ", change.property,
           "; ");
  }
  return count == 0 ? "" : Concat(text, count, " in all");
}

// Needs no matching, which rounding can mislead among hundreds of namesakes.
bool AreAlikeInOrder(const View& meant, const View& merged) {
  if (meant.instance_count() != merged.instance_count()) return false;
  PropertyComparer comparer(meant, merged, /*tolerance=*/0);
  Arena arena;
  std::vector<PropertyDifference> differences;
  const auto is_rounding = [](const PropertyDifference& difference) {
    return DiffersByRounding(difference.old_value, difference.new_value);
  };
  for (InstanceId id = 0; id < meant.instance_count(); ++id) {
    if (meant.tree().parent(id) != merged.tree().parent(id) || meant.name(id) != merged.name(id) ||
        meant.class_name(id) != merged.class_name(id)) {
      return false;
    }
    differences.clear();
    comparer.Compare(id, id, std::equal_to<>(), arena, differences);
    if (!std::ranges::all_of(differences, is_rounding)) return false;
  }
  return true;
}

// Siblings that are equal may stand in for each other.
std::string FaultInOrder(const Diff& diff, const MeantMerge& meant) {
  const std::vector<uint64_t> hashes = SubtreeHashes(*diff.old_view);
  const auto merged_id = [&](InstanceId id) { return diff.matching.old_to_new[id]; };
  const auto hash_of = [&](InstanceId id) { return hashes[id]; };
  for (std::vector<InstanceId> order : meant.orders) {
    std::erase_if(order, [&](InstanceId id) { return !diff.old_view->shown(id); });
    std::vector<InstanceId> merged_order = order;
    std::ranges::sort(merged_order, {}, merged_id);
    const auto first = std::ranges::mismatch(order, merged_order, {}, hash_of, hash_of).in1;
    if (first != order.end()) return Concat("out of order ", PathText(*meant.document, *first));
  }
  return "";
}

}  // namespace

std::string FaultInCleanMerge(const std::shared_ptr<const Document>& base,
                              const std::array<TrueBranch, 2>& branches,
                              const std::shared_ptr<const Document>& merged) {
  const auto merged_view = Must(View::Create(WithoutIds(merged), {}));
  EveryCase<MeantMerge> variants(
      [&](Random& choices) { return MergeByTrueIdentity(base, branches, choices); });
  std::string first_fault;
  for (int i = 0; i < kMostVariantsToTry; ++i) {
    const std::optional<MeantMerge> meant = variants.Next();
    if (!meant) break;
    std::string fault = Concat("no conflict for ", meant->disagreement);
    if (meant->document != nullptr) {
      if (meant->is_undefined) return "";
      const Diff diff = Must(DiffViews(Must(View::Create(meant->document, {})), merged_view));
      fault = FaultInContent(diff);
      if (!fault.empty() && AreAlikeInOrder(*diff.old_view, *merged_view)) return "";
      if (fault.empty()) fault = FaultInOrder(diff, *meant);
      if (fault.empty()) return "";
    }
    if (first_fault.empty()) first_fault = fault;
  }
  return first_fault;
}

}  // namespace gd::inline harness
