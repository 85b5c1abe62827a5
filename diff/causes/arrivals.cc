#include "diff/causes/arrivals.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/arena.h"
#include "base/hash_table.h"
#include "base/text.h"
#include "codec/model/value.h"
#include "diff/causes/asset_ids.h"
#include "diff/causes/change_facts.h"
#include "diff/causes/risky_code.h"
#include "diff/script/diff.h"
#include "golden/text/spelling.h"
#include "golden/view/view.h"

namespace gd::inline diff {
namespace {

// Each is a class and a property.
constexpr std::array<std::pair<std::string_view, std::string_view>, 8> kSettings = {{
    {"AssetService", "AllowInsertFreeAssets"},
    {"HttpService", "HttpEnabled"},
    {"InsertService", "AllowClientInsertModels"},
    {"InsertService", "AllowInsertFreeModels"},
    {"ServerScriptService", "LoadStringEnabled"},
    {"Workspace", "AllowThirdPartySales"},
    {"Workspace", "FilteringEnabled"},
    {"Workspace", "RejectCharacterDeletions"},
}};

class ArrivalFinder {
 public:
  explicit ArrivalFinder(const Diff& diff)
      : diff_(diff), view_(*diff.new_view), may_name_assets_(view_.instance_count()) {}

  std::vector<Arrival> Run() {
    for (const Change& change : diff_.changes) {
      if (change.operation == Operation::kAdd) {
        ForEachAddedOrRemoved(diff_, change, [&](InstanceId id) { AddInstance(id); });
      } else if (change.operation == Operation::kSet && !change.is_about_file()) {
        AddSet(change);
      }
    }
    AddAssets();
    std::ranges::stable_sort(
        arrivals_, {}, [](const Arrival& arrival) { return std::pair(arrival.kind, arrival.id); });
    return std::move(arrivals_);
  }

 private:
  void AddInstance(InstanceId id) {
    may_name_assets_[id] = true;
    AddByClass(id);
    if (IsScript(view_.class_name(id))) AddCode(id, "", SourceOf(view_, id));
    if (view_.tree().parent(id) != kNoInstance) return;
    Arena scratch;
    std::vector<Property> properties;
    view_.Properties(id, scratch, properties);
    for (const Property& property : properties) AddIfSetting(id, property);
  }

  void AddSet(const Change& change) {
    if ((change.new_value && HasViews(change.new_value.type())) ||
        Holds(change.new_value, Type::kInt64) || Holds(change.new_value, Type::kInt32)) {
      may_name_assets_[change.new_id] = true;
    }
    if (change.property == kClassNameProperty) {
      AddByClass(change.new_id);
    } else if (change.property == kSourceProperty) {
      AddCode(change.new_id, SourceOf(*diff_.old_view, change.old_id),
              SourceOf(view_, change.new_id));
    } else {
      AddIfSetting(change.new_id, NewProperty(change));
    }
  }

  void AddByClass(InstanceId id) {
    if (IsScript(view_.class_name(id))) arrivals_.push_back({ArrivalKind::kScript, id});
    if (IsRemote(view_.class_name(id))) arrivals_.push_back({ArrivalKind::kRemote, id});
  }

  void AddIfSetting(InstanceId id, const Property& property) {
    if (std::ranges::binary_search(kSettings, std::pair(view_.class_name(id), property.name))) {
      arrivals_.push_back({ArrivalKind::kSetting, id, 0,
                           Concat(property.name, " = ", ValueText(view_.document(), property))});
    }
  }

  // A use is new if the script has more of its like than it had.
  void AddCode(InstanceId id, std::string_view old_source, std::string_view new_source) {
    const auto [entry, is_new] = new_uses_.try_emplace({old_source, new_source});
    if (is_new) {
      std::vector<CodeUse> uses = RiskyCodeIn(new_source);
      HashMap<std::string, int64_t> old_counts;
      for (const CodeUse& use : RiskyCodeIn(uses.empty() ? "" : old_source)) ++old_counts[use.text];
      for (CodeUse& use : uses) {
        if (--old_counts[use.text] < 0) entry->second.push_back(std::move(use));
      }
    }
    for (const CodeUse& use : entry->second)
      arrivals_.push_back({use.kind, id, use.line, use.text});
  }

  void AddAssets() {
    HashMap<std::string, InstanceId> first_users;
    ForEachAssetId(
        view_.document(), [&](InstanceId id) -> bool { return may_name_assets_[id]; },
        [&](InstanceId id, const std::string& asset) {
          InstanceId& first = first_users.try_emplace(asset, id).first->second;
          first = std::min(first, id);
        });
    if (first_users.empty()) return;
    ForEachAssetId(
        diff_.old_view->document(), [](InstanceId) { return true; },
        [&](InstanceId, const std::string& asset) { first_users.erase(asset); });
    std::vector<std::pair<std::string_view, InstanceId>> assets(first_users.begin(),
                                                                first_users.end());
    std::ranges::sort(assets);
    for (const auto& [asset, id] : assets) {
      arrivals_.push_back({ArrivalKind::kAsset, id, 0, std::string(asset)});
    }
  }

  const Diff& diff_;
  const View& view_;
  std::vector<bool> may_name_assets_;
  // By the old and the new source, since a place may hold thousands of copies of one script.
  HashMap<std::pair<std::string_view, std::string_view>, std::vector<CodeUse>> new_uses_;
  std::vector<Arrival> arrivals_;
};

}  // namespace

std::vector<Arrival> FindArrivals(const Diff& diff) {
  return diff.equal() ? std::vector<Arrival>() : ArrivalFinder(diff).Run();
}

}  // namespace gd::inline diff
