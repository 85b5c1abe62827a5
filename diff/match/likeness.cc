#include "diff/match/likeness.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "base/arena.h"
#include "base/text.h"
#include "diff/geometry/drift.h"
#include "diff/geometry/motion.h"
#include "diff/match/links.h"
#include "diff/match/places.h"
#include "diff/match/thresholds.h"

namespace gd::inline diff {
namespace {

// Each instance is then among the traits of at most this many ancestors.
constexpr uint64_t kDeepestLevel = 4;

// Calls visit(descendant, level) down to kDeepestLevel.
template <typename Visit>
void ForEachDescendant(const Side& side, InstanceId root, Visit visit) {
  std::array<InstanceId, kDeepestLevel> ends = {side.tree().end(root)};
  uint64_t level = 1;
  for (InstanceId id = root + 1; id < ends[0];) {
    while (id >= ends[level - 1]) --level;
    if (side.view().shown(id)) visit(id, level);
    if (side.view().shown(id) && level < kDeepestLevel) {
      ends[level++] = side.tree().end(id++);
    } else {
      id = side.tree().end(id);
    }
  }
}

// Two lists of features side by side.
struct SharedFeatures {
  SharedFeatures(const Traits::Features& a, const Traits::Features& b)
      : count(static_cast<double>(CountShared(a, b))) {
    if (!a.empty() || !b.empty()) share = 2 * count / static_cast<double>(a.size() + b.size());
    if (!a.empty() && !b.empty()) kept = count / static_cast<double>(std::min(a.size(), b.size()));
  }

  // Replacing any feature is at least a small edit, and the rest of `most` grows with their share.
  double CostOfReplacing(double most) const {
    return kept == 1 ? 0 : threshold::kLeastEdit + (most - threshold::kLeastEdit) * (1 - kept);
  }
  // Adding or removing is one edit, however many features come or go with it.
  double Cost(double most) const {
    if (share == 1) return 0;
    return std::max(CostOfReplacing(most), threshold::kLeastEdit) +
           threshold::kLeastEdit * (kept - share);
  }
  double Evidence(double each, double most) const { return std::min(each * count, most) * share; }

  double count;
  double share = 1;  // Of all features, those that both have.
  double kept = 1;   // The same of the shorter list's.
};

double CostOfDrag(double studs) {
  using threshold::kFarDrag, threshold::kFarStuds, threshold::kNearDrag, threshold::kNearStuds;
  const double far_share = std::clamp((studs - kNearStuds) / (kFarStuds - kNearStuds), 0.0, 1.0);
  return threshold::kDrag + kNearDrag * studs / (studs + 2) + (kFarDrag - kNearDrag) * far_share;
}

void MeasureLabels(const Pairing& pairing, IdPair pair, Likeness& likeness) {
  const View &old_view = pairing.side(kOld).view(), &new_view = pairing.side(kNew).view();
  const std::string_view name = old_view.name(pair.old_id);
  if (!pairing.agree_in(&Side::class_hash, pair)) likeness.cost += threshold::kClassChange;
  if (name != new_view.name(pair.new_id)) {
    likeness.cost += threshold::kEdit;
  } else {
    const bool is_default = name == old_view.class_name(pair.old_id);
    likeness.evidence += is_default ? threshold::kDefaultName : threshold::kChosenName;
  }
}

void MeasurePlaces(const Pairing& pairing, IdPair pair, const SharedFeatures& part_places,
                   const Motion& carry, Likeness& likeness) {
  const Side &old_side = pairing.side(kOld), &new_side = pairing.side(kNew);
  if (!old_side.has_place(pair.old_id) || !new_side.has_place(pair.new_id)) return;
  const CFrame* old_frame = old_side.view().placement(pair.old_id);
  const CFrame* new_frame = new_side.view().placement(pair.new_id);
  const Triple from = old_side.centre(pair.old_id), to = new_side.centre(pair.new_id);
  // It may also have been left behind.
  const double studs = std::min(Length(Minus(carry.Carry(from), to)), Length(Minus(from, to)));
  likeness.is_in_place =
      old_frame != nullptr && new_frame != nullptr
          ? carry.Explains(*old_frame, *new_frame) || Motion().Explains(*old_frame, *new_frame)
          : part_places.count > 0 && part_places.kept >= 0.5 && studs < threshold::kCentreSlack;
  if (likeness.is_in_place) {
    likeness.evidence += threshold::kSamePlace;
  } else if (old_frame == nullptr && part_places.count > 0) {
    // The model stayed, and some of its parts did not.
    likeness.cost += part_places.CostOfReplacing(threshold::kEdit);
    likeness.evidence += threshold::kSamePlace * part_places.share;
  } else {
    likeness.cost += CostOfDrag(studs);
  }
}

}  // namespace

Traits::Traits(const Pairing& pairing, OldOrNew which, InstanceId id, const Motion& carry) {
  const Side& side = pairing.side(which);
  side.view().AppendFeatures(id, properties);
  AppendLinkFeatures(pairing, which, id, links);
  if (const std::string_view source = SourceOf(side, id); !source.empty()) {
    for (absl::string_view line : absl::StrSplit(ToAbsl(source), '\n')) {
      line = absl::StripAsciiWhitespace(line);
      // Any two scripts share lines as short as `end` and `else`.
      if (line.size() > std::string_view("else").size()) lines.push_back(HashText(ToStd(line)));
    }
  }
  ForEachDescendant(side, id, [&](InstanceId below, uint64_t level) {
    labels.push_back(Mix(level, side.label(below)));
    contents.push_back(Mix(side.class_hash(below), side.view().unplaced_hash(below)));
    if (side.view().placement(below) != nullptr && side.has_place(below)) {
      places.push_back(which == kOld ? SpaceCell(side, below, carry) : SpaceCell(side, below));
    }
  });
  for (Features* features : {&properties, &lines, &links, &labels, &contents, &places}) {
    std::ranges::sort(*features);
  }
}

size_t CountShared(const Traits::Features& a, const Traits::Features& b) {
  const Traits::Features &few = a.size() < b.size() ? a : b, &many = a.size() < b.size() ? b : a;
  // One huge instance must not be read once for each of many small ones.
  const bool searches = many.size() > 16 * few.size();
  size_t count = 0;
  auto other = many.begin();
  for (const uint64_t feature : few) {
    if (searches) other = std::lower_bound(other, many.end(), feature);
    while (other != many.end() && *other < feature) ++other;
    if (other == many.end()) break;
    if (*other == feature) {
      ++count;
      ++other;
    }
  }
  return count;
}

std::string_view SourceOf(const Side& side, InstanceId id) {
  if (!side.view().class_name(id).ends_with("Script")) return {};
  const Value source = side.view().document().Find(id, "Source");
  return source && IsString(source.type()) ? source.bytes() : std::string_view();
}

LikenessMeter::LikenessMeter(const Pairing& pairing, double tolerance)
    : pairing_(&pairing),
      comparer_(pairing.side(kOld).view(), pairing.side(kNew).view(), tolerance) {}

size_t LikenessMeter::CountEditedProperties(IdPair pair) {
  const View &old_view = pairing_->side(kOld).view(), &new_view = pairing_->side(kNew).view();
  if (old_view.unplaced_hash(pair.old_id) == new_view.unplaced_hash(pair.new_id)) return 0;
  Arena scratch;
  differences_.clear();
  comparer_.Compare(
      pair.old_id, pair.new_id, [](InstanceId, InstanceId) { return true; }, scratch, differences_);
  const bool is_part = old_view.placement(pair.old_id) != nullptr;
  return std::ranges::count_if(differences_, [&](const PropertyDifference& difference) {
    const auto& [name, before, after, enum_name] = difference;
    if (name == "Source" || name.starts_with("WorldPivot") || (is_part && name == "CFrame")) {
      return false;
    }
    return DriftBetween(before, after) == Drift::kNone;
  });
}

size_t LikenessMeter::CountRetargeted(IdPair pair) const {
  const auto olds = pairing_->side(kOld).outgoing(pair.old_id);
  const auto news = pairing_->side(kNew).outgoing(pair.new_id);
  size_t kept_count = 0;
  for (size_t i = 0; i < std::min(olds.size(), news.size()); ++i) {
    const IdPair targets = {olds[i].target, news[i].target};
    const bool is_kept = pairing_->is_free(targets)
                             ? pairing_->agree_in(&Side::label, targets)
                             : pairing_->partner(kOld, targets.old_id) == targets.new_id;
    kept_count += is_kept && olds[i].name == news[i].name ? 1 : 0;
  }
  return std::max(olds.size(), news.size()) - kept_count;
}

Likeness LikenessMeter::Measure(IdPair pair, const Traits& old_traits, const Traits& new_traits,
                                const Motion& carry) {
  const auto compare = [&](Traits::Features Traits::* features) {
    return SharedFeatures(old_traits.*features, new_traits.*features);
  };
  const Side &old_side = pairing_->side(kOld), &new_side = pairing_->side(kNew);
  Likeness likeness;
  MeasureLabels(*pairing_, pair, likeness);
  MeasurePlaces(*pairing_, pair, compare(&Traits::places), carry, likeness);

  const SharedFeatures properties = compare(&Traits::properties);
  const auto property_count =
      static_cast<double>(std::min(old_traits.properties.size(), new_traits.properties.size()));
  // A change of class takes along the properties and defaults that only one of the classes has.
  const double edit_count =
      pairing_->agree_in(&Side::class_hash, pair)
          ? static_cast<double>(CountEditedProperties(pair) + CountRetargeted(pair))
          : std::min(property_count - properties.count, 1.0);
  if (edit_count > 0) {
    likeness.cost += threshold::kEdit + threshold::kFurtherProperty * (edit_count - 1);
  }
  likeness.evidence += std::clamp(threshold::kSharedProperty * (property_count - edit_count), 0.0,
                                  threshold::kSharedProperties);
  if (property_count > 0 && pairing_->agree_in(&Side::unplaced, pair)) {
    likeness.evidence += threshold::kSameLook;
  }

  const SharedFeatures lines = compare(&Traits::lines);
  if (SourceOf(old_side, pair.old_id) != SourceOf(new_side, pair.new_id)) {
    likeness.cost += threshold::kEdit + threshold::kRewrittenSource * (1 - lines.share);
  }
  likeness.evidence += lines.Evidence(threshold::kSharedLine, threshold::kSharedLines);

  const SharedFeatures links = compare(&Traits::links);
  likeness.cost += links.Cost(threshold::kEdit);
  likeness.evidence += links.Evidence(threshold::kSharedReference, threshold::kSharedReferences);

  const SharedFeatures labels = compare(&Traits::labels), contents = compare(&Traits::contents);
  likeness.cost +=
      labels.Cost(threshold::kOtherChildren) + contents.CostOfReplacing(threshold::kEdit);
  likeness.evidence +=
      std::max(labels.Evidence(threshold::kSharedChild, threshold::kSharedChildren),
               contents.Evidence(threshold::kSharedChild, threshold::kSharedChildren));
  return likeness;
}

}  // namespace gd::inline diff
