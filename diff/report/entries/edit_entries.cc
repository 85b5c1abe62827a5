// Words for the same operations on the same instances, and for properties that a save changed.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/hash/hash.h"
#include "absl/status/status.h"
#include "base/hash_table.h"
#include "base/status.h"
#include "base/text.h"
#include "codec/model/value.h"
#include "diff/blob/blob_diff.h"
#include "diff/causes/cause.h"
#include "diff/causes/cause_search.h"
#include "diff/causes/change_facts.h"
#include "diff/causes/source_edits.h"
#include "diff/geometry/drift.h"
#include "diff/report/entries/blob_phrases.h"
#include "diff/report/entries/describer.h"
#include "diff/report/entries/entry.h"
#include "diff/report/entries/hunk_lines.h"
#include "diff/report/entries/subjects.h"
#include "diff/report/entries/value_phrases.h"
#include "diff/report/entries/wording.h"
#include "diff/script/diff.h"
#include "golden/text/spelling.h"
#include "golden/view/churn.h"
#include "golden/view/locator.h"
#include "golden/view/view.h"

namespace gd::inline diff {
namespace {

constexpr size_t kListedValueCount = 3;
constexpr size_t kMaxShownValueSize = 32;
constexpr size_t kLongPropertySize = 120;  // Two longer strings are compared like lines.

bool ChangesLongString(const Change& change) {
  const auto is_long = [&](Value value) {
    return Holds(value, Type::kString) && value.bytes().size() > kLongPropertySize &&
           !IsBlob(change.property, value.bytes());
  };
  return change.property != "Tags" && is_long(change.old_value) && is_long(change.new_value);
}

// The distinct values that sets of one property have on one side.
class SideValues {
 public:
  SideValues(Describer& describer, ChangeIndexes sets, bool is_new)
      : describer_(describer),
        locator_(is_new ? describer.new_side : describer.old_side),
        property_of_(is_new ? NewProperty : OldProperty) {
    for (const uint32_t index : sets) {
      const Value value = property_of_(describer[index]).value;
      tally_.Add(sets.size() == 1 ? 0 : describer.values.Hash(locator_.view(), value), index);
    }
  }

  size_t size() const { return tally_.size(); }

  // "A", or "A ×40, B ×3", or "12 values".
  std::string Text() const {
    if (size() > kListedValueCount) return Counted(size(), "value");
    std::string text;
    for (const auto& [first, count] : tally_.bins()) {
      Append(text, text.empty() ? "" : ", ",
             FriendlyValue(locator_, property_of_(describer_[first]), false),
             size() == 1 ? "" : " ×" + Grouped(count));
    }
    return text;
  }

 private:
  const Describer& describer_;
  Locator& locator_;
  Property (*property_of_)(const Change&);
  Tally<size_t> tally_;
};

void AddPropertyLine(ReportEntry& entry, const Change& change, const Phrase& phrase) {
  entry.lines.push_back(
      {EntryLine::Kind::kProperty, Phrase(PropertyText(change.property) + ": ").Add(phrase)});
}

Phrase OneSetPhrase(Describer& describer, const Change& change) {
  return SetPhrase(describer.old_side, describer.new_side, change, describer.options.verbose);
}

// One set, which stands for any others with the same two values.
absl::Status AppendSetLines(Describer& describer, uint32_t index, ReportEntry& entry) {
  const Change& change = describer[index];
  if (const BlobChange* const inside = describer.blobs.Of(change)) {
    GD_ASSIGN_OR_RETURN(BlobPhrases phrases, DescribeBlob(*inside, describer.options));
    AddPropertyLine(entry, change, phrases.heading);
    for (Phrase& note : phrases.notes) {
      entry.lines.push_back({EntryLine::Kind::kNote, std::move(note)});
    }
    return absl::OkStatus();
  }
  if (!describer.values.ChangesLines(change) && !ChangesLongString(change)) {
    AddPropertyLine(entry, change, OneSetPhrase(describer, change));
    return absl::OkStatus();
  }
  const SourceEdit* const source = describer.sources.Find(index);
  GD_ASSIGN_OR_RETURN(HunkSection section, TextChangeSection(change, source, describer.options));
  entry.lines.push_back({EntryLine::Kind::kProperty, section.heading});
  section.subject = entry.subject;
  if (!section.lines.empty()) entry.sections.push_back(std::move(section));
  return absl::OkStatus();
}

// The sets are of one property.
absl::Status AppendPropertyLines(Describer& describer, ChangeIndexes sets, ReportEntry& entry) {
  const Change& first = describer[sets.front()];
  const std::optional<TagChanges> tags = TagChangesOf(first);
  const SideValues before(describer, sets, false), after(describer, sets, true);
  if ((before.size() == 1 && after.size() == 1) ||
      (tags && std::ranges::all_of(
                   sets, [&](uint32_t index) { return TagChangesOf(describer[index]) == tags; }))) {
    return AppendSetLines(describer, sets.front(), entry);
  }
  Phrase phrase = std::min(before.size(), after.size()) > kListedValueCount
                      ? Phrase("various changes")
                      : Arrow(before.Text(), after.Text());
  if (after.size() > kListedValueCount)
    phrase.Add(", such as ").Add(OneSetPhrase(describer, first));
  AddPropertyLine(entry, first, phrase);
  return absl::OkStatus();
}

// The operations of an entry, with one row for each kind and property.
using Rows = ChangeBins<std::pair<Operation, std::string_view>>;

// An attribute that went and one that came are taken for one if they alone have their value.
// Returns each such name with the other.
HashMap<std::string_view, std::string_view> FindRenamedAttributes(Describer& describer,
                                                                  Rows& rows) {
  HashMap<size_t, std::array<std::vector<std::string_view>, 2>> names_by_values;
  for (const auto& [key, row] : rows) {
    const bool came = !describer[row.front()].old_value;
    const View& view = (came ? describer.new_side : describer.old_side).view();
    size_t hash = 0;
    const auto add_value = [&](uint32_t index) {
      const Change& change = describer[index];
      const Value value = came ? change.new_value : change.old_value;
      hash = absl::HashOf(hash, describer.values.Hash(view, value));
      return !(came ? change.old_value : change.new_value) && !Holds(value, Type::kRef) &&
             !describer.values.ChangesLines(change);
    };
    if (key.second.starts_with('@') && std::ranges::all_of(row, add_value)) {
      names_by_values[hash][came ? 1 : 0].push_back(key.second);
    }
  }
  HashMap<std::string_view, std::string_view> other_names;
  for (const auto& [hash, names] : names_by_values) {
    if (names[0].size() != 1 || names[1].size() != 1) continue;
    other_names[names[0][0]] = names[1][0];
    other_names[names[1][0]] = names[0][0];
  }
  return other_names;
}

Phrase ReorderPhrase(Describer& describer, ChangeIndexes changes) {
  if (changes.size() > 1) return Phrase("reordered");
  const Change& change = describer[changes.front()];
  return Phrase("reordered, child ")
      .Add(Arrow(Grouped(describer.old_side.SiblingNumber(change.old_id)),
                 Grouped(describer.new_side.SiblingNumber(change.new_id))));
}

std::string_view ChurnText(Churn churn) {
  switch (churn) {
    case Churn::kRojoTarget:
      return "new Rojo ids for targets outside the file";
    case Churn::kHulls:
      return "collision hulls computed again, or at another fidelity";
    case Churn::kNewProperty:
      return "newly saved";
    case Churn::kDroppedProperty:
      return "no longer saved";
    case Churn::kNone:
    case Churn::kEditorState:
      break;
  }
  return "may have been changed by Studio";
}

}  // namespace

Phrase SetsPhrase(Describer& describer, ChangeIndexes sets) {
  ChangeBins<std::string_view> properties;
  for (const uint32_t index : sets) properties[describer[index].property].push_back(index);
  return Phrase(ShortList(properties.end() - properties.begin(), [&](size_t i) {
    const auto& [property, changes] = properties.begin()[i];
    const auto hash_of = [&](uint32_t index) {
      return describer.values.Hash(describer.new_side.view(), describer[index].new_value);
    };
    const std::string value =
        FriendlyValue(describer.new_side, NewProperty(describer[changes[0]]), false);
    const bool is_shown =
        describer[changes[0]].new_value && value.size() <= kMaxShownValueSize &&
        describer.blobs.Of(describer[changes[0]]) == nullptr &&
        std::ranges::count(changes, hash_of(changes[0]), hash_of) == std::ssize(changes);
    return PropertyText(property) + (is_shown ? " -> " + value : "");
  }));
}

EntryOr Describe(Describer& describer, ChangeIndexes changes, const AlikeEdits&) {
  const Change& first = describer[changes.front()];
  if (AddsOrRemoves(first)) return DescribeAddedOrRemoved(describer, changes);

  ReportEntry entry;
  if (first.operation != Operation::kSet) entry.kind = ReportEntry::Kind::kMoved;
  if (first.operation == Operation::kMove || first.operation == Operation::kRename) {
    const std::vector<InstanceId> ids = describer.Ids(changes, &Change::old_id);
    entry.subject = SubjectPhrase(describer.old_side, ids, ids.size() < kManyInstances);
  } else {
    entry.subject = describer.Subject(changes);
  }
  Rows rows;
  for (const uint32_t index : changes) {
    rows[{describer[index].operation, describer[index].property}].push_back(index);
  }
  const auto other_names = describer.options.verbose ? HashMap<std::string_view, std::string_view>()
                                                     : FindRenamedAttributes(describer, rows);
  for (const auto& [key, row] : rows) {
    if (const auto other = other_names.find(key.second); other != other_names.end()) {
      if (!describer[row.front()].old_value) continue;
      AddPropertyLine(entry, describer[row.front()],
                      Phrase("renamed to ")
                          .Add(PropertyText(other->second), PieceRole::kNewValue)
                          .Add(Concat(" (still ", SideValues(describer, row, false).Text(), ")"),
                               PieceRole::kRemark));
    } else if (key.first == Operation::kMove) {
      entry.action.Add(MovePhrase(describer, row));
    } else if (key.first == Operation::kReorder) {
      entry.action.Then(", ").Add(ReorderPhrase(describer, row));
    } else if (key.first == Operation::kSet) {
      GD_RETURN_IF_ERROR(AppendPropertyLines(describer, row, entry));
    } else if (first.operation == Operation::kMove && row.size() == 1 &&
               describer.old_side.Path(first.old_id) != describer.new_side.Path(first.new_id)) {
      entry.action =
          Phrase("moved and renamed to ").Add(PlacePhrase(describer.new_side, first.new_id));
    } else {
      entry.action.Then(", ").Add(RenamePhrase(describer, row));
    }
  }
  entry.titles_sections = entry.sections.size() > 1;
  return entry;
}

EntryOr Describe(Describer& describer, ChangeIndexes changes, const OneSidedProperty& facts) {
  ReportEntry entry{.subject = describer.Subject(changes)};
  AddPropertyLine(entry, describer[changes[0]],
                  Arrow(SideValues(describer, changes, false).Text(),
                        SideValues(describer, changes, true).Text())
                      .Add(facts.is_in_schema ? "" : " (not in the schema)", PieceRole::kRemark));
  return entry;
}

EntryOr Describe(Describer& describer, ChangeIndexes changes, const LineEndingChange&) {
  const Change& first = describer[changes[0]];
  ReportEntry entry{.subject = describer.Subject(changes)};
  AddPropertyLine(entry, first,
                  changes.size() > 1 ? Phrase("only line endings changed")
                                     : Phrase("only ").Add(LineEndingsPhrase(
                                           first.old_value.bytes(), first.new_value.bytes())));
  return entry;
}

EntryOr Describe(Describer& describer, ChangeIndexes changes, const SaveChurn& facts) {
  const std::vector<InstanceId> ids = describer.Ids(changes, &Change::new_id);
  ReportEntry entry{.subject = SubjectPhrase(describer.new_side, ids, ids.size() == 1)};
  const Change& first = describer[changes[0]];
  if (changes.size() == 1 && !describer.values.ChangesLines(first)) {
    GD_RETURN_IF_ERROR(AppendSetLines(describer, changes[0], entry));
    entry.lines.front().phrase.Add(Concat(" (", ChurnText(facts.churn), ")"), PieceRole::kRemark);
  } else {
    entry.action.Add(Concat(ChurnText(facts.churn), ": ")).Add(SetsPhrase(describer, changes));
  }
  return entry;
}

EntryOr Describe(Describer& describer, ChangeIndexes changes, const UnionDataStore& facts) {
  Phrase counts;
  for (const auto& [operation, verb] :
       {std::pair(Operation::kAdd, " added"), std::pair(Operation::kRemove, " removed"),
        std::pair(Operation::kSet, " changed")}) {
    const size_t count = describer.WithOperation(changes, operation).size();
    if (count == 0) continue;
    const std::string number = counts.empty() ? Counted(count, "entry", "entries") : Grouped(count);
    counts.Then(", ").Add(number + verb);
  }
  return ReportEntry{.subject = PlacePhrase(describer.new_side, facts.service),
                     .action = Phrase("Studio's store of union data: ").Add(counts),
                     .focus = facts.service};
}

EntryOr Describe(Describer& describer, ChangeIndexes changes, const SaveDrift& facts) {
  const std::vector<InstanceId> ids = describer.Ids(changes, &Change::new_id);
  ReportEntry entry{.subject = SubjectPhrase(describer.new_side, ids, ids.size() == 1)};
  const Change& first = describer[changes[0]];
  if (changes.size() == 1 && !SetsFrame(first)) {
    AddPropertyLine(entry, first, OneSetPhrase(describer, first));
    return entry;
  }
  std::vector<uint32_t> roundings, steps;
  for (const uint32_t index : changes) {
    const Drift drift = DriftBetween(describer[index].old_value, describer[index].new_value);
    (drift == Drift::kColorStep ? steps : roundings).push_back(index);
  }
  if (!roundings.empty()) {
    entry.action.Add(Concat(describer.PropertyList(roundings), ": changed by rounding, ",
                            Rounded(facts.largest_rounding), " at most"));
  }
  if (!steps.empty()) {
    entry.action.Then("; ").Add(describer.PropertyList(steps) +
                                ": changed by one step of 255 at most");
  }
  return entry;
}

}  // namespace gd::inline diff
