#include "diff/merge/duplicates.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/hash_table.h"
#include "base/text.h"
#include "diff/merge/result_values.h"
#include "golden/path/path.h"
#include "golden/schema/schema.h"

namespace gd::inline diff {
namespace {

constexpr std::array kBothSides = {Version::kOurs, Version::kTheirs};

// Of the children of one of these classes, or its subclasses, only one acts.
constexpr std::string_view kOneOfAKind[] = {"AnimationController",
                                            "Animator",
                                            "Atmosphere",
                                            "BodyColors",
                                            "ClickDetector",
                                            "Clouds",
                                            "DataModelMesh",
                                            "FaceControls",
                                            "Humanoid",
                                            "PackageLink",
                                            "Pants",
                                            "Shirt",
                                            "ShirtGraphic",
                                            "Sky",
                                            "StyleLink",
                                            "SurfaceAppearance",
                                            "Terrain",
                                            "UIAspectRatioConstraint",
                                            "UICorner",
                                            "UIFlexItem",
                                            "UIGradient",
                                            "UIGridStyleLayout",
                                            "UIPadding",
                                            "UIScale",
                                            "UISizeConstraint",
                                            "UITextSizeConstraint",
                                            "WrapLayer",
                                            "WrapTarget"};
// These act by being there, so builders leave many of them with their class for a name.
constexpr std::string_view kOftenUnnamed[] = {
    "Attachment",      "Beam",     "Constraint",    "FaceInstance",
    "JointInstance",   "Keyframe", "Light",         "NoCollisionConstraint",
    "ParticleEmitter", "Trail",    "WeldConstraint"};
// The engine looks these parts up by name.
constexpr std::string_view kEnginePartNames[] = {"Handle", "HumanoidRootPart"};

std::string_view FirstBaseClass(const ClassSchema& schema, std::span<const std::string_view> of) {
  const auto found = std::ranges::find_if(of, [&](auto name) { return schema.IsA(name); });
  return found != of.end() ? *found : std::string_view();
}

bool IsPlainPartOrModel(std::string_view class_name, std::string_view name) {
  return class_name == "Model" || (ClassSchema(class_name).IsA("BasePart") &&
                                   std::ranges::count(kEnginePartNames, name) == 0);
}

// What two siblings must not share: a name, or else a class of which only one acts.
struct SiblingRole {
  bool is_class;
  std::string_view text;
  friend auto operator<=>(const SiblingRole&, const SiblingRole&) = default;
};

using SiblingsByRole = std::map<SiblingRole, std::vector<InstanceId>>;

void AddByRole(SiblingsByRole& siblings, InstanceId id, std::string_view class_name,
               std::string_view name, std::string_view parent_class) {
  if (parent_class.ends_with("CSGDictionaryService")) return;
  siblings[{false, name}].push_back(id);
  const std::string_view kind = FirstBaseClass(ClassSchema(class_name), kOneOfAKind);
  // In storage these are templates for scripts to copy. Only a layout acts in a folder.
  const bool is_stored = parent_class.ends_with("Storage") || parent_class == "Configuration" ||
                         (parent_class == "Folder" && kind != "UIGridStyleLayout");
  if (!kind.empty() && !is_stored) siblings[{true, kind}].push_back(id);
}

class DuplicateSettler {
 public:
  DuplicateSettler(MergeState& state, std::vector<std::string>& warnings)
      : state_(state), editor_(state.editor), warnings_(warnings) {
    for (const LoggedConflict& entry : state.log.open()) {
      const ConflictKind kind = entry.conflict.kind;
      if (kind == ConflictKind::kRemoval || kind == ConflictKind::kNamesake ||
          kind == ConflictKind::kMove || entry.conflict.property == kNameProperty) {
        undecided_.insert(state.ResultOf(entry.version, entry.id));
      }
    }
  }

  // Returns whether it undid anything, since that may have made another duplicate.
  bool SettleOnce() {
    std::map<InstanceId, SiblingsByRole> by_parent;
    for (InstanceId id = 0; id < editor_.instance_count(); ++id) {
      // A duplicate needs an instance that is not as ours has it.
      if (!editor_.is_removed(id) && !StandsAsIn(Version::kOurs, id)) by_parent[editor_.parent(id)];
    }
    for (InstanceId id = 0; id < editor_.instance_count(); ++id) {
      const InstanceId parent = editor_.parent(id);
      const auto siblings = by_parent.find(parent);
      if (siblings == by_parent.end() || editor_.is_removed(id)) continue;
      AddByRole(siblings->second, id, editor_.class_name(id), NameOf(editor_, id),
                parent != kNoInstance ? editor_.class_name(parent) : "");
    }
    bool has_undone = false;
    for (const auto& [parent, siblings] : by_parent) {
      std::optional<std::array<SiblingsByRole, 2>> in_sides;
      for (const auto& [role, ids] : siblings) {
        if (ids.size() < 2 || !IsToSettle(parent, ids)) continue;
        if (!in_sides)
          in_sides = {ChildrenIn(kBothSides[0], parent), ChildrenIn(kBothSides[1], parent)};
        if ((*in_sides)[0][role].size() > 1 || (*in_sides)[1][role].size() > 1) continue;
        asked_.insert(ids);
        if (role.is_class || !MayRepeat(ids)) has_undone |= Settle(ids);
      }
    }
    return has_undone;
  }

  // References to an instance that lost now lead to the one that won.
  void RedirectReferences() {
    const auto redirect = [&](InstanceId id) {
      const auto winner = state_.replacements.find(id);
      return winner != state_.replacements.end() ? winner->second : id;
    };
    for (const Version side : kBothSides) {
      for (const Reference& reference : state_.view(side).references()) {
        const InstanceId source = state_.ResultOf(side, reference.source);
        if (source == kNoInstance ||
            !state_.replacements.contains(state_.ResultOf(side, reference.target))) {
          continue;
        }
        for (const auto& [name, value] : editor_.Properties(source)) {
          const Value mapped = MapReferences(name, value, redirect, editor_.arena());
          if (mapped.cell() != value.cell()) editor_.Set(source, name, mapped);
        }
      }
    }
  }

 private:
  bool StandsAsIn(Version side, InstanceId id) const {
    const InstanceId side_id = state_.IdIn(side, id);
    return state_.ParentIn(side, id) == editor_.parent(id) &&
           state_.view(side).name(side_id) == NameOf(editor_, id) &&
           state_.view(side).class_name(side_id) == editor_.class_name(id);
  }

  SiblingsByRole ChildrenIn(Version side, InstanceId parent) const {
    SiblingsByRole siblings;
    const View& view = state_.view(side);
    const InstanceId side_parent = state_.IdIn(side, parent);
    if (side_parent == kNoInstance && parent != kNoInstance) return siblings;
    for (const InstanceId id : view.tree().children(side_parent)) {
      AddByRole(siblings, id, view.class_name(id), view.name(id),
                parent != kNoInstance ? view.class_name(side_parent) : "");
    }
    return siblings;
  }

  // An open conflict about one of them comes first, since deciding it may end the duplicate.
  bool IsToSettle(InstanceId parent, const std::vector<InstanceId>& ids) const {
    return (parent == kNoInstance || !editor_.is_removed(parent)) && !asked_.contains(ids) &&
           std::ranges::none_of(ids, [&](InstanceId id) {
             return undecided_.contains(id) || editor_.is_removed(id) ||
                    editor_.parent(id) != parent;
           });
  }

  bool MayRepeat(const std::vector<InstanceId>& ids) {
    const std::string_view name = NameOf(editor_, ids[0]);
    const bool may_repeat = std::ranges::all_of(ids, [&](InstanceId id) {
      const std::string_view class_name = editor_.class_name(id);
      return IsPlainPartOrModel(class_name, name) ||
             (name == class_name && !FirstBaseClass(ClassSchema(name), kOftenUnnamed).empty());
    });
    if (may_repeat && name != editor_.class_name(ids[0])) {
      const auto [side, id] = AnchorOf(ids);
      warnings_.push_back(Concat("both sides made a different ",
                                 PathText(state_.view(side).document(), id),
                                 ". The result has both."));
    }
    return may_repeat;
  }

  // The instance to name in a message. It is ours' own if there is one.
  std::pair<Version, InstanceId> AnchorOf(const std::vector<InstanceId>& ids) const {
    for (const Version side : kBothSides) {
      for (const InstanceId id : ids) {
        if (StandsAsIn(side, id)) return {side, state_.IdIn(side, id)};
      }
    }
    const Version side =
        ids[0] < state_.ours.view().instance_count() ? Version::kOurs : Version::kTheirs;
    return {side, state_.IdIn(side, ids[0])};
  }

  std::string DeedsOf(Version side, const std::vector<InstanceId>& ids) {
    const Branch& branch = side == Version::kOurs ? state_.ours : state_.theirs;
    const View& view = branch.view();
    std::string text;
    for (const InstanceId result : ids) {
      const InstanceId id = state_.IdIn(side, result), base_id = branch.ToBase(id);
      if (id == kNoInstance) continue;
      const std::string now = Concat(view.class_name(id), " ", PathText(view.document(), id));
      if (base_id == kNoInstance) {
        const uint32_t count = view.tree().descendant_count(id);
        Append(text, "; added ", now, count == 0 ? "" : Concat(", with ", count, " inside"));
      } else if (branch.Moved(base_id) || view.name(id) != branch.base().name(base_id) ||
                 view.class_name(id) != branch.base().class_name(base_id)) {
        Append(text, "; made ", state_.log.PathOf(Version::kBase, base_id), " into ", now);
      }
    }
    return text.empty() ? "kept the one that was there" : text.substr(2);
  }

  bool Settle(const std::vector<InstanceId>& ids) {
    const auto [version, anchor] = AnchorOf(ids);
    LoggedConflict entry = state_.log.At(ConflictKind::kDuplicate, version, anchor);
    entry.conflict.base = "at most one";
    entry.conflict.ours = DeedsOf(Version::kOurs, ids);
    entry.conflict.theirs = DeedsOf(Version::kTheirs, ids);
    entry.conflict.offers_both = true;
    for (const InstanceId id : ids) {
      const InstanceId theirs_id = state_.IdIn(Version::kTheirs, id);
      if (state_.IdIn(Version::kOurs, id) == kNoInstance) entry.copied.push_back(theirs_id);
      const InstanceId base_id = state_.IdIn(Version::kBase, id);
      if (base_id != kNoInstance) entry.disputed.push_back(base_id);
    }
    const Choice choice = state_.log.Decide(std::move(entry));
    if (choice == Choice::kBoth) return false;
    const Version winner = choice == Choice::kTheirs ? Version::kTheirs : Version::kOurs;
    const auto kept = std::ranges::find_if(ids, [&](auto id) { return StandsAsIn(winner, id); });
    const InstanceId kept_id = kept != ids.end() ? *kept : kNoInstance;
    for (const InstanceId id : ids) {
      if (state_.IdIn(winner, id) == kNoInstance) {
        Withdraw(id, winner);
        if (kept_id != kNoInstance) state_.replacements[id] = kept_id;
      } else if (id != kept_id) {
        Restore(id, winner);
      } else if (state_.log.makes_base() && state_.IdIn(Version::kBase, id) == kNoInstance) {
        // With neither addition in the base, the next merge meets the same conflict.
        Withdraw(id, Version::kTheirs);
      }
    }
    return true;
  }

  // Removes an instance that the winner lacks, but not what the loser moved into it.
  void Withdraw(InstanceId root, Version winner) {
    const Version loser = winner == Version::kOurs ? Version::kTheirs : Version::kOurs;
    const Tree& tree = state_.view(loser).tree();
    const InstanceId first = state_.IdIn(loser, root);
    editor_.Remove(root);
    for (InstanceId id = first + 1; id < tree.end(first);) {
      const InstanceId result = state_.ResultOf(loser, id);
      const bool is_inside = result != kNoInstance && editor_.parent(result) != kNoInstance &&
                             editor_.is_removed(editor_.parent(result));
      if (is_inside && state_.IdIn(winner, result) == kNoInstance) {
        editor_.Remove(result);
        ++id;
        continue;
      }
      if (is_inside && !state_.MoveAsIn(winner, result)) editor_.Move(result, editor_.parent(root));
      id = tree.end(id);
    }
  }

  void Restore(InstanceId id, Version winner) {
    const View& view = state_.view(winner);
    const InstanceId side_id = state_.IdIn(winner, id);
    state_.MoveAsIn(winner, id);
    if (view.name(side_id) != NameOf(editor_, id)) {
      editor_.Set(id, kNameProperty, view.document().Find(side_id, kNameProperty));
    }
    if (view.class_name(side_id) != editor_.class_name(id)) {
      editor_.SetClass(id, view.class_name(side_id));
    }
  }

  MergeState& state_;
  DocumentEditor& editor_;
  std::vector<std::string>& warnings_;
  HashSet<InstanceId> undecided_;
  HashSet<std::vector<InstanceId>> asked_;
};

}  // namespace

void SettleDuplicates(MergeState& state, std::vector<std::string>& warnings) {
  if (state.ours.diff().equal() || state.theirs.diff().equal()) return;
  DuplicateSettler settler(state, warnings);
  while (settler.SettleOnce()) {
  }
  if (!state.replacements.empty()) settler.RedirectReferences();
}

}  // namespace gd::inline diff
