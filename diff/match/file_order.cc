#include "diff/match/file_order.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <span>
#include <vector>

#include "base/hash_table.h"
#include "diff/match/key_filter.h"
#include "diff/match/places.h"
#include "diff/match/thresholds.h"

namespace gd::inline diff {
namespace {

constexpr uint32_t kSampledNeighbours = 512;

InstanceId NextSibling(const Tree& tree, InstanceId id) {
  return tree.end(id) < tree.end(tree.parent(id)) ? tree.end(id) : kNoInstance;
}

// Tells most siblings apart.
uint64_t NeighbourKey(const Side& side, InstanceId id) {
  const InstanceId parent = side.tree().parent(id);
  const uint64_t look = side.has_place(id) ? SpaceCell(side, id) : side.view().unplaced_hash(id);
  return side.label(id) + (parent == kNoInstance ? 0 : 3 * side.label(parent)) + look;
}

// The same wherever NeighbourKey() is.
uint64_t RoughNeighbourKey(const Side& side, InstanceId id) {
  return side.label(id) +
         (side.has_place(id) ? RoughCell(side, id) : side.view().unplaced_hash(id));
}

// The longest run of pairs whose new ids rise, among pairs sorted by old id. Of several such runs
// it takes the one that ends first, since what is out of order was appended.
std::vector<IdPair> LongestRunInOrder(std::vector<IdPair> pairs) {
  if (std::ranges::is_sorted(pairs, {}, &IdPair::new_id)) return pairs;
  std::vector<uint32_t> ends, before(pairs.size());
  for (uint32_t i = 0; i < pairs.size(); ++i) {
    const auto end = std::ranges::lower_bound(ends, pairs[i].new_id, {},
                                              [&](uint32_t j) { return pairs[j].new_id; });
    if (end != ends.begin()) before[i] = *(end - 1);
    (end == ends.end() ? ends.emplace_back() : *end) = i;
  }
  std::vector<IdPair> run(ends.size());
  for (size_t length = run.size(), i = ends.back(); length-- > 0; i = before[i]) {
    run[length] = pairs[i];
  }
  return run;
}

}  // namespace

FileOrder JudgeFileOrder(const Side& old_side, const Side& new_side) {
  for (const Side* side : {&old_side, &new_side}) {
    if (side->view().document().encoding == Encoding::kGolden) return FileOrder::kLost;
  }
  // For a sample of old neighbours, and for their reverse: whether the new file has them.
  HashMap<uint64_t, bool> is_found;
  std::vector<std::array<uint64_t, 2>> samples;
  KeyFilter sampled(2 * kSampledNeighbours);
  const uint32_t step = old_side.tree().size() / kSampledNeighbours + 1;
  for (InstanceId id = 0; id < old_side.tree().size(); id += step) {
    const InstanceId next = NextSibling(old_side.tree(), id);
    if (next == kNoInstance) continue;
    const uint64_t a = NeighbourKey(old_side, id), b = NeighbourKey(old_side, next);
    if (a != b && is_found.try_emplace(Mix(a, b)).second) {
      is_found.try_emplace(Mix(b, a));
      for (const InstanceId each : {id, next}) sampled.Add(RoughNeighbourKey(old_side, each));
      samples.push_back({Mix(a, b), Mix(b, a)});
    }
  }
  for (InstanceId id = 0; id < new_side.tree().size(); ++id) {
    if (!sampled.MayHold(RoughNeighbourKey(new_side, id))) continue;
    const InstanceId next = NextSibling(new_side.tree(), id);
    if (next == kNoInstance) continue;
    const auto found = is_found.find(Mix(NeighbourKey(new_side, id), NeighbourKey(new_side, next)));
    if (found != is_found.end()) found->second = true;
  }
  size_t kept_count = 0, traded_count = 0;
  for (const auto& [forward, reverse] : samples) {
    kept_count += is_found[forward] ? 1 : 0;
    traded_count += !is_found[forward] && is_found[reverse] ? 1 : 0;
  }
  if (kept_count >= threshold::kKeptPerTraded * (traded_count + 1)) return FileOrder::kKept;
  return traded_count >= threshold::kTradesOfAShuffle ? FileOrder::kLost : FileOrder::kUnclear;
}

std::vector<std::array<IdPair, 2>> Transposed(const Pairing& pairing,
                                              std::span<const IdPair> pairs) {
  std::vector<std::array<IdPair, 2>> transposed;
  if (std::ranges::is_sorted(pairs, {}, &IdPair::new_id)) return transposed;
  const auto partner = [&](InstanceId id) {
    return std::ranges::lower_bound(pairs, id, {}, &IdPair::old_id)->new_id;
  };
  std::vector<IdPair> named_alike;
  std::ranges::copy_if(pairs, std::back_inserter(named_alike),
                       [&](IdPair pair) { return pairing.agree_in(&Side::label, pair); });
  ForEachBucket(GroupOf(named_alike), pairing.by(&Side::label), [&](const Group& namesakes) {
    const auto &olds = namesakes[kOld], &news = namesakes[kNew];
    for (size_t i = 0; i < olds.size(); ++i) {
      const size_t j = std::ranges::lower_bound(news, partner(olds[i])) - news.begin();
      if (j > i && partner(olds[j]) == news[i]) {
        transposed.push_back({{{olds[i], news[j]}, {olds[j], news[i]}}});
      }
    }
  });
  return transposed;
}

std::vector<IdPair> PairedChildren(const Pairing& pairing, IdPair parents) {
  std::vector<IdPair> pairs;
  for (const InstanceId id : pairing.side(kOld).tree().children(parents.old_id)) {
    const IdPair pair = {id, pairing.partner(kOld, id)};
    if (pair.new_id != kNoInstance && pairing.are_siblings(pair)) pairs.push_back(pair);
  }
  return pairs;
}

size_t CountOutOfOrder(const Pairing& pairing) {
  size_t count = 0;
  // Counting from kNoInstance, which wraps to 0, takes in the roots.
  for (InstanceId id = kNoInstance; id != pairing.side(kOld).tree().size(); ++id) {
    if (id != kNoInstance && !pairing.paired(kOld, id)) continue;
    const IdPair parents = {id, id == kNoInstance ? id : pairing.partner(kOld, id)};
    const std::vector<IdPair> pairs = PairedChildren(pairing, parents);
    if (pairs.empty()) continue;
    // Any other child that stayed was reordered, and any that comes earlier was inserted.
    const std::vector<IdPair> run = LongestRunInOrder(pairs);
    const Side& side = pairing.side(kNew);
    for (const InstanceId child : side.tree().children(parents.new_id)) {
      const bool is_kept = pairing.paired(kNew, child) &&
                           pairing.are_siblings({pairing.partner(kNew, child), child});
      count += is_kept || (child < run.back().new_id && side.view().shown(child)) ? 1 : 0;
    }
    count -= run.size();
  }
  return count;
}

SiblingOrder::SiblingOrder(const Pairing& pairing, IdPair parents, bool file_keeps_order,
                           std::span<const IdPair> proposed) {
  rest_ = Without(pairing.Unpaired(pairing.ShownChildren(parents)), GroupOf(proposed));
  if (!file_keeps_order) return;
  std::vector<IdPair> pairs = PairedChildren(pairing, parents);
  pairs.insert(pairs.end(), proposed.begin(), proposed.end());
  if (!std::ranges::is_sorted(pairs)) std::ranges::sort(pairs);
  const size_t pair_count = pairs.size();
  pairs = LongestRunInOrder(std::move(pairs));
  // In a short list, one sibling out of order says nothing about the others.
  is_evidence_ = static_cast<double>(pairs.size() + 1) >=
                 threshold::kShareInOrder * static_cast<double>(pair_count);
  if (is_evidence_) anchors_ = GroupOf(pairs);
}

bool SiblingOrder::is_anchor(IdPair pair) const {
  return std::ranges::binary_search(anchors_[kOld], pair.old_id);
}

size_t SiblingOrder::gap(OldOrNew which, InstanceId id) const {
  return std::ranges::lower_bound(anchors_[which], id) - anchors_[which].begin();
}

std::span<const InstanceId> SiblingOrder::Members(OldOrNew which, size_t gap) const {
  const auto &anchors = anchors_[which], &rest = rest_[which];
  return {gap == 0 ? rest.begin() : std::ranges::lower_bound(rest, anchors[gap - 1]),
          gap == anchors.size() ? rest.end() : std::ranges::lower_bound(rest, anchors[gap])};
}

void SiblingOrder::ForEachGap(absl::FunctionRef<void(const Group&, bool)> visit) const {
  for (size_t next = 0; next < rest_[kOld].size();) {
    const size_t index = gap(kOld, rest_[kOld][next]);
    Group members;
    for (const OldOrNew which : kBothSides) {
      const std::span<const InstanceId> ids = Members(which, index);
      members[which].assign(ids.begin(), ids.end());
    }
    next += members[kOld].size();
    if (HasBothSides(members)) visit(members, index == anchors_[kOld].size());
  }
}

InstanceId SiblingOrder::FirstInsertion() const {
  for (const InstanceId id : rest_[kNew]) {
    const size_t index = gap(kNew, id);
    if (index == anchors_[kNew].size()) break;
    if (Members(kNew, index).size() > Members(kOld, index).size()) return id;
  }
  return kNoInstance;
}

double SiblingOrder::Bonus(IdPair pair) const {
  if (!is_evidence_) return 0;
  const size_t index = gap(kOld, pair.old_id);
  if (index != gap(kNew, pair.new_id)) return -threshold::kOutOfOrder;
  const std::span<const InstanceId> olds = Members(kOld, index), news = Members(kNew, index);
  // How many more siblings came before it in the old gap, and in all of it.
  const ptrdiff_t gone_before = (std::ranges::lower_bound(olds, pair.old_id) - olds.begin()) -
                                (std::ranges::lower_bound(news, pair.new_id) - news.begin());
  const ptrdiff_t gone = std::ssize(olds) - std::ssize(news);
  const double rank_bonus = gone_before == 0 ? threshold::kSameRank : 0;
  if (index == anchors_[kOld].size()) {
    return gone_before >= 0 ? rank_bonus : -threshold::kOutOfOrder;
  }
  if (gone_before < std::min<ptrdiff_t>(gone, 0) || gone_before > std::max<ptrdiff_t>(gone, 0)) {
    return -threshold::kOutOfOrder;
  }
  return rank_bonus + (gone >= 0 ? threshold::kBetweenNeighbours : threshold::kAmongInsertions);
}

}  // namespace gd::inline diff
