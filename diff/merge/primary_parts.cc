#include "diff/merge/primary_parts.h"

#include <algorithm>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/text.h"
#include "diff/merge/moves.h"
#include "diff/merge/result_values.h"

namespace gd::inline diff {
namespace {

constexpr std::string_view kPrimaryPart = "PrimaryPart";

InstanceId TargetOrNone(Value value) {
  return value && value.type() == Type::kRef ? value.as<InstanceId>() : kNoInstance;
}

// In the ids of that file. `model` is an id of the result.
InstanceId PrimaryPartIn(const MergeState& state, Version version, InstanceId model) {
  const InstanceId id = state.IdIn(version, model);
  return id != kNoInstance ? TargetOrNone(state.view(version).document().Find(id, kPrimaryPart))
                           : kNoInstance;
}

std::string PrimaryPartText(MergeState& state, Version version, InstanceId model, InstanceId part) {
  const InstanceId own = PrimaryPartIn(state, version, model), id = state.IdIn(version, part);
  std::string text = own == kNoInstance ? "nil" : Concat("-> ", state.log.PathOf(version, own));
  if (id != kNoInstance && id != own) {
    Append(text, ", with ", state.view(version).name(id), " ", WhereText(state, version, id));
  }
  return text;
}

void SettlePrimaryPart(MergeState& state, InstanceId model, InstanceId part) {
  const Version home =
      state.IdIn(Version::kOurs, model) != kNoInstance ? Version::kOurs : Version::kTheirs;
  LoggedConflict entry =
      state.log.At(ConflictKind::kProperty, home, state.IdIn(home, model), kPrimaryPart);
  entry.conflict.base = PrimaryPartText(state, Version::kBase, model, part);
  entry.conflict.ours = PrimaryPartText(state, Version::kOurs, model, part);
  entry.conflict.theirs = PrimaryPartText(state, Version::kTheirs, model, part);
  const Version winner = state.log.TheirsWins(std::move(entry)) ? Version::kTheirs : Version::kOurs;
  const InstanceId wanted = PrimaryPartIn(state, winner, model);
  std::vector<InstanceId> chain;  // From the winner's part up to the model.
  for (InstanceId id = wanted; id != kNoInstance && id != state.IdIn(winner, model);
       id = state.view(winner).tree().parent(id)) {
    chain.push_back(state.ResultOf(winner, id));
  }
  part = state.ResultOf(winner, wanted);
  for (; !chain.empty() && !IsWithin(state.editor, part, model); chain.pop_back()) {
    if (chain.back() != kNoInstance) state.MoveAsIn(winner, chain.back());
  }
  state.editor.Set(model, kPrimaryPart, Type::kRef,
                   IsWithin(state.editor, part, model) ? part : kNoInstance);
}

}  // namespace

void KeepPrimaryPartsInside(MergeState& state) {
  std::set<InstanceId> models, already_outside;
  for (const Version side : {Version::kOurs, Version::kTheirs}) {
    const View& view = state.view(side);
    for (const auto& [name, source, target] : view.references()) {
      if (name != kPrimaryPart) continue;
      (view.tree().Contains(source, target) ? models : already_outside)
          .insert(state.ResultOf(side, source));
    }
  }
  const DocumentEditor& editor = state.editor;
  for (const InstanceId model : models) {
    if (model == kNoInstance || editor.is_removed(model) || already_outside.contains(model)) {
      continue;
    }
    const InstanceId part = TargetOrNone(editor.Find(model, kPrimaryPart));
    if (part != kNoInstance && !editor.is_removed(part) && !IsWithin(editor, part, model)) {
      SettlePrimaryPart(state, model, part);
    }
  }
}

}  // namespace gd::inline diff
