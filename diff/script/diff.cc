#include "diff/script/diff.h"

#include <array>
#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "base/status.h"
#include "base/text.h"
#include "codec/model/document.h"
#include "diff/match/matcher.h"
#include "diff/match/side.h"
#include "diff/script/golden_order.h"
#include "diff/script/scaffolds.h"
#include "diff/script/script.h"
#include "golden/view/auto_joints.h"

namespace gd::inline diff {
namespace {

// We cannot tell whether a chunk that we do not know matters, so a change in one is shown.
void CompareUnknownChunks(Diff& diff) {
  const std::array documents = {&diff.old_view->document(), &diff.new_view->document()};
  std::map<std::string_view, std::array<std::optional<std::string>, 2>> chunks;
  for (size_t side = 0; side < 2; ++side) {
    if (documents[side]->encoding == Encoding::kGolden) return;  // A golden holds only instances.
    for (const UnknownChunk& chunk : documents[side]->unknown_chunks) {
      std::optional<std::string>& bytes = chunks[chunk.name][side];
      (bytes ? *bytes : bytes.emplace()).append(chunk.bytes);
    }
  }
  const auto store = [&](const std::optional<std::string>& bytes) {
    return bytes ? Store(diff.arena, Type::kString, diff.arena.Copy(*bytes)) : Value();
  };
  for (const auto& [name, bytes] : chunks) {
    if (bytes[0] == bytes[1]) continue;
    diff.changes.push_back({.operation = Operation::kSet,
                            .property = diff.arena.Copy(Concat(kChunkPropertyPrefix, name)),
                            .old_value = store(bytes[0]),
                            .new_value = store(bytes[1])});
  }
}

void AddAutoJoints(Diff& diff) {
  const JointsDifference difference = CompareAutoJoints(*diff.old_view, *diff.new_view);
  if (difference == JointsDifference::kHidden) ++diff.hidden_count;
  if (difference != JointsDifference::kShown) return;
  const auto mark = [&](const View& view) {
    return Store(diff.arena, Type::kBool, HasExplicitAutoJoints(view.document()));
  };
  diff.changes.push_back({.operation = Operation::kSet,
                          .property = kExplicitAutoJoints,
                          .old_value = mark(*diff.old_view),
                          .new_value = mark(*diff.new_view)});
}

uint64_t FingerprintOfFile(const Side& side) {
  uint64_t sum = 0;
  for (const InstanceId id : side.tree().children(kNoInstance)) {
    if (side.view().shown(id)) sum += side.subtree(id);
  }
  return sum;
}

}  // namespace

absl::StatusOr<Diff> DiffViews(std::shared_ptr<const View> old_view,
                               std::shared_ptr<const View> new_view, const DiffOptions& options) {
  Diff diff{std::move(old_view), std::move(new_view)};
  const std::array views = {diff.old_view.get(), diff.new_view.get()};
  std::array<std::unique_ptr<Side>, 2> sides;
  const size_t size = (size_t{views[0]->instance_count()} + views[1]->instance_count()) * 64;
  GD_RETURN_IF_ERROR(ParallelFor(2, options.execution.WorkersFor(2, size), [&](size_t i, unsigned) {
    sides[i] = std::make_unique<Side>(*views[i]);
    return absl::OkStatus();
  }));
  if (std::optional<Matching> in_order = MatchInGoldenOrder(*views[0], *views[1])) {
    Diff attempt{diff.old_view, diff.new_view, *std::move(in_order)};
    GD_RETURN_IF_ERROR(WriteScript(*sides[0], *sides[1], options, attempt));
    if (attempt.equal()) return attempt;
  }
  MatchOptions matching{.tolerance = options.tolerance, .execution = options.execution};
  GD_ASSIGN_OR_RETURN(diff.matching, Match(*sides[0], *sides[1], matching));
  PairScaffolds(*views[0], *views[1], diff.matching);
  GD_RETURN_IF_ERROR(WriteScript(*sides[0], *sides[1], options, diff));
  if (!diff.equal() && !options.follows_ids_if_equal &&
      FingerprintOfFile(*sides[0]) == FingerprintOfFile(*sides[1])) {
    // Ids are noise, so files that differ in nothing else are equal.
    Diff without_ids{diff.old_view, diff.new_view};
    matching.skipped_passes = {kIdPass};
    GD_ASSIGN_OR_RETURN(without_ids.matching, Match(*sides[0], *sides[1], matching));
    GD_RETURN_IF_ERROR(WriteScript(*sides[0], *sides[1], options, without_ids));
    if (without_ids.equal()) diff = std::move(without_ids);
  }
  CompareUnknownChunks(diff);
  AddAutoJoints(diff);
  return diff;
}

}  // namespace gd::inline diff
