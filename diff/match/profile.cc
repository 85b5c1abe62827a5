#include "diff/match/profile.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "base/hash_table.h"
#include "base/text.h"
#include "diff/match/links.h"
#include "diff/match/placement.h"

namespace gd {
namespace {

// Each instance is then in the profiles of at most this many ancestors.
constexpr uint64_t kDeepestLevel = 4;
constexpr size_t kSampledLines = 16;

void AppendOwnFeatures(const Pairing& pairing, Age age, InstanceId id,
                       std::vector<uint64_t>& features) {
  pairing.side(age).view().AppendFeatures(id, features);
  AppendLinkFeatures(pairing, age, id, features);
}

// The lines with the lowest hashes, of which two versions of a script share most.
void AppendLineSample(std::string_view source, std::vector<uint64_t>& features) {
  if (source.empty()) return;
  std::vector<uint64_t> lines;
  for (absl::string_view line : absl::StrSplit(ToAbsl(source), '\n')) {
    line = absl::StripAsciiWhitespace(line);
    if (line.size() > std::string_view("else").size()) lines.push_back(HashText(ToStd(line)));
  }
  std::ranges::sort(lines);
  lines.erase(std::unique(lines.begin(), lines.end()), lines.end());
  lines.resize(std::min(lines.size(), kSampledLines));
  features.insert(features.end(), lines.begin(), lines.end());
}

// Calls visit(descendant, level), and goes below a descendant if that returns true.
template <typename Visit>
void ForEachDescendant(const Side& side, InstanceId root, Visit visit) {
  std::array<InstanceId, kDeepestLevel> ends = {side.tree().end(root)};
  uint64_t level = 1;
  for (InstanceId id = root + 1; id < ends[0];) {
    while (id >= ends[level - 1]) --level;
    if (side.view().shown(id) && visit(id, level) && level < kDeepestLevel) {
      ends[level++] = side.tree().end(id++);
    } else {
      id = side.tree().end(id);
    }
  }
}

}  // namespace

Overlap Compare(Profile a, Profile b) {
  size_t common = 0;
  for (size_t i = 0, j = 0; i < a.size() && j < b.size();) {
    const uint64_t x = a[i], y = b[j];
    common += x == y ? 1 : 0;
    i += x <= y ? 1 : 0;
    j += y <= x ? 1 : 0;
  }
  return {common, a.size() + b.size() - 2 * common};
}

Overlap CompareShallowly(const Pairing& pairing, IdPair pair) {
  std::array<std::vector<uint64_t>, 2> features;
  for (const Age age : kAges) {
    const Side& side = pairing.side(age);
    features[age].reserve(32);
    AppendOwnFeatures(pairing, age, pair[age], features[age]);
    for (const InstanceId child : side.tree().children(pair[age])) {
      if (!side.view().shown(child)) continue;
      features[age].push_back(side.label(child));
      features[age].push_back(side.body(child));
    }
    std::ranges::sort(features[age]);
  }
  return Compare(features[kOld], features[kNew]);
}

bool KeepsMostChildren(const Pairing& pairing, IdPair pair) {
  if (pairing.side(kOld).own(pair.old_id) != pairing.side(kNew).own(pair.new_id)) return false;
  std::array<std::vector<uint64_t>, 2> children;
  for (const Age age : kAges) {
    const Side& side = pairing.side(age);
    for (const InstanceId id : side.tree().children(pair[age])) {
      if (side.view().shown(id)) children[age].push_back(Mix(side.label(id), side.own(id)));
    }
    std::ranges::sort(children[age]);
  }
  return Compare(children[kOld], children[kNew]).ReachesPercent(60);
}

std::string_view SourceOf(const Side& side, InstanceId id) {
  if (!side.view().class_name(id).ends_with("Script")) return {};
  const Value source = side.view().document().Find(id, "Source");
  return source && IsString(source.type()) ? source.bytes() : std::string_view();
}

DeepProfiles::DeepProfiles(const Pairing& pairing, const Group& group) {
  std::array<HashSet<uint64_t>, 2> subtrees;
  for (const Age age : kAges) {
    for (const InstanceId member : group[age]) {
      ForEachDescendant(pairing.side(age), member, [&](InstanceId id, uint64_t) {
        subtrees[age].insert(pairing.side(age).subtree(id));
        return true;
      });
    }
  }
  for (const Age age : kAges) {
    const Side& side = pairing.side(age);
    std::vector<uint64_t>& features = features_[age];
    starts_[age].push_back(0);
    for (const InstanceId member : group[age]) {
      AppendOwnFeatures(pairing, age, member, features);
      AppendLineSample(SourceOf(side, member), features);
      // Of a descendant's three features, two survive a drag, a rename or a newer Studio's save.
      // A subtree that the other side has too counts as one descendant, as its move is one edit.
      ForEachDescendant(side, member, [&](InstanceId id, uint64_t level) {
        features.push_back(Mix(level, side.label(id)));
        features.push_back(Mix(level, side.class_hash(id) + side.view().unplaced_hash(id)));
        const bool intact = subtrees[Other(age)].contains(side.subtree(id));
        features.push_back(
            Mix(level, intact ? side.body(id) : PlacementHash(side, id).value_or(side.body(id))));
        return !intact;
      });
      std::sort(features.begin() + static_cast<ptrdiff_t>(starts_[age].back()), features.end());
      starts_[age].push_back(features.size());
    }
  }
}

}  // namespace gd
