// Finds what saving a file explains better than an edit does.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "base/hash_table.h"
#include "codec/model/value.h"
#include "diff/causes/cause.h"
#include "diff/causes/cause_search.h"
#include "diff/causes/change_facts.h"
#include "diff/causes/finders.h"
#include "diff/geometry/drift.h"
#include "diff/script/diff.h"
#include "golden/schema/schema.h"
#include "golden/view/churn.h"
#include "golden/view/floats.h"
#include "golden/view/view.h"

namespace gd::inline diff {
namespace {

// One instance may well have been given a value by hand, unless Studio has no such property.
constexpr size_t kLeastUnknownCount = 2, kLeastKnownCount = 6;

// Whether a newer Studio could be the cause: a saved property is on one side only.
bool ComesOrGoes(const Change& change) {
  return (!change.old_value || !change.new_value) && !change.property.starts_with('@') &&
         change.property != "Tags" && change.property != kSourceProperty &&
         !Holds(change.old_value, Type::kRef) && !Holds(change.new_value, Type::kRef);
}

double LargestDifference(const Change& change) {
  const FloatWords before(change.old_value), after(change.new_value);
  double largest = 0;
  for (size_t i = 0; i < before.size(); ++i) {
    if (before.is_float(i) && before.bits(i) != after.bits(i)) {
      largest = std::max(largest, std::abs(double{before.number(i)} - after.number(i)));
    }
  }
  return largest;
}

}  // namespace

void FindDrift(CauseSearch& search) {
  SaveDrift facts;
  std::vector<uint32_t> changes;
  for (const uint32_t index : search.Open(Operation::kSet)) {
    const Drift drift = DriftBetween(search[index].old_value, search[index].new_value);
    if (drift == Drift::kNone) continue;
    changes.push_back(index);
    if (drift == Drift::kColorStep) {
      ++facts.color_step_count;
    } else {
      ++facts.rounding_count;
      facts.largest_rounding = std::max(facts.largest_rounding, LargestDifference(search[index]));
    }
  }
  search.Claim(std::move(changes), CauseTopic::kDrift, facts);
}

void FindChurn(CauseSearch& search) {
  ChurnFinder finder(search.old_view(), search.new_view());
  ChangeBins<Churn> by_kind;
  for (const uint32_t index : search.Open(Operation::kSet)) {
    const Change& change = search[index];
    const Churn churn = finder.Of(change.old_id, change.new_id, change.property, change.old_value,
                                  change.new_value);
    if (churn != Churn::kNone) by_kind[churn].push_back(index);
  }
  for (auto& [churn, changes] : by_kind) {
    search.Claim(std::move(changes), CauseTopic::kDrift, SaveChurn{churn});
  }
}

void FindUnionDataStores(CauseSearch& search) {
  const Diff& diff = search.diff();
  ChangeBins<InstanceId> by_service;
  for (const Operation operation : {Operation::kAdd, Operation::kRemove, Operation::kSet}) {
    for (const uint32_t index : search.Open(operation)) {
      const Change& change = search[index];
      const View& view = ViewOf(diff, change);
      InstanceId service = view.tree().parent(IdOf(change));
      // Anything else that is kept there, such as a script, must be seen.
      if (service == kNoInstance || !view.class_name(service).ends_with("CSGDictionaryService") ||
          search.class_name(index) != "BinaryStringValue" || change.descendant_count > 0 ||
          (operation == Operation::kSet && change.property != "Value")) {
        continue;
      }
      if (operation == Operation::kRemove) service = diff.matching.old_to_new[service];
      if (service != kNoInstance) by_service[service].push_back(index);
    }
  }
  for (auto& [service, changes] : by_service) {
    search.Claim(std::move(changes), CauseTopic::kDrift, UnionDataStore{service});
  }
}

void FindOneSidedProperties(CauseSearch& search) {
  HashMap<std::pair<std::string_view, std::string_view>, bool> known;
  const auto is_known = [&](std::string_view class_name, std::string_view property) {
    const auto [entry, is_new] = known.try_emplace({class_name, property});
    if (is_new) entry->second = ClassSchema(class_name).Find(property).has_value();
    return entry->second;
  };
  ChangeBins<std::tuple<std::string_view, bool, bool>> bins;
  for (const uint32_t index : search.Open(Operation::kSet)) {
    const Change& change = search[index];
    if (!ComesOrGoes(change)) continue;
    const bool is_in_schema =
        is_known(search.class_name(index), change.property) ||
        is_known(search.old_view().class_name(change.old_id), change.property);
    bins[{change.property, !change.old_value, is_in_schema}].push_back(index);
  }
  for (auto& [key, changes] : bins) {
    const bool is_in_schema = std::get<2>(key);
    if (changes.size() < (is_in_schema ? kLeastKnownCount : kLeastUnknownCount)) continue;
    search.Claim(std::move(changes), CauseTopic::kSaving, OneSidedProperty{is_in_schema});
  }
}

}  // namespace gd::inline diff
