#include "diff/report/entries/subjects.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "base/text.h"
#include "codec/model/tree.h"
#include "codec/model/value.h"
#include "diff/causes/change_facts.h"
#include "diff/geometry/geometry.h"
#include "diff/report/entries/entry.h"
#include "diff/report/entries/wording.h"
#include "golden/text/spelling.h"
#include "golden/view/locator.h"
#include "golden/view/view.h"

namespace gd::inline diff {
namespace {

// A list of names is whole if it fits the first size. If not, it is only a few examples.
constexpr size_t kWholeNameListSize = 160, kCutNameListSize = 60;

std::string ClassText(const View& view, InstanceId id) {
  std::string text;
  AppendClassName(text, view.class_name(id));
  return text;
}

// Where to look for an instance in the world: at itself, its first child or its parent.
const CFrame* Landmark(const View& view, InstanceId id) {
  const CFrame* frame = view.placement(id);
  if (frame == nullptr && view.tree().descendant_count(id) > 0) frame = view.placement(id + 1);
  const InstanceId parent = view.tree().parent(id);
  return frame == nullptr && parent != kNoInstance ? view.placement(parent) : frame;
}

Phrase ListPhrase(Locator& locator, std::span<const InstanceId> ids) {
  const View& view = locator.view();
  Phrase phrase;
  for (size_t i = 0; i < ids.size(); ++i) {
    if (i > 0) phrase.Add(", ", PieceRole::kListBreak);
    if (i == 0 || view.class_name(ids[i]) != view.class_name(ids[i - 1])) {
      phrase.Add(ClassText(view, ids[i]) + " ");
    }
    phrase.Add(PlacePhrase(locator, ids[i]));
  }
  return phrase;
}

Phrase CrowdPhrase(Locator& locator, std::span<const InstanceId> ids) {
  const View& view = locator.view();
  Tally<std::string_view> classes, names;
  for (const InstanceId id : ids) {
    classes.Add(view.class_name(id), id);
    names.Add(view.name(id), id);
  }
  const bool all_parts = std::ranges::all_of(
      classes.bins(), [&](const auto& bin) { return view.placement(bin.first) != nullptr; });
  Phrase phrase(classes.size() == 1 ? Concat(Grouped(ids.size()), " × ", ClassText(view, ids[0]))
                                    : Counted(ids.size(), all_parts ? "part" : "instance"));
  if (names.size() == 1 && HaveNamesakeParents(view, ids)) {
    return phrase.Add(" at ").Add(locator.Path(ids[0]), PieceRole::kPath);
  }
  const bool named_as_class = classes.size() == 1 && view.name(ids[0]) == view.class_name(ids[0]);
  if (names.size() == 1 && !named_as_class) phrase.Add(" named " + NameText(view.name(ids[0])));
  if (const InstanceId ancestor = AncestorOfAll(view.tree(), ids); ancestor != kNoInstance) {
    phrase.Add(" in ").Add(PlacePhrase(locator, ancestor));
  }
  if (names.size() > 1) {
    std::string list;
    size_t cut_size = 0;
    for (const auto& [first, count] : names.bins()) {
      if (list.size() > kWholeNameListSize) {
        list = list.substr(0, cut_size) + ", …";
        break;
      }
      Append(list, list.empty() ? "" : ", ", NameText(view.name(first)));
      if (cut_size < kCutNameListSize) cut_size = list.size();
    }
    phrase.Add(Concat(" (", list, ")"), PieceRole::kRemark);
  }
  return phrase;
}

}  // namespace

bool HaveNamesakeParents(const View& view, std::span<const InstanceId> ids) {
  const Tree& tree = view.tree();
  bool several_parents = false;
  for (size_t i = 1; i < ids.size(); ++i) {
    for (InstanceId a = tree.parent(ids[i - 1]), b = tree.parent(ids[i]); a != b;
         a = tree.parent(a), b = tree.parent(b)) {
      if (a == kNoInstance || b == kNoInstance || view.name(a) != view.name(b)) return false;
      several_parents = true;
    }
  }
  return several_parents;
}

std::string RankRemark(Locator& locator, InstanceId id) {
  const Locator::Rank rank = id == kNoInstance ? Locator::Rank() : locator.RankOf(id);
  if (rank.count == 1) return "";
  std::string remark = Concat(" (#", rank.number, " of ", Grouped(rank.count));
  if (const CFrame* const frame = Landmark(locator.view(), id)) {
    Triple position = PositionOf(*frame);
    for (double& part : position) part = std::round(part * 10) / 10;
    Append(remark, ", near ", Rounded(position[0]), ", ", Rounded(position[1]), ", ",
           Rounded(position[2]));
  }
  return remark + ")";
}

Phrase PlacePhrase(Locator& locator, InstanceId id) {
  if (id == kNoInstance) return Phrase("the top level");
  return Phrase()
      .Add(locator.Path(id), PieceRole::kPath)
      .Add(RankRemark(locator, id), PieceRole::kRemark);
}

Phrase SubjectPhrase(Locator& locator, std::span<const InstanceId> ids, bool by_path) {
  return by_path ? ListPhrase(locator, ids) : CrowdPhrase(locator, ids);
}

InstanceId AncestorOfAll(const Tree& tree, std::span<const InstanceId> ids) {
  const auto [first, last] = std::ranges::minmax(ids);
  return CommonAncestor(tree, tree.parent(first), last);
}

}  // namespace gd::inline diff
