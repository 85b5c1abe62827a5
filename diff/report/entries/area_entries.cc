// Words for several causes in one area of the tree, when a report has no room for each.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <span>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "base/text.h"
#include "codec/model/value.h"
#include "diff/causes/cause.h"
#include "diff/report/entries/describer.h"
#include "diff/report/entries/entry.h"
#include "diff/report/entries/subjects.h"
#include "diff/report/entries/wording.h"
#include "diff/script/diff.h"

namespace gd::inline diff {
namespace {

Phrase PlacementsPhrase(const Describer& describer, std::span<const Cause* const> causes) {
  Tally<std::string> verbs;
  std::vector<std::string> words;
  const auto add = [&](const std::string& verb) {
    verbs.Add(verb, 0);
    if (verbs.size() > words.size()) words.push_back(verb);
  };
  for (const Cause* cause : causes) {
    if (const auto* motion = std::get_if<SharedMotion>(&cause->facts)) {
      add(motion->scale == 1 ? "moved" : "scaled by " + ScaleText(motion->scale));
    } else if (std::holds_alternative<PosedRig>(cause->facts)) {
      add("posed");
    } else {
      for (const uint32_t index : cause->changes) {
        add(describer[index].property == "Size" ? "resized" : "moved");
      }
    }
  }
  return Phrase(ShortList(words.size(), [&](size_t i) { return words[i]; }))
      .Add(causes.size() > 1 ? Concat(" (in ", Counted(causes.size(), "way"), ")") : "",
           PieceRole::kRemark);
}

// Each operation in turn. If it is not on every instance, its count comes first.
Phrase OperationsPhrase(Describer& describer, ChangeIndexes changes, size_t instance_count) {
  Phrase phrase;
  const auto add = [&](ChangeIndexes some, const Phrase& words) {
    const size_t count = describer.Ids(some, &Change::new_id).size();
    phrase.Then("; ").Add(count == instance_count ? "" : Grouped(count) + " ").Add(words);
  };
  std::vector<uint32_t> sets = describer.WithOperation(changes, Operation::kSet);
  if (const Phrase lines = TotalLinesPhrase(describer, sets); !lines.empty()) {
    phrase.Add("Source: ").Add(lines);
    std::erase_if(sets, [&](uint32_t index) { return describer.sources.Find(index) != nullptr; });
  }
  if (const auto moves = describer.WithOperation(changes, Operation::kMove); !moves.empty()) {
    add(moves, MovePhrase(describer, moves));
  }
  if (const auto renames = describer.WithOperation(changes, Operation::kRename); !renames.empty()) {
    add(renames, RenamePhrase(describer, renames));
  }
  if (const auto others = describer.WithOperation(changes, Operation::kReorder); !others.empty()) {
    add(others, Phrase("reordered"));
  }
  for (const auto& [operation, verb] :
       {std::pair(Operation::kAdd, " added"), std::pair(Operation::kRemove, " removed")}) {
    if (const size_t count = describer.WithOperation(changes, operation).size(); count > 0) {
      phrase.Then("; ").Add(Counted(count, "container") + verb);
    }
  }
  if (!sets.empty()) {
    phrase.Then("; ").Add(Counted(sets.size(), "property", "properties") + " changed: ");
    phrase.Add(SetsPhrase(describer, sets));
  }
  return phrase;
}

}  // namespace

std::vector<InstanceId> MainInstancesOf(const Describer& describer, const Cause& cause) {
  if (const auto* motion = std::get_if<SharedMotion>(&cause.facts)) return motion->roots;
  if (const auto* pose = std::get_if<PosedRig>(&cause.facts)) return {pose->rig};
  if (const auto* edit = std::get_if<EditedAnimation>(&cause.facts)) return {edit->animation};
  if (std::holds_alternative<Regrouping>(cause.facts)) {
    return describer.Ids(describer.WithOperation(cause.changes, Operation::kMove), &Change::new_id);
  }
  return describer.Ids(cause.changes,
                       cause.topic == CauseTopic::kRemoved ? &Change::old_id : &Change::new_id);
}

ReportEntry DescribeArea(Describer& describer, std::span<const Cause* const> causes) {
  const CauseTopic topic = causes.front()->topic;
  std::vector<uint32_t> changes;
  std::vector<InstanceId> ids;
  for (const Cause* cause : causes) {
    changes.insert(changes.end(), cause->changes.begin(), cause->changes.end());
    std::ranges::copy(MainInstancesOf(describer, *cause), std::back_inserter(ids));
  }
  std::ranges::sort(changes);
  std::ranges::sort(ids);
  ids.erase(std::ranges::unique(ids).begin(), ids.end());

  ReportEntry entry;
  if (topic == CauseTopic::kAdded || topic == CauseTopic::kRemoved) {
    entry = DescribeAddedOrRemoved(describer, changes);
    entry.lines.clear();
  } else {
    // A move or a rename names its instances as they were.
    if (topic == CauseTopic::kMoved) {
      entry.kind = ReportEntry::Kind::kMoved;
      for (InstanceId& id : ids) id = describer.diff.matching.new_to_old[id];
    }
    entry.subject =
        SubjectPhrase(topic == CauseTopic::kMoved ? describer.old_side : describer.new_side, ids,
                      ids.size() == 1);
    entry.action = topic == CauseTopic::kPlacement
                       ? PlacementsPhrase(describer, causes)
                       : OperationsPhrase(describer, changes, ids.size());
  }
  entry.changes = std::move(changes);
  return entry;
}

}  // namespace gd::inline diff
