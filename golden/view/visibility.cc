#include "golden/view/visibility.h"

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "base/hash_table.h"
#include "golden/view/noise.h"

namespace gd::inline golden {
namespace {

void SetSubtree(ViewPlan& plan, InstanceId id, Role role) {
  std::fill(plan.roles.begin() + id, plan.roles.begin() + plan.document->tree.end(id), role);
}

// Visits, in pre-order, each instance that matches or may lead to a match, but none below a match.
void Search(const ViewPlan& plan, const PathPatterns& patterns,
            absl::FunctionRef<void(InstanceId, const PathPatterns::State&)> visit) {
  const Tree& tree = plan.document->tree;
  std::vector<InstanceId> ancestors;
  std::vector<PathPatterns::State> states{patterns.start()};  // By depth.
  for (InstanceId id = 0; id < tree.size();) {
    while (!ancestors.empty() && ancestors.back() != tree.parent(id)) ancestors.pop_back();
    const size_t depth = ancestors.size() + 1;
    if (states.size() == depth) states.emplace_back();
    PathPatterns::State& state = states[depth];
    patterns.Advance(states[depth - 1], plan.name(id), plan.document->class_name(id), state);
    if (!state.empty()) visit(id, state);
    if (state.empty() || patterns.IsMatch(state)) {
      id = tree.end(id);
    } else {
      ancestors.push_back(id++);
    }
  }
}

// Hides all that `only` does not select. What `ignore` has hidden stays hidden.
bool ApplyOnly(ViewPlan& plan) {
  const PathPatterns& patterns = plan.rules.only_paths();
  const Tree& tree = plan.document->tree;
  const std::vector<Role> before = plan.roles;
  std::ranges::fill(plan.roles, Role::kHidden);
  bool has_match = false;
  Search(plan, patterns, [&](InstanceId id, const PathPatterns::State& state) {
    has_match |= patterns.IsMatch(state);
    // An ignored match is left out of the golden, so its ancestors need not be shown.
    if (before[id] == Role::kHidden) return;
    if (patterns.IsMatch(state)) {
      std::copy(before.begin() + id, before.begin() + tree.end(id), plan.roles.begin() + id);
      id = tree.parent(id);
    } else if (!patterns.IsLiteralPrefix(state)) {
      // Ancestors that the pattern names stay even without a match. Otherwise adding the first
      // match would read as adding them too.
      return;
    }
    for (; id != kNoInstance && plan.roles[id] == Role::kHidden; id = tree.parent(id)) {
      plan.roles[id] = Role::kScaffold;
    }
  });
  return has_match;
}

// Studio's own instances are roots, or children of a service.
void ForEachNearRoot(const Document& document,
                     absl::FunctionRef<void(InstanceId, std::string_view parent_class)> visit) {
  std::vector<bool> is_service;
  is_service.reserve(document.tables.size());
  for (const Table& table : document.tables) {
    is_service.push_back(ClassSchema(table.class_name).is_service());
  }
  for (const InstanceId root : document.tree.children(kNoInstance)) {
    if (is_service[document.locations[root].table]) {
      for (const InstanceId id : document.tree.children(root)) visit(id, document.class_name(root));
    }
    visit(root, {});
  }
}

void ApplyNoise(ViewPlan& plan) {
  const Document& document = *plan.document;
  ForEachNearRoot(document, [&](InstanceId id, std::string_view parent_class) {
    const std::string_view class_name = document.class_name(id);
    if (document.tree.descendant_count(id) == 0) {
      if (IsNoiseInstance(parent_class, class_name, plan.name(id))) {
        plan.roles[id] = Role::kHidden;
      }
    } else if (class_name == "Workspace") {
      const Value current = document.Find(id, "CurrentCamera");
      if (!current || current.type() != Type::kRef) return;
      const InstanceId camera = current.as<InstanceId>();
      if (camera != kNoInstance && plan.roles[camera] == Role::kOrdinary) {
        plan.roles[camera] = Role::kEditorCamera;
      }
    }
  });
}

}  // namespace

bool AssignRoles(ViewPlan& plan) {
  plan.roles.assign(plan.document->instance_count(), Role::kOrdinary);
  if (const PathPatterns& ignored = plan.rules.ignored_paths(); !ignored.empty()) {
    Search(plan, ignored, [&](InstanceId id, const PathPatterns::State& state) {
      if (ignored.IsMatch(state)) SetSubtree(plan, id, Role::kHidden);
    });
  }
  const bool has_scope = plan.rules.only_paths().empty() || ApplyOnly(plan);
  if (!plan.raw) ApplyNoise(plan);
  return has_scope;
}

std::vector<Visibility> DecideVisibility(const View& view, const ViewPlan& plan) {
  std::vector<Visibility> visibility(plan.roles.size());
  std::ranges::transform(plan.roles, visibility.begin(), [](Role role) {
    return role == Role::kHidden ? Visibility::kHidden : Visibility::kShown;
  });
  if (plan.raw) return visibility;

  const Tree& tree = view.tree();
  std::vector<bool> is_target(tree.size());
  for (const Reference& reference : view.references()) is_target[reference.target] = true;
  const auto is_shown = [&](InstanceId id) { return visibility[id] == Visibility::kShown; };
  const auto hide_if_untouched = [&](InstanceId id) {
    if (view.content_hash(id) == Hash128() && !is_target[id] &&
        std::ranges::none_of(tree.children(id), is_shown)) {
      visibility[id] = Visibility::kUntouched;
    }
  };
  // Studio makes one child of each stock class. With a second, someone has been at work.
  HashMap<std::string_view, InstanceId> stock_children;
  ForEachNearRoot(view.document(), [&](InstanceId id, std::string_view parent_class) {
    const std::string_view class_name = view.class_name(id);
    const bool is_stock = is_shown(id) && IsStockInstance(parent_class, class_name, view.name(id));
    if (!parent_class.empty()) {
      if (is_stock && !stock_children.emplace(class_name, id).second) {
        stock_children[class_name] = kNoInstance;
      }
      return;
    }
    for (const auto& [child_class, child] : stock_children) {
      if (child != kNoInstance) hide_if_untouched(child);
    }
    stock_children.clear();
    if (is_stock) hide_if_untouched(id);
  });
  return visibility;
}

}  // namespace gd::inline golden
