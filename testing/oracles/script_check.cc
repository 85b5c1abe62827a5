#include "testing/oracles/script_check.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/status.h"
#include "base/text.h"
#include "golden/path/path.h"
#include "golden/schema/schema.h"
#include "golden/text/spelling.h"
#include "golden/view/derived.h"
#include "golden/view/hidden_targets.h"
#include "golden/view/rojo.h"

namespace gd::inline harness {
namespace {

// Nodes are numbered by old id, and added ones by their new id after those.
using NodeId = uint32_t;

struct Node {
  bool exists = false;
  bool changed_class = false;
  NodeId parent = kNoInstance;
  std::string_view class_name, name;
  std::map<std::string_view, std::string> values;
  std::map<std::string_view, NodeId> targets;
};

// Alike in any class, though only some know an enum's name, or that a number has 32 bits.
std::string ClasslessText(const Document& document, std::string_view name, Value value) {
  const double wide = value.type() == Type::kFloat ? value.as<float>() : 0;
  return ValueText(document,
                   {name, value.type() == Type::kFloat ? Value(Type::kDouble, &wide) : value});
}

// The comparer settles these by looking at both files, and reports other values than the views
// hold, so a replay cannot follow them. The view's own tests cover them.
bool IsJudgedByBothSides(const View& view, std::string_view class_name, const Property& property) {
  if (NamesHiddenTarget(property.value)) return true;
  if (view.options().raw) return false;
  const Derivation* derivation = FindDerivation(ClassSchema(class_name), property.name);
  return property.name.starts_with(kRojoTargetPrefix) ||
         (derivation != nullptr && derivation->kind != Derivation::kShown);
}

class Replay {
 public:
  explicit Replay(const Diff& diff)
      : diff_(&diff),
        old_(diff.old_view.get()),
        new_(diff.new_view.get()),
        nodes_(old_->instance_count() + new_->instance_count()) {
    for (InstanceId id = 0; id < old_->instance_count(); ++id) {
      // An untouched service is there whenever the other side has it.
      if (old_->shown(id) || diff.matching.old_to_new[id] != kNoInstance)
        nodes_[id] = Read(*old_, id);
    }
  }

  absl::Status Run() {
    for (const Change& change : diff_->changes) {
      if (!change.is_about_file()) GD_RETURN_IF_ERROR(Apply(change));
    }
    // What moved out of a removed subtree is safe by now.
    for (const Change& change : diff_->changes) {
      if (change.operation == Operation::kRemove) nodes_[change.old_id].exists = false;
    }
    std::vector<bool> survives(nodes_.size());
    size_t count = 0;
    for (NodeId id = 0; id < nodes_.size(); ++id) count += (survives[id] = Survives(id)) ? 1 : 0;
    for (InstanceId id = 0; id < new_->instance_count(); ++id) {
      if (!new_->shown(id) && diff_->matching.new_to_old[id] == kNoInstance) continue;
      if (!survives[NodeOf(id)]) return Failure(id, "is missing");
      GD_RETURN_IF_ERROR(Verify(id, survives));
      --count;
    }
    return count == 0 ? absl::OkStatus() : absl::InternalError("an old instance was not removed");
  }

 private:
  NodeId NodeOf(InstanceId new_id) const {
    if (new_id == kNoInstance) return kNoInstance;
    const InstanceId old_id = diff_->matching.new_to_old[new_id];
    return old_id != kNoInstance ? old_id : old_->instance_count() + new_id;
  }

  void Put(Node& node, const View& view, const Property& property) const {
    node.values.erase(property.name);
    node.targets.erase(property.name);
    if (!property.value || IsJudgedByBothSides(view, node.class_name, property)) return;
    if (property.value.type() != Type::kRef) {
      node.values[property.name] = ClasslessText(view.document(), property.name, property.value);
      return;
    }
    const auto target = property.value.as<InstanceId>();
    if (target != kNoInstance)
      node.targets[property.name] = &view == old_ ? target : NodeOf(target);
  }

  Node Read(const View& view, InstanceId id) {
    const InstanceId parent = view.tree().parent(id);
    Node node{.exists = true,
              .parent = &view == old_ ? parent : NodeOf(parent),
              .class_name = view.class_name(id),
              .name = view.name(id)};
    view.Properties(id, arena_, properties_);
    for (const Property& property : properties_) Put(node, view, property);
    return node;
  }

  absl::Status Failure(InstanceId new_id, std::string_view what) const {
    return absl::InternalError(Concat(PathText(new_->document(), new_id), " ", what));
  }

  absl::Status Add(const Change& change) {
    uint32_t count = 0;
    for (InstanceId id = change.new_id; id < new_->tree().end(change.new_id);) {
      if (!new_->shown(id) || NodeOf(id) < old_->instance_count()) {
        id = new_->tree().end(id);
        continue;
      }
      nodes_[NodeOf(id)] = Read(*new_, id);
      ++id, ++count;
    }
    if (count == change.descendant_count + 1) return absl::OkStatus();
    return Failure(change.new_id, "has another number of descendants");
  }

  absl::Status Apply(const Change& change) {
    if (change.operation == Operation::kAdd) return Add(change);
    Node& node = nodes_[change.old_id];
    if (change.operation == Operation::kMove)
      node.parent = NodeOf(new_->tree().parent(change.new_id));
    if (change.operation == Operation::kRename) node.name = new_->name(change.new_id);
    if (change.operation != Operation::kSet) return absl::OkStatus();
    if (change.property == kClassNameProperty) {
      node.class_name = change.new_value.bytes();
      node.changed_class = true;
      return absl::OkStatus();
    }
    // A view leaves out a value that is the default.
    new_->Properties(change.new_id, arena_, properties_);
    const bool is_content = std::ranges::count(properties_, change.property, &Property::name) > 0;
    Put(node, *new_, {change.property, is_content ? change.new_value : Value(), change.enum_name});
    return absl::OkStatus();
  }

  bool Survives(NodeId id) const {
    for (size_t depth = 0; id != kNoInstance; id = nodes_[id].parent) {
      if (!nodes_[id].exists || ++depth > nodes_.size()) return false;
    }
    return true;
  }

  absl::Status Verify(InstanceId new_id, const std::vector<bool>& survives) {
    Node& node = nodes_[NodeOf(new_id)];
    Node expected = Read(*new_, new_id);
    std::erase_if(node.targets, [&](const auto& entry) {
      if (survives[entry.second]) return false;
      // A Content that loses its target is an empty string.
      const auto cleared = expected.values.find(entry.first);
      if (cleared != expected.values.end() && cleared->second == "\"\"")
        node.values.insert(*cleared);
      return true;
    });
    if (node.changed_class) {
      // A value can be the default of one class only, and then just one view holds it.
      const auto is_default_of = [&](std::string_view class_name, const auto& entry) {
        const Value value = ClassSchema(class_name).Default(entry.first, arena_);
        return value && entry.second == ClasslessText(new_->document(), entry.first, value);
      };
      std::erase_if(node.values, [&](const auto& e) { return is_default_of(node.class_name, e); });
      std::erase_if(expected.values, [&](const auto& e) {
        return !node.values.contains(e.first) && is_default_of(old_->class_name(NodeOf(new_id)), e);
      });
    }
    if (node.parent != expected.parent) return Failure(new_id, "has another parent");
    if (node.class_name != expected.class_name) return Failure(new_id, "has another class");
    if (node.name != expected.name && new_->shown(new_id))
      return Failure(new_id, "has another name");
    // Under --only, an ancestor of what is selected may be hidden on one side, with its properties.
    const InstanceId old_id = diff_->matching.new_to_old[new_id];
    if (new_->visibility(new_id) == Visibility::kHidden ||
        (old_id != kNoInstance && old_->visibility(old_id) == Visibility::kHidden)) {
      const bool other_is_empty =
          new_->shown(new_id) ? expected.values.empty() : node.values.empty();
      return other_is_empty ? absl::OkStatus()
                            : Failure(new_id, "is paired with a hidden instance");
    }
    if (node.values != expected.values) {
      const auto [has, wants] = std::ranges::mismatch(node.values, expected.values);
      const auto spell = [](auto entry, const Node& owner) {
        return entry == owner.values.end() ? "nothing" : Concat(entry->first, ": ", entry->second);
      };
      return Failure(new_id, Concat("has ", spell(has, node), " for ", spell(wants, expected)));
    }
    if (node.targets != expected.targets) return Failure(new_id, "has other references");
    return absl::OkStatus();
  }

  const Diff* diff_;
  const View *old_, *new_;
  Arena arena_;
  std::vector<Property> properties_;
  std::vector<Node> nodes_;
};

// Leaving out what the script moves or reorders, siblings must stand as they stood.
absl::Status CheckOrder(const Diff& diff) {
  const View& view = *diff.new_view;
  std::vector<bool> placed(view.instance_count());
  for (const Change& change : diff.changes) {
    if (change.operation == Operation::kMove || change.operation == Operation::kReorder) {
      placed[change.new_id] = true;
    }
  }
  std::map<InstanceId, InstanceId> last_old_child;
  for (InstanceId id = 0; id < view.instance_count(); ++id) {
    const InstanceId old_id = diff.matching.new_to_old[id];
    if (placed[id] || old_id == kNoInstance || !view.shown(id) || !diff.old_view->shown(old_id)) {
      continue;
    }
    InstanceId& last = last_old_child[view.tree().parent(id)];
    if (old_id < last) return absl::InternalError("a change of order is missing");
    last = old_id;
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status CheckScript(const Diff& diff) {
  GD_RETURN_IF_ERROR(Replay(diff).Run());
  return diff.new_view->options().ordered ? CheckOrder(diff) : absl::OkStatus();
}

}  // namespace gd::inline harness
