// Words for what was added, removed, moved and renamed.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "base/text.h"
#include "codec/model/tree.h"
#include "codec/model/value.h"
#include "diff/causes/cause.h"
#include "diff/causes/change_facts.h"
#include "diff/report/entries/describer.h"
#include "diff/report/entries/entry.h"
#include "diff/report/entries/subjects.h"
#include "diff/report/entries/subtrees.h"
#include "diff/report/entries/value_phrases.h"
#include "diff/report/entries/wording.h"
#include "diff/script/diff.h"
#include "golden/path/quoting.h"
#include "golden/view/locator.h"
#include "golden/view/view.h"

namespace gd::inline diff {
namespace {

// Small instances, such as two BoolValues, are often equal by chance.
bool IsLikelyCopy(const Diff& diff, const Change& change) {
  if (change.copy_of == kNoInstance) return false;
  const View& view = *diff.new_view;
  return change.descendant_count > 0 || view.placement(change.new_id) != nullptr ||
         IsScript(view.class_name(change.new_id)) ||
         view.name(change.new_id) == diff.old_view->name(change.copy_of);
}

// "Garage", or for several parents "3 parents in Map".
Phrase ParentsPhrase(Locator& locator, std::span<const InstanceId> ids) {
  const Tree& tree = locator.view().tree();
  Tally<InstanceId> parents;
  for (const InstanceId id : ids) parents.Add(tree.parent(id), id);
  if (parents.size() == 1) return PlacePhrase(locator, tree.parent(ids[0]));
  Phrase phrase(Counted(parents.size(), "parent"));
  if (HaveNamesakeParents(locator.view(), ids)) {
    return phrase.Add(" at ").Add(locator.Path(tree.parent(ids[0])), PieceRole::kPath);
  }
  const InstanceId ancestor = AncestorOfAll(tree, ids);
  return ancestor == kNoInstance ? phrase : phrase.Add(" in ").Add(PlacePhrase(locator, ancestor));
}

Phrase RenameExample(const Describer& describer, const Change& change) {
  return Phrase(", such as ")
      .Add(Arrow(NameText(describer.old_side.view().name(change.old_id)),
                 NameText(describer.new_side.view().name(change.new_id))));
}

std::string RuleText(const RenamePattern& pattern) {
  const std::string from = WithVisibleSpaces(Quoted(pattern.from));
  const std::string to = WithVisibleSpaces(Quoted(pattern.to));
  switch (pattern.form) {
    case RenamePattern::Form::kPrefixed:
      return Concat("by putting ", to, " first");
    case RenamePattern::Form::kSuffixed:
      return Concat("by putting ", to, " last");
    case RenamePattern::Form::kRecased:
      return "in letter case only";
    case RenamePattern::Form::kNumbered:
      return pattern.to.empty() ? "to numbers" : Concat("to ", to, " and a number");
    case RenamePattern::Form::kReplaced:
      break;
  }
  return pattern.to.empty() ? "by dropping " + from : Concat("by replacing ", from, " with ", to);
}

}  // namespace

ReportEntry DescribeAddedOrRemoved(Describer& describer, ChangeIndexes changes) {
  const Change& first = describer[changes.front()];
  const bool added = first.operation == Operation::kAdd;
  Locator& locator = added ? describer.new_side : describer.old_side;
  ReportEntry entry{added ? ReportEntry::Kind::kAdded : ReportEntry::Kind::kRemoved};
  entry.subject =
      SubjectPhrase(locator, describer.Ids(changes, added ? &Change::new_id : &Change::old_id),
                    changes.size() == 1);
  Tally<InstanceId> originals;
  for (const uint32_t index : changes) originals.Add(describer[index].copy_of, index);
  if (originals.size() == 1 && IsLikelyCopy(describer.diff, first)) {
    entry.action.Add(changes.size() == 1 ? "copy of " : "copies of ")
        .Add(PlacePhrase(describer.old_side, first.copy_of));
  }
  if (const Phrase contents = ContentsPhrase(describer.diff, changes); !contents.empty()) {
    entry.action.Then(", ").Add(contents);
  }
  if (changes.size() == 1) {
    AppendContentsLines(describer.diff, first, locator, describer.options, entry.lines);
  }
  return entry;
}

Phrase MovePhrase(Describer& describer, ChangeIndexes changes) {
  const bool keeps_paths = std::ranges::all_of(changes, [&](uint32_t index) {
    return describer.old_side.Path(describer[index].old_id) ==
           describer.new_side.Path(describer[index].new_id);
  });
  const std::vector<InstanceId> ids = describer.Ids(changes, &Change::new_id);
  if (keeps_paths) {
    const InstanceId parent = describer.new_side.view().tree().parent(ids[0]);
    if (ids.size() > 1) return Phrase("moved into other parents with the same paths");
    return Phrase("moved into another parent with the same path")
        .Add(RankRemark(describer.new_side, parent), PieceRole::kRemark);
  }
  if (ids.size() == 1) return Phrase("moved to ").Add(PlacePhrase(describer.new_side, ids[0]));
  return Phrase("moved into ").Add(ParentsPhrase(describer.new_side, ids));
}

Phrase RenamePhrase(Describer& describer, ChangeIndexes changes) {
  const auto name_of = [&](uint32_t index) {
    return describer.new_side.view().name(describer[index].new_id);
  };
  if (std::ranges::count(changes, name_of(changes[0]), name_of) < std::ssize(changes)) {
    return Phrase("renamed").Add(RenameExample(describer, describer[changes[0]]));
  }
  return Phrase("renamed to ").Add(NameText(name_of(changes[0])), PieceRole::kNewValue);
}

EntryOr Describe(Describer& describer, ChangeIndexes changes, const WholeFile& facts) {
  ReportEntry entry = DescribeAddedOrRemoved(describer, changes);
  const View& view = facts.is_added ? describer.new_side.view() : describer.old_side.view();
  entry.subject = Phrase(std::string(kFileSubject));
  entry.action =
      Phrase(ShortList(changes.size(),
                       [&](size_t i) { return NameText(view.name(IdOf(describer[changes[i]]))); }))
          .Add(entry.action.empty() ? "" : ", ")
          .Add(entry.action);
  return entry;
}

EntryOr Describe(Describer& describer, ChangeIndexes changes, const Regrouping& facts) {
  const std::vector<uint32_t> moves = describer.WithOperation(changes, Operation::kMove);
  const Phrase contents = ContentsPhrase(
      describer.diff,
      describer.WithOperation(changes, facts.is_grouping ? Operation::kAdd : Operation::kRemove));
  const Phrase containers =
      SubjectPhrase(facts.is_grouping ? describer.new_side : describer.old_side, facts.containers,
                    facts.containers.size() == 1);
  ReportEntry entry{ReportEntry::Kind::kMoved};
  if (facts.is_grouping) {
    entry.subject =
        SubjectPhrase(describer.old_side, describer.Ids(moves, &Change::old_id), moves.size() == 1);
    entry.action.Add(facts.containers.size() == 1 ? "grouped into new " : "grouped into ")
        .Add(containers);
    if (!contents.empty()) entry.action.Add(", added ").Add(contents);
    entry.focus = facts.containers[0];
    return entry;
  }
  entry.subject = containers;
  entry.action
      .Add(Concat("ungrouped, leaving ", Counted(moves.size(), "child", "children"), " in "))
      .Add(ParentsPhrase(describer.new_side, describer.Ids(moves, &Change::new_id)));
  if (!contents.empty()) entry.action.Add(", and removed ").Add(contents);
  return entry;
}

EntryOr Describe(Describer& describer, ChangeIndexes changes, const RenamePattern& facts) {
  return ReportEntry{
      ReportEntry::Kind::kMoved,
      SubjectPhrase(describer.old_side, describer.Ids(changes, &Change::old_id), false),
      Phrase("renamed " + RuleText(facts)).Add(RenameExample(describer, describer[changes[0]]))};
}

}  // namespace gd::inline diff
