// Words for drags, turns, scalings, poses and animations.

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_join.h"
#include "base/text.h"
#include "codec/model/value.h"
#include "diff/causes/cause.h"
#include "diff/causes/cause_search.h"
#include "diff/geometry/geometry.h"
#include "diff/report/entries/describer.h"
#include "diff/report/entries/entry.h"
#include "diff/report/entries/subjects.h"
#include "diff/report/entries/wording.h"
#include "diff/script/diff.h"
#include "golden/view/view.h"

namespace gd::inline diff {
namespace {

constexpr double kLeastShown = 0.001;  // Of studs and of degrees.

std::string TurnText(const Turn& turn) {
  const double degrees = turn.degrees < -179.9995 ? 180 : turn.degrees;
  for (size_t i = 0; i < 3; ++i) {
    if (turn.axis[i] > 0.999999) {
      return Concat(Rounded(degrees), "° about ", std::string(1, "XYZ"[i]));
    }
  }
  return Concat(Rounded(degrees), "° about ", Rounded(turn.axis));
}

Phrase MotionPhrase(const SharedMotion& motion) {
  Phrase phrase;
  if (motion.scale != 1)
    phrase.Add("scaled by ").Add(ScaleText(motion.scale), PieceRole::kNewValue);
  const Turn turn = TurnOf(motion.rotation);
  const bool turns = std::abs(turn.degrees) >= kLeastShown;
  if ((!turns && phrase.empty()) || Length(motion.offset) >= kLeastShown) {
    phrase.Then(", ").Add("moved by ").Add(Rounded(motion.offset), PieceRole::kNewValue);
  }
  if (turns) phrase.Then(", ").Add("rotated ").Add(TurnText(turn), PieceRole::kNewValue);
  return phrase;
}

// Adds " (a, b)", without the remarks that are empty.
void AddRemarks(Phrase& phrase, std::vector<std::string> remarks) {
  std::erase(remarks, "");
  if (remarks.empty()) return;
  phrase.Add(Concat(" (", absl::StrJoin(remarks, ", "), ")"), PieceRole::kRemark);
}

std::string CountedIfAny(uint64_t count, std::string_view noun, std::string_view ending = "") {
  return count == 0 ? "" : Concat(Counted(count, noun), ending);
}

}  // namespace

EntryOr Describe(Describer& describer, ChangeIndexes, const SharedMotion& facts) {
  const View& view = describer.new_side.view();
  const InstanceId ancestor = AncestorOfAll(view.tree(), facts.roots);
  // Most of a model counts as the model: the parts that moved otherwise have their own lines.
  const bool most = facts.roots.size() > 1 && ancestor != kNoInstance &&
                    view.class_name(ancestor) == "Model" &&
                    uint64_t{facts.part_count} * 4 >= uint64_t{facts.nearby_part_count} * 3;
  ReportEntry entry{.subject = most ? SubjectPhrase(describer.new_side, {&ancestor, 1}, true)
                                    : SubjectPhrase(describer.new_side, facts.roots,
                                                    facts.roots.size() < kManyInstances),
                    .action = MotionPhrase(facts)};
  if (facts.roots.size() == 1) entry.focus = facts.roots.front();
  std::string parts;
  if (most) {
    parts = Concat(Grouped(facts.part_count), " of its ", Counted(facts.nearby_part_count, "part"));
  } else if (facts.part_count != facts.roots.size()) {
    parts = Counted(facts.part_count, "part");
  }
  AddRemarks(entry.action, {parts, CountedIfAny(facts.jitter_count, "offset", " rounded anew")});
  return entry;
}

EntryOr Describe(Describer& describer, ChangeIndexes, const PosedRig& facts) {
  ReportEntry entry{.subject = SubjectPhrase(describer.new_side, {&facts.rig, 1}, true),
                    .action = Phrase("posed"),
                    .focus = facts.rig};
  if (Length(facts.offset) >= kLeastShown) {
    entry.action.Add(", moved by ").Add(Rounded(facts.offset), PieceRole::kNewValue);
  }
  AddRemarks(entry.action,
             {CountedIfAny(facts.joint_count, "joint"), CountedIfAny(facts.part_count, "part")});
  return entry;
}

EntryOr Describe(Describer& describer, ChangeIndexes changes, const EditedAnimation& facts) {
  const bool has_curves = describer.new_side.view().class_name(facts.animation) == "CurveAnimation";
  const std::string_view noun = has_curves ? "track" : "keyframe";
  ReportEntry entry{.subject = SubjectPhrase(describer.new_side, {&facts.animation, 1}, true),
                    .action = Phrase("animation edited"),
                    .focus = facts.animation};
  const std::string properties =
      describer.PropertyList(describer.WithOperation(changes, Operation::kSet));
  AddRemarks(entry.action,
             {CountedIfAny(facts.added_count, noun, " added"),
              CountedIfAny(facts.removed_count, noun, " removed"),
              CountedIfAny(facts.edited_count, noun,
                           properties.empty() ? " changed" : " changed in " + properties)});
  return entry;
}

}  // namespace gd::inline diff
