#include "testing/oracles/meant_merge.h"

#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <set>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "base/text.h"
#include "diff/sequence/line_merge.h"
#include "golden/schema/schema.h"
#include "testing/oracles/likeness.h"
#include "testing/oracles/meant_tree.h"
#include "testing/support/status_matchers.h"

namespace gd::inline harness {
namespace {

using PlantedMotions = std::vector<const PlantedMotion*>;

bool SameOrAbsent(Value a, Value b) { return a && b ? Identical(a, b) : !a && !b; }

bool Carries(const PlantedMotion& motion, InstanceId node) {
  return std::ranges::binary_search(motion.old_ids, node);
}

bool Surrounds(const PlantedMotion& outer, const PlantedMotion& inner) {
  return outer.old_ids.front() != inner.old_ids.front() &&
         std::ranges::includes(outer.old_ids, inner.old_ids);
}

bool AreOneMotion(const PlantedMotion& a, const PlantedMotion& b) {
  const auto numbers = [](const ToolMotion& motion) {
    return std::tuple(motion.center.x, motion.center.y, motion.center.z, motion.cosine, motion.sine,
                      motion.scale, motion.shift);
  };
  return a.old_ids == b.old_ids && numbers(a.motion) == numbers(b.motion);
}

class MeantMerger {
 public:
  MeantMerger(const std::shared_ptr<const Document>& base,
              const std::array<TrueBranch, 2>& branches, Random& choices)
      : base_(*base),
        branches_(branches),
        choices_(choices),
        tree_(base, branches, choices),
        editor_(tree_.editor()) {}

  MeantMerge Merge() && {
    if (HasCycle()) return {.disagreement = "the moves put an instance inside itself"};
    for (const int side : {0, 1}) ChooseWhatStaysBehind(side);
    for (InstanceId node = 0; node < editor_.instance_count(); ++node) {
      if (node >= base_.instance_count()) {
        CopyAddition(node);
      } else if (Changed(0, node) || Changed(1, node)) {
        MergeInstance(node);
      }
    }
    for (const int side : {0, 1}) CarryArrivals(side);
    if (!tree_.disagreement().empty()) return {.disagreement = tree_.disagreement()};

    std::vector<InstanceId> ids;
    MeantMerge meant{.is_undefined = is_undefined_,
                     .document = std::make_shared<Document>(Must(std::move(editor_).Finish(&ids))),
                     .orders = tree_.orders()};
    for (std::vector<InstanceId>& order : meant.orders) {
      for (InstanceId& node : order) node = ids[node];
    }
    return meant;
  }

 private:
  bool HasCycle() const {
    for (InstanceId node = 0; node < editor_.instance_count(); ++node) {
      uint32_t depth = 0;
      for (InstanceId above = node; above != kNoInstance; above = editor_.parent(above)) {
        if (++depth > editor_.instance_count()) return true;
      }
    }
    return false;
  }

  bool IsAtOrBelow(InstanceId node, InstanceId root) const {
    while (node != kNoInstance && node != root) node = editor_.parent(node);
    return node == root;
  }

  Value ValueOn(int side, InstanceId node, NamedValue saved) {
    const auto to_node = [&](InstanceId id) { return tree_.NodeOf(side, id); };
    const Value value = MapReferences(saved.name, saved.value, to_node, editor_.arena());
    // A reference that a removal cleared is no edit of the instance that held it.
    if (!value || value.type() != Type::kRef || value.as<InstanceId>() != kNoInstance) return value;
    const Value before = node < base_.instance_count() ? base_.Find(node, saved.name) : Value();
    const bool was_cleared = before && before.type() == Type::kRef &&
                             tree_.IdOn(side, before.as<InstanceId>()) == kNoInstance;
    return was_cleared ? before : value;
  }

  // A side that removed the instance has the base's value.
  Value ValueOn(int side, InstanceId node, std::string_view name) {
    const InstanceId id = tree_.IdOn(side, node);
    if (id == kNoInstance) return base_.Find(node, name);
    return ValueOn(side, node, NamedValue{name, tree_.document(side).Find(id, name)});
  }

  bool Changed(int side, InstanceId node) {
    const InstanceId id = tree_.IdOn(side, node);
    if (id == kNoInstance) return false;
    const Document& file = tree_.document(side);
    const Table &before = base_.table_of(node), &after = file.table_of(id);
    const auto is_same = [&](const Column& a, const Column& b) {
      return a.name == b.name &&
             Identical(a[base_.locations[node].row],
                       ValueOn(side, node, NamedValue{b.name, b[file.locations[id].row]}));
    };
    return before.class_name != after.class_name ||
           !std::ranges::equal(before.columns, after.columns, is_same);
  }

  void CopyAddition(InstanceId node) {
    const int side = tree_.SourceOfAddition(node);
    for (const Column& column : tree_.document(side).table_of(tree_.IdOn(side, node)).columns) {
      editor_.Set(node, column.name, ValueOn(side, node, column.name));
    }
  }

  PlantedMotions MotionsOn(int side, InstanceId node) const {
    PlantedMotions motions;
    for (const PlantedMotion& motion : branches_[side].motions) {
      if (Carries(motion, node)) motions.push_back(&motion);
    }
    return motions;
  }

  Value CarriedBy(const PlantedMotions& motions, InstanceId node, NamedValue property) {
    for (const PlantedMotion* planted : motions) {
      property.value = planted->motion.Carried(base_.class_name(node), property, editor_.arena());
    }
    return property.value;
  }

  // What the other side took out of a dragged model may go along, or stay where it was.
  void ChooseWhatStaysBehind(int side) {
    for (const PlantedMotion& motion : branches_[side].motions) {
      for (const InstanceId root : motion.old_ids) {
        const InstanceId selected = motion.old_ids.front();
        if (!tree_.Brought(1 - side, root) || editor_.is_removed(selected) ||
            IsAtOrBelow(root, selected) || choices_.Below(2) == 0) {
          continue;
        }
        for (const InstanceId node : motion.old_ids) {
          if (IsAtOrBelow(node, root)) left_behind_.emplace(&motion, node);
        }
      }
    }
  }

  void MergeInstance(InstanceId node) {
    std::set<std::string_view> names;
    for (const Column& column : base_.table_of(node).columns) names.insert(column.name);
    for (const int side : {0, 1}) {
      const InstanceId id = tree_.IdOn(side, node);
      if (id == kNoInstance) continue;
      const Table& table = tree_.document(side).table_of(id);
      for (const Column& column : table.columns) names.insert(column.name);
      if (table.class_name == base_.class_name(node)) continue;
      const std::string_view so_far = editor_.class_name(node);
      if (editor_.is_removed(node) ||
          (so_far != base_.class_name(node) && so_far != table.class_name)) {
        tree_.Disagree("its class", node);
      }
      editor_.SetClass(node, table.class_name);
    }
    for (const std::string_view name : names) {
      if (editor_.is_removed(node)) {
        CheckRemoved(node, name);
      } else {
        editor_.Set(node, name, MergedValue(node, name));
      }
    }
  }

  // A removed instance must not have been edited, but it may have gone along with a larger model.
  void CheckRemoved(InstanceId node, std::string_view name) {
    const int side = tree_.IdOn(0, node) != kNoInstance ? 0 : 1;
    PlantedMotions motions = MotionsOn(side, node);
    std::erase_if(motions, [&](const PlantedMotion* motion) {
      return std::ranges::all_of(motion->old_ids,
                                 [&](InstanceId other) { return editor_.is_removed(other); });
    });
    // A change of class and back again loses saved values that were only defaults.
    const Value value = ValueOn(side, node, name), before = base_.Find(node, name);
    const ClassSchema schema(base_.class_name(node));
    if (const auto property = schema.Find(name);
        property && !value &&
        SameOrAbsent(before, schema.Default(property->name, editor_.arena()))) {
      return;
    }
    if (!SameOrAbsent(value, CarriedBy(motions, node, {name, before}))) {
      tree_.Disagree(Concat("one side removed it, and the other changed ", name), node);
    }
  }

  Value MergedValue(InstanceId node, std::string_view name) {
    const Value base = base_.Find(node, name);
    const std::array values = {ValueOn(0, node, name), ValueOn(1, node, name)};
    const std::array motions = {MotionsOn(0, node), MotionsOn(1, node)};
    // The files do not show whether a side turned a model or its only part.
    if (!SameOrAbsent(values[0], base) && SameOrAbsent(values[0], values[1]) &&
        !motions[0].empty() && !motions[1].empty() &&
        motions[0][0]->old_ids != motions[1][0]->old_ids && choices_.Below(2) == 1) {
      return values[0];
    }
    const auto only_carried = [&](int side) {
      return !motions[side].empty() &&
             SameOrAbsent(values[side], CarriedBy(motions[side], node, {name, base}));
    };
    for (const int side : {0, 1}) {
      const Value other = values[1 - side];
      const auto is_outer = [&](const PlantedMotion* outer) {
        const auto is_inner = [&](const PlantedMotion* inner) { return Surrounds(*outer, *inner); };
        const bool other_set_pivot = name == "WorldPivotData" && motions[1 - side].empty();
        return (outer->old_ids.front() != node || !other || other_set_pivot) &&
               std::ranges::all_of(motions[1 - side], is_inner);
      };
      if (!only_carried(side)) continue;
      if (!SameOrAbsent(other, base) && !std::ranges::all_of(motions[side], is_outer)) continue;
      if (SameOrAbsent(other, base) && !motions[1 - side].empty()) continue;
      PlantedMotions applied = motions[side];
      // To scale a model about its only part can leave the files of resizing that part.
      if (SameOrAbsent(values[side], base) && !SameOrAbsent(other, base) &&
          PartCount(applied[0]->old_ids.front()) == 1 && choices_.Below(2) == 1) {
        return other;
      }
      std::erase_if(applied, [&](auto* motion) { return left_behind_.contains({motion, node}); });
      return CarriedBy(applied, node, {name, other});
    }
    if (SameOrAbsent(values[0], base)) return values[1];
    if (SameOrAbsent(values[1], base) || SameOrAbsent(values[0], values[1])) return values[0];
    if (name == "Source" && base && values[0] && values[1]) {
      const MergedLines lines =
          Must(MergeLines(base.bytes(), values[0].bytes(), values[1].bytes()));
      if (!lines.conflicts.empty()) tree_.Disagree("the same lines", node);
      return Store(editor_.arena(), base.type(), editor_.arena().Copy(lines.text));
    }
    for (const int side : {0, 1}) {
      if (const Value value = InsideOuterMotions(node, name, side, values)) return value;
    }
    const auto both_selected = [&](const PlantedMotion* ours) {
      return std::ranges::count(motions[1], ours->old_ids, &PlantedMotion::old_ids) > 0;
    };
    if (only_carried(0) && only_carried(1) && std::ranges::none_of(motions[0], both_selected)) {
      is_undefined_ = true;
    } else {
      tree_.Disagree(Concat("both sides changed ", name), node);
    }
    return base;
  }

  // Both sides changed a value. That is no disagreement if all that `side` did to it, beyond what
  // the other did too, was to move a model around it. Gives the other's value, moved along.
  Value InsideOuterMotions(InstanceId node, std::string_view name, int side,
                           const std::array<Value, 2>& values) {
    const auto is_close = [](Value a, Value b) {
      return SameOrAbsent(a, b) || DiffersByRounding(a, b);
    };
    PlantedMotions outer = MotionsOn(side, node), others = MotionsOn(1 - side, node);
    std::erase_if(outer, [&](auto* motion) { return motion->old_ids.front() == node; });
    if (is_close(values[side], CarriedBy(outer, node, {name, values[1 - side]})))
      return values[side];
    if (!is_close(values[side], CarriedBy(outer, node, {name, base_.Find(node, name)}))) return {};
    std::erase_if(outer, [&](const PlantedMotion* motion) {
      return std::erase_if(others, [&](auto* other) { return AreOneMotion(*other, *motion); }) > 0;
    });
    for (const PlantedMotion* motion : outer) {
      const auto is_inner = [&](auto* other) { return Surrounds(*motion, *other); };
      if (!std::ranges::all_of(others, is_inner)) return {};
    }
    return CarriedBy(outer, node, {name, values[1 - side]});
  }

  uint32_t PartCount(InstanceId root) const {
    uint32_t count = 0;
    for (InstanceId id = root; id < base_.tree.end(root); ++id) {
      count += ClassSchema(base_.class_name(id)).IsA("BasePart");
    }
    return count;
  }

  // Whether what arrives in `parent` goes along. Either is right if the files do not show that a
  // model was selected, and not the only part in it, or the model around it.
  bool TakesAlong(const PlantedMotion& motion, InstanceId parent) {
    const InstanceId selected = motion.old_ids.front();
    if (!Carries(motion, parent)) {
      InstanceId around = selected;
      while (around != kNoInstance && !base_.tree.Contains(around, parent)) {
        around = base_.tree.parent(around);
      }
      return around != kNoInstance && PartCount(around) == PartCount(selected) &&
             choices_.Below(2) == 1;
    }
    const Value pivot = base_.Find(selected, "WorldPivotData");
    const bool has_pivot =
        pivot && pivot.type() == Type::kOptionalCFrame && pivot.as<OptionalCFrame>().present;
    const bool is_model = ClassSchema(base_.class_name(selected)).IsA("Model");
    return (is_model && (has_pivot || PartCount(selected) > 1)) || choices_.Below(2) == 0;
  }

  // Some tools do not save a length that has its default. Studio would scale it all the same.
  void SpellOutDefaultLengths(InstanceId node) {
    const ClassSchema schema(editor_.class_name(node));
    for (const std::string_view name :
         {"Range", "RollOffMaxDistance", "RollOffMinDistance", "Width0", "Width1"}) {
      const auto property = schema.Find(name);
      const auto is_it = [&](const NamedValue& saved) {
        const auto other = schema.Find(saved.name);
        return other && other->name == name;
      };
      if (!property || std::ranges::any_of(editor_.Properties(node), is_it)) continue;
      if (!spells_out_defaults_) spells_out_defaults_ = choices_.Below(2) == 1;
      if (*spells_out_defaults_)
        editor_.Set(node, property->saved_name, schema.Default(name, editor_.arena()));
    }
  }

  // Applies this side's motions to what the other side put into the models that they moved.
  void CarryArrivals(int side) {
    for (const PlantedMotion& motion : branches_[side].motions) {
      std::set<InstanceId> carried;
      for (InstanceId root = 0; root < editor_.instance_count(); ++root) {
        const InstanceId parent = editor_.parent(root);
        if (parent >= base_.instance_count() || !tree_.Brought(1 - side, root) ||
            tree_.Brought(side, root) || !TakesAlong(motion, parent)) {
          continue;
        }
        for (const PlantedMotion* other : MotionsOn(1 - side, parent)) {
          if (!Surrounds(motion, *other)) is_undefined_ = true;
        }
        for (InstanceId node = 0; node < editor_.instance_count(); ++node) {
          const bool is_own =
              node >= base_.instance_count() && tree_.IdOn(side, node) != kNoInstance;
          if (!Carries(motion, node) && !is_own && IsAtOrBelow(node, root)) carried.insert(node);
        }
      }
      // A new group around the selection may have its pivot where that went, or where it was.
      const InstanceId around = editor_.parent(motion.old_ids.front());
      if (around != kNoInstance && around >= base_.instance_count() &&
          tree_.IdOn(side, around) == kNoInstance && choices_.Below(2) == 1) {
        carried.insert(around);
      }
      for (const InstanceId node : carried) {
        if (motion.motion.scale != 1) SpellOutDefaultLengths(node);
        for (const NamedValue& property : editor_.Properties(node)) {
          editor_.Set(node, property.name,
                      motion.motion.Carried(editor_.class_name(node), property, editor_.arena()));
        }
      }
    }
  }

  const Document& base_;
  const std::array<TrueBranch, 2>& branches_;
  Random& choices_;
  MeantTree tree_;
  DocumentEditor& editor_;
  std::set<std::pair<const PlantedMotion*, InstanceId>> left_behind_;
  std::optional<bool> spells_out_defaults_;
  bool is_undefined_ = false;
};

}  // namespace

MeantMerge MergeByTrueIdentity(const std::shared_ptr<const Document>& base,
                               const std::array<TrueBranch, 2>& branches, Random& choices) {
  return MeantMerger(base, branches, choices).Merge();
}

}  // namespace gd::inline harness
