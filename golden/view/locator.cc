#include "golden/view/locator.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/hash_table.h"
#include "base/text.h"
#include "codec/model/value.h"
#include "golden/path/path.h"

namespace gd::inline golden {

Locator::Rank Locator::RankOf(InstanceId id) {
  const Place* const place = Find(id);
  if (place == nullptr) return {};
  return {place->number, static_cast<uint32_t>(namesakes_[place->namesakes].ids.size())};
}

uint32_t Locator::SiblingNumber(InstanceId id) {
  const Place* const place = Find(id);
  return place == nullptr ? 1 : place->sibling_number;
}

std::string Locator::Path(InstanceId id) const {
  std::vector<std::string_view> names;
  for (; id != kNoInstance; id = view_.tree().parent(id)) names.push_back(view_.name(id));
  std::ranges::reverse(names);
  return PathText(names);
}

void Locator::AppendTarget(std::string& text, InstanceId id) {
  text += Path(id);
  if (const Rank rank = RankOf(id); rank.count > 1) Append(text, " #", rank.number);
}

const Locator::Place* Locator::Find(InstanceId id) {
  static constexpr Place kRoot{0, 1, 1};
  places_.resize(view_.instance_count());
  std::vector<InstanceId> unplaced;
  for (; id != kNoInstance && places_[id].number == 0; id = view_.tree().parent(id)) {
    unplaced.push_back(id);
  }
  const Place* place = id == kNoInstance ? &kRoot : &places_[id];
  for (; !unplaced.empty(); unplaced.pop_back()) {
    IndexChildren(place->namesakes);
    place = &places_[unplaced.back()];
    if (place->number == 0) return nullptr;
  }
  return place;
}

void Locator::IndexChildren(uint32_t parents) {
  if (std::exchange(namesakes_[parents].children_indexed, true)) return;
  HashMap<std::string_view, uint32_t> by_name;
  std::vector<std::pair<InstanceId, uint32_t>> children;  // With their sibling numbers.
  std::string_view last_name;
  uint32_t index = 0;
  const auto class_of = [this](const auto& child) { return view_.class_name(child.first); };
  for (const InstanceId parent : std::vector(namesakes_[parents].ids)) {
    children.clear();
    for (const InstanceId child : view_.tree().children(parent)) {
      if (view_.shown(child)) children.emplace_back(child, children.size() + 1);
    }
    if (!view_.options().ordered && !std::ranges::is_sorted(children, {}, class_of)) {
      // Thousands of siblings have a few classes, and mostly that of the one before.
      std::map<std::string_view, decltype(children)> by_class;
      auto last = by_class.end();
      for (const auto& child : children) {
        if (last == by_class.end() || last->first.data() != class_of(child).data() ||
            last->first.size() != class_of(child).size()) {
          last = by_class.try_emplace(class_of(child)).first;
        }
        last->second.push_back(child);
      }
      auto next = children.begin();
      for (const auto& [name, members] : by_class) next = std::ranges::copy(members, next).out;
    }
    for (const auto& [child, sibling_number] : children) {
      // Most have the name of the one before.
      if (const std::string_view name = view_.name(child); index == 0 || name != last_name) {
        last_name = name;
        index = by_name.try_emplace(name, namesakes_.size()).first->second;
        if (index == namesakes_.size()) namesakes_.emplace_back();
      }
      std::vector<InstanceId>& ids = namesakes_[index].ids;
      ids.push_back(child);
      places_[child] = {index, static_cast<uint32_t>(ids.size()), sibling_number};
    }
  }
}

}  // namespace gd::inline golden
