#include "diff/report/describer.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "base/status.h"
#include "base/text.h"
#include "codec/model/value.h"
#include "diff/geometry/geometry.h"
#include "diff/report/change_facts.h"
#include "diff/report/entry.h"
#include "diff/report/hunk_lines.h"
#include "diff/report/locator.h"
#include "diff/report/motion.h"
#include "diff/report/outline.h"
#include "diff/report/subjects.h"
#include "diff/report/subtrees.h"
#include "diff/report/value_phrases.h"
#include "diff/report/wording.h"
#include "diff/script/diff.h"
#include "golden/text/spelling.h"

namespace gd {
namespace {

using LineKind = EntryLine::Kind;

constexpr size_t kExampleCount = 5;
constexpr size_t kListedValueCount = 3;
constexpr size_t kLongStringSize = 120;  // Two longer strings are compared like lines.
constexpr uint64_t kItemsPerReport = 1024;

// "A", or "A (40), B (3)", or "12 values".
template <typename Key>
std::string TallyText(const Tally<Key>& tally, std::string_view noun,
                      absl::FunctionRef<std::string(uint32_t change)> text_of) {
  if (tally.size() == 1) return text_of(tally.bins()[0].first);
  if (tally.size() > kListedValueCount) return Counted(tally.size(), noun);
  std::string text;
  for (const auto& [first, count] : tally.bins()) {
    Append(text, text.empty() ? "" : ", ", text_of(first), " ×", Grouped(count));
  }
  return text;
}

bool ChangesLongString(const Change& change) {
  const auto is_long = [&](Value value) {
    return Holds(value, Type::kString) && value.bytes().size() > kLongStringSize &&
           !IsBlob(change.property, value.bytes());
  };
  return change.property != "Tags" && is_long(change.old_value) && is_long(change.new_value);
}

// Small instances, such as two BoolValues, are often equal by chance.
bool IsLikelyCopy(const Diff& diff, const Change& change) {
  if (change.copy_of == kNoInstance) return false;
  const View& view = *diff.new_view;
  return change.descendant_count > 0 || view.placement(change.new_id) != nullptr ||
         IsScript(view.class_name(change.new_id)) ||
         view.name(change.new_id) == diff.old_view->name(change.copy_of);
}

std::string TurnText(const Turn& turn) {
  const double degrees = turn.degrees < -179.9995 ? 180 : turn.degrees;
  for (size_t i = 0; i < 3; ++i) {
    if (turn.axis[i] > 0.999999)
      return Concat(Rounded(degrees), "° about ", std::string(1, "XYZ"[i]));
  }
  return Concat(Rounded(degrees), "° about ", Rounded(turn.axis));
}

}  // namespace

std::vector<InstanceId> Describer::Ids(Changes changes, InstanceId Change::* side) const {
  std::vector<InstanceId> ids;
  ids.reserve(changes.size());
  for (const uint32_t index : changes) ids.push_back(diff_.changes[index].*side);
  return ids;
}

absl::StatusOr<ReportEntry> Describer::Describe(std::span<const ChangeOutline::Row> item) {
  const Changes changes = item.front().changes;
  if (described_count_++ % kItemsPerReport == 0) {
    GD_RETURN_IF_ERROR(options_.execution.Report("reporting", changes[0], diff_.changes.size()));
  }
  if (item.front().motion != nullptr) return DescribeMotion(*item.front().motion);
  const Operation operation = First(changes).operation;
  if (operation == Operation::kAdd || operation == Operation::kRemove) {
    return DescribeSubtrees(changes);
  }

  ReportEntry entry;
  const bool changes_path = operation == Operation::kMove || operation == Operation::kRename;
  if (operation != Operation::kSet) entry.kind = ReportEntry::Kind::kMoved;
  entry.subject =
      IsAboutFile(First(changes))
          ? Phrase(std::string(kFileSubject))
          : SubjectPhrase(changes_path ? old_ : new_,
                          Ids(changes, changes_path ? &Change::old_id : &Change::new_id),
                          changes.size() < kManyInstances);
  for (const ChangeOutline::Row& row : item) {
    switch (First(row.changes).operation) {
      case Operation::kMove:
        entry.action.Add(MovePhrase(row.changes, entry.lines));
        break;
      case Operation::kRename:
        if (operation == Operation::kMove && changes.size() == 1) {
          entry.action =
              Phrase("moved and renamed to ").Add(PlacePhrase(new_, First(changes).new_id));
        } else {
          entry.action.Then(", ").Add(RenamePhrase(row.changes, entry.lines));
        }
        break;
      case Operation::kReorder:
        entry.action.Then(", ").Add(ReorderPhrase(row.changes));
        break;
      default:
        GD_RETURN_IF_ERROR(AppendSetLines(row, entry.lines));
    }
  }
  return entry;
}

ReportEntry Describer::DescribeSubtrees(Changes changes) {
  const Change& first = First(changes);
  const bool added = first.operation == Operation::kAdd;
  Locator& locator = added ? new_ : old_;
  ReportEntry entry{added ? ReportEntry::Kind::kAdded : ReportEntry::Kind::kRemoved};
  entry.subject = SubjectPhrase(locator, Ids(changes, added ? &Change::new_id : &Change::old_id),
                                changes.size() == 1);
  Tally<InstanceId> originals;
  for (const uint32_t index : changes) originals.Add(diff_.changes[index].copy_of, index);
  if (originals.size() == 1 && IsLikelyCopy(diff_, first)) {
    entry.action.Add(changes.size() == 1 ? "copy of " : "copies of ")
        .Add(PlacePhrase(old_, first.copy_of));
  }
  if (const Phrase contents = ContentsPhrase(diff_, changes); !contents.empty()) {
    entry.action.Then(", ").Add(contents);
  }
  if (changes.size() == 1)
    AppendContentsLines(diff_, first, locator, options_.verbose, entry.lines);
  return entry;
}

ReportEntry Describer::DescribeMotion(const SharedMotion& motion) {
  ReportEntry entry;
  if (motion.is_rounding) {
    double furthest = 0;
    for (const uint32_t index : motion.changes) {
      const Change& change = diff_.changes[index];
      furthest = std::max(furthest, Length(Minus(PositionOf(change.new_value.as<CFrame>()),
                                                 PositionOf(change.old_value.as<CFrame>()))));
    }
    entry.subject = SubjectPhrase(new_, Ids(motion.changes, &Change::new_id), false);
    entry.action.Add(furthest == 0 ? "CFrame: angles changed by rounding"
                                   : Concat("CFrame: changed by rounding, ", Rounded(furthest),
                                            " studs at most"));
    return entry;
  }

  const InstanceId ancestor = AncestorOfAll(new_.view().tree(), motion.roots);
  const bool few = motion.roots.size() < kManyInstances;
  // Most of a model counts as the model: the parts that moved otherwise have their own lines.
  const bool most = motion.roots.size() > 1 && ancestor != kNoInstance &&
                    new_.view().class_name(ancestor) == "Model" &&
                    uint64_t{motion.part_count} * 4 >= uint64_t{motion.nearby_part_count} * 3;
  entry.subject =
      most ? SubjectPhrase(new_, {&ancestor, 1}, true) : SubjectPhrase(new_, motion.roots, few);
  const Turn turn = TurnOf(motion.rotation);
  const bool turns = std::abs(turn.degrees) >= 0.001;
  if (!turns || Length(motion.offset) >= 0.001) {
    entry.action.Add("moved by ").Add(Rounded(motion.offset), PieceRole::kNewValue);
  }
  if (turns) entry.action.Then(", ").Add("rotated ").Add(TurnText(turn), PieceRole::kNewValue);
  if (most) {
    entry.action.Add(Concat(" (", Grouped(motion.part_count), " of its ",
                            Counted(motion.nearby_part_count, "part"), ")"),
                     PieceRole::kRemark);
  } else if (motion.part_count != motion.roots.size()) {
    entry.action.Add(Concat(" (", Counted(motion.part_count, "part"), ")"), PieceRole::kRemark);
  }
  return entry;
}

Phrase Describer::MovePhrase(Changes changes, std::vector<EntryLine>& lines) {
  if (changes.size() == 1) return Phrase("moved to ").Add(PlacePhrase(new_, First(changes).new_id));
  const View& view = new_.view();
  const std::vector<InstanceId> ids = Ids(changes, &Change::new_id);
  Tally<InstanceId> parents;
  for (const InstanceId id : ids) parents.Add(view.tree().parent(id), id);
  const Phrase ancestor = PlacePhrase(new_, AncestorOfAll(view.tree(), ids));
  if (parents.size() == 1) return Phrase("moved into ").Add(ancestor);
  if (HaveNamesakeParents(view, ids)) {
    return Phrase(Concat("moved into ", Counted(parents.size(), "parent"), " at "))
        .Add(new_.Path(view.tree().parent(ids[0])), PieceRole::kPath);
  }
  AppendExamples(
      changes,
      [&](const Change& change) {
        return PlacePhrase(old_, change.old_id).Add(" -> ").Add(PlacePhrase(new_, change.new_id));
      },
      lines);
  return Phrase(Concat("moved into ", Counted(parents.size(), "parent"), " in ")).Add(ancestor);
}

Phrase Describer::RenamePhrase(Changes changes, std::vector<EntryLine>& lines) {
  const auto name_of = [&](const Change& change) {
    return NameText(new_.view().name(change.new_id));
  };
  Tally<std::string_view> names;
  for (const uint32_t index : changes) {
    names.Add(new_.view().name(diff_.changes[index].new_id), index);
  }
  if (names.size() == 1)
    return Phrase("renamed to ").Add(name_of(First(changes)), PieceRole::kNewValue);
  AppendExamples(
      changes,
      [&](const Change& change) {
        return PlacePhrase(old_, change.old_id)
            .Add(" -> ")
            .Add(name_of(change), PieceRole::kNewValue);
      },
      lines);
  return Phrase("renamed");
}

Phrase Describer::ReorderPhrase(Changes changes) {
  if (changes.size() > 1) return Phrase("reordered");
  return Phrase("reordered, child ")
      .Add(Arrow(Grouped(old_.SiblingNumber(First(changes).old_id)),
                 Grouped(new_.SiblingNumber(First(changes).new_id))));
}

absl::Status Describer::AppendSetLines(const ChangeOutline::Row& row,
                                       std::vector<EntryLine>& lines) {
  const Change& first = First(row.changes);
  std::string label;
  AppendPropertyName(label, first.property);
  const auto add_line = [&](const Phrase& phrase) {
    lines.push_back({LineKind::kProperty, Phrase(label + ": ").Add(phrase)});
    return absl::OkStatus();
  };
  if (row.reason == ChangeOutline::Reason::kLineEndings) {
    if (row.changes.size() > 1) return add_line(Phrase("only line endings changed"));
    return add_line(
        Phrase("only ").Add(LineEndingsPhrase(first.old_value.bytes(), first.new_value.bytes())));
  }

  if (row.reason == ChangeOutline::Reason::kRounding) {
    double largest = 0;
    for (const uint32_t index : row.changes) {
      largest = std::max(largest, RoundingError(diff_.changes[index]).value_or(0));
    }
    return add_line(Phrase(Concat("changed by rounding, ", Rounded(largest), " at most")));
  }

  if (const std::optional<TagChanges> tags = TagChangesOf(first);
      tags && std::ranges::all_of(row.changes, [&](uint32_t index) {
        return TagChangesOf(diff_.changes[index]) == tags;
      })) {
    return add_line(SetPhrase(old_, new_, first, options_.verbose));
  }

  Tally<size_t> old_values, new_values;
  for (const uint32_t index : row.changes.size() > 1 ? row.changes : Changes()) {
    old_values.Add(values_.Hash(old_.view(), diff_.changes[index].old_value), index);
    new_values.Add(values_.Hash(new_.view(), diff_.changes[index].new_value), index);
  }
  const auto old_text = [&] {
    return TallyText(old_values, "value", [&](uint32_t index) {
      return FriendlyValue(old_, OldProperty(diff_.changes[index]), false);
    });
  };
  const auto new_text = [&] {
    return TallyText(new_values, "value", [&](uint32_t index) {
      return FriendlyValue(new_, NewProperty(diff_.changes[index]), false);
    });
  };
  if (row.reason == ChangeOutline::Reason::kUnknownProperty) {
    return add_line(Arrow(old_text(), new_text()).Add(" (not in the schema)", PieceRole::kRemark));
  }
  if (row.reason == ChangeOutline::Reason::kNewOrRetiredProperty) {
    return add_line(Arrow(old_text(), new_text()));
  }
  if (old_values.size() <= 1 && new_values.size() <= 1) {
    if (values_.ChangesLines(first) || ChangesLongString(first)) {
      return AppendHunkLines(label, BytesOrEmpty(first.old_value), BytesOrEmpty(first.new_value),
                             options_, lines);
    }
    return add_line(SetPhrase(old_, new_, first, options_.verbose));
  }
  const bool scattered = std::min(old_values.size(), new_values.size()) > kListedValueCount;
  lines.push_back({LineKind::kProperty, Phrase(label + ": ")
                                            .Add(scattered ? Phrase("various changes")
                                                           : Arrow(old_text(), new_text()))});
  if (new_values.size() > 1) {
    AppendExamples(
        row.changes,
        [&](const Change& change) {
          return PlacePhrase(new_, change.new_id)
              .Add("  ")
              .Add(SetPhrase(old_, new_, change, false));
        },
        lines);
  }
  return absl::OkStatus();
}

void Describer::AppendExamples(Changes changes, absl::FunctionRef<Phrase(const Change&)> phrase_of,
                               std::vector<EntryLine>& lines) {
  const size_t count = std::min(changes.size(), kExampleCount);
  for (size_t i = 0; i < count; ++i) {
    // Spread out, since neighbours tend to be alike.
    lines.push_back(
        {LineKind::kNote, phrase_of(diff_.changes[changes[i * changes.size() / count]])});
  }
  if (count < changes.size()) {
    lines.push_back({LineKind::kNote, Phrase().Add(Concat("and ", Grouped(changes.size() - count),
                                                          " more, which --verbose lists"),
                                                   PieceRole::kRemark)});
  }
}

}  // namespace gd
