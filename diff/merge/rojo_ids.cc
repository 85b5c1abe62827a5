#include "diff/merge/rojo_ids.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/hash_table.h"
#include "base/text.h"
#include "codec/model/attributes.h"
#include "diff/merge/result_values.h"
#include "golden/view/rojo.h"

namespace gd::inline diff {
namespace {

// As a file names them.
constexpr std::string_view kIdAttribute = kRojoId.substr(1);
constexpr std::string_view kTargetAttributePrefix = kRojoTargetPrefix.substr(1);

using RojoAttributes = HashMap<std::string_view, std::string_view>;

RojoAttributes RojoAttributesIn(Value blob) {
  RojoAttributes found;
  if (TextOf(blob).find("Rojo_") == std::string_view::npos) return found;
  Arena scratch;
  Attributes attributes;
  DecodeAttributes(blob.bytes(), scratch, attributes);
  for (const auto& [name, value] : attributes.entries) {
    if (name == kIdAttribute || name.starts_with(kTargetAttributePrefix))
      found[name] = TextOf(value);
  }
  return found;
}

// An id that several instances have leads to kNoInstance.
HashMap<std::string_view, InstanceId> IndexRojoIds(const View& view) {
  HashMap<std::string_view, InstanceId> holders;
  for (InstanceId id = 0; id < view.instance_count(); ++id) {
    if (view.rojo_id(id).empty()) continue;
    const auto [entry, is_new] = holders.try_emplace(view.rojo_id(id), id);
    if (!is_new) entry->second = kNoInstance;
  }
  return holders;
}

struct RojoLink {
  InstanceId source, target;
  std::string_view attribute, text;
};

class RojoRelinker {
 public:
  explicit RojoRelinker(MergeState& state)
      : state_(state),
        editor_(state.editor),
        side_holders_{IndexRojoIds(state.ours.view()), IndexRojoIds(state.theirs.view())} {}

  void Relink() {
    if (side_holders_[0].empty() && side_holders_[1].empty()) return;
    std::vector<RojoLink> links;
    for (InstanceId id = 0; id < editor_.instance_count(); ++id) {
      if (!editor_.is_removed(id)) Read(id, links);
    }
    for (const RojoLink& link : links) MakeIdUnique(link.target, link.text);
    for (const auto& [source, target, attribute, text] : links) {
      if (ids_.at(target) != text) Write(source, attribute, ids_.at(target));
    }
  }

 private:
  void Read(InstanceId id, std::vector<RojoLink>& links) {
    const RojoAttributes merged = RojoAttributesIn(editor_.Find(id, kAttributesProperty));
    if (merged.empty()) return;
    const auto attributes_in = [&](Version side) {
      const InstanceId side_id = state_.IdIn(side, id);
      if (side_id == kNoInstance) return RojoAttributes();
      return RojoAttributesIn(state_.view(side).document().Find(side_id, kAttributesProperty));
    };
    RojoAttributes ours = attributes_in(Version::kOurs), theirs = attributes_in(Version::kTheirs);
    const size_t first_link = links.size();
    for (const auto& [name, text] : merged) {
      if (text.empty()) continue;
      if (name == kIdAttribute) {
        ids_[id] = text;
        holders_[text].push_back(id);
        continue;
      }
      // One text can mean another instance on each side.
      const InstanceId base_id = state_.IdIn(Version::kBase, id);
      const bool is_theirs =
          ours[name] != text ||
          (theirs[name] == text &&
           (state_.theirs.Edited(base_id, Concat("@", name)) ||
            state_.theirs.Edited(base_id, name.substr(kTargetAttributePrefix.size()))));
      const InstanceId target =
          TargetOn(is_theirs ? Version::kTheirs : Version::kOurs, id, name, text);
      if (target != kNoInstance) links.push_back({id, target, name, text});
    }
    std::ranges::sort(links.begin() + static_cast<ptrdiff_t>(first_link), links.end(), {},
                      &RojoLink::attribute);
  }

  // A copy shares its original's id. The property that the attribute repeats then says which is
  // meant.
  InstanceId HolderByProperty(Version side, InstanceId source, std::string_view attribute,
                              std::string_view text) const {
    const View& view = state_.view(side);
    for (const Reference& reference : std::ranges::equal_range(
             view.references(), state_.IdIn(side, source), {}, &Reference::source)) {
      if (reference.name == attribute.substr(kTargetAttributePrefix.size()) &&
          view.rojo_id(reference.target) == text) {
        return reference.target;
      }
    }
    return kNoInstance;
  }

  InstanceId TargetOn(Version side, InstanceId source, std::string_view attribute,
                      std::string_view text) const {
    const auto& holders = side_holders_[static_cast<size_t>(side)];
    const auto holder = holders.find(text);
    if (holder == holders.end()) return kNoInstance;
    const bool is_shared = holder->second == kNoInstance;
    InstanceId id = state_.ResultOf(
        side, is_shared ? HolderByProperty(side, source, attribute, text) : holder->second);
    if (state_.replacements.contains(id)) id = state_.replacements.at(id);
    return id != kNoInstance && !editor_.is_removed(id) ? id : kNoInstance;
  }

  // A target that has lost its id gets `fallback`. Others that have its id get new ones.
  void MakeIdUnique(InstanceId target, std::string_view fallback) {
    if (!ids_.contains(target)) GiveId(target, fallback);
    for (const InstanceId other : std::exchange(holders_[ids_.at(target)], {target})) {
      if (other != target) GiveId(other, ids_.at(target));
    }
  }

  void GiveId(InstanceId id, std::string_view wanted) {
    std::string text(wanted);
    while (holders_.contains(text)) text = Concat(wanted, "-", ++renamed_count_);
    ids_[id] = editor_.arena().Copy(text);
    holders_[ids_[id]] = {id};
    Write(id, kIdAttribute, ids_[id]);
  }

  void Write(InstanceId id, std::string_view attribute, std::string_view text) {
    SetAttribute(editor_, id, attribute, Value(Type::kString, &text));
  }

  MergeState& state_;
  DocumentEditor& editor_;
  std::array<HashMap<std::string_view, InstanceId>, 2> side_holders_;
  HashMap<InstanceId, std::string_view> ids_;  // These two are of the result.
  HashMap<std::string_view, std::vector<InstanceId>> holders_;
  uint32_t renamed_count_ = 0;
};

}  // namespace

void RelinkRojoTargets(MergeState& state) { RojoRelinker(state).Relink(); }

}  // namespace gd::inline diff
