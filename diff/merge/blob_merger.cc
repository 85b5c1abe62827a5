#include "diff/merge/blob_merger.h"

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/text.h"
#include "codec/blob/physics_grid.h"
#include "codec/blob/registry.h"
#include "codec/blob/smooth_grid.h"
#include "diff/blob/blob_merge.h"
#include "diff/merge/additions.h"
#include "diff/merge/result_values.h"
#include "golden/schema/schema.h"

namespace gd::inline diff {
namespace {

// A file that lacks the value has what a new place starts with.
std::string_view BlobOrDefault(Value value, const ClassSchema& schema, std::string_view property,
                               Arena& arena) {
  return TextOf(value ? value : schema.Default(property, arena));
}

bool TheirsWinsPlace(MergeState& state, const Versions& ids, std::string_view property,
                     const BlobConflict& found) {
  LoggedConflict entry = state.log.At(ConflictKind::kProperty, Version::kOurs, ids.ours, property);
  entry.conflict.base = Concat(found.place, ": ", found.base);
  entry.conflict.ours = Concat(found.place, ": ", found.ours);
  entry.conflict.theirs = Concat(found.place, ": ", found.theirs);
  entry.copied = {ids.theirs};
  entry.copies_descendants = false;
  return state.log.TheirsWins(std::move(entry));
}

}  // namespace

bool MergeInsideBlob(MergeState& state, const Versions& ids, const GroupChange& ours,
                     const GroupChange& theirs, SavedProperties& saved) {
  const View& view = state.theirs.view();
  // Of two additions, only one that Studio makes has a known value to start from.
  if (ids.base == kNoInstance && !IsStudiosOwn(view, ids.theirs)) return false;
  if (ours.edits.size() != 1 || theirs.edits.size() != 1) return false;
  const std::string_view property = ours.edits[0].name, class_name = view.class_name(ids.theirs);
  const BlobKind kind = FindBlobKind(class_name, property);
  if (kind == BlobKind::kNone || theirs.edits[0].name != property ||
      state.ours.view().class_name(ids.ours) != class_name) {
    return false;
  }
  const ClassSchema schema(class_name);
  Arena arena;
  const BlobVersions versions{BlobOrDefault(ours.edits[0].old_value, schema, property, arena),
                              BlobOrDefault(ours.edits[0].new_value, schema, property, arena),
                              BlobOrDefault(theirs.edits[0].new_value, schema, property, arena)};

  // The first pass finds the conflicts, which are the same whoever wins them.
  std::optional<MergedBlob> merged =
      MergeBlob(kind, versions, [](const BlobConflict&) { return false; });
  if (!merged) return false;
  std::vector<bool> theirs_wins;
  for (const BlobConflict& conflict : merged->conflicts) {
    theirs_wins.push_back(TheirsWinsPlace(state, ids, property, conflict));
  }
  if (std::ranges::count(theirs_wins, true) > 0) {
    auto next = theirs_wins.begin();
    merged = MergeBlob(kind, versions, [&](const BlobConflict&) -> bool { return *next++; });
    if (!merged) return false;
  }

  saved.SetString(ids, property, merged->bytes);
  if (kind == BlobKind::kSmoothGrid && schema.IsA("Terrain")) {
    const std::optional<TerrainChunks> chunks = DecodeSmoothGrid(merged->bytes);
    saved.SetString(ids, "PhysicsGrid", chunks ? MakePhysicsGrid(*chunks) : std::string());
  }
  return true;
}

}  // namespace gd::inline diff
