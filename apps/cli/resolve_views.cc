#include "apps/cli/resolve_views.h"

#include <algorithm>
#include <cstddef>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "lib/goldendiff.hpp"

namespace gd::cli {
namespace {

// A report's tree is the new file's, with each removed instance after its namesakes.
nlohmann::json ReportStep(const goldendiff::Diff& diff, gd_side side,
                          const goldendiff::Instance& instance) {
  size_t number = 0;
  const gd_instance parent = instance.parent().id();
  const gd_instance new_parent =
      side == GD_OLD && parent != GD_NO_INSTANCE ? diff.Partner(GD_OLD, parent) : parent;
  if (new_parent != GD_NO_INSTANCE || parent == GD_NO_INSTANCE) {
    for (const auto& sibling : diff.document(GD_NEW).instance(new_parent).Children()) {
      if (sibling.name() != instance.name()) continue;
      if (side == GD_OLD || sibling.id() <= instance.id()) ++number;
    }
  }
  if (side == GD_OLD) {
    for (const auto& sibling : instance.parent().Children()) {
      if (sibling.name() != instance.name() || sibling.id() > instance.id()) continue;
      if (diff.Partner(GD_OLD, sibling.id()) == GD_NO_INSTANCE) ++number;
    }
  }
  if (number == 1) return instance.name();
  return nlohmann::json::array({instance.name(), number});
}

}  // namespace

// No config applies, since a conflict can lie in what the config hides.
SideViews::SideViews(const ResolveSession& session)
    : ours_(session.version(kBase), session.version(kOurs)),
      theirs_(session.version(kBase), session.version(kTheirs)) {}

std::string SideViews::Report(MergeSide side) const {
  return diff(side).Report(goldendiff::Options().Set("format", "html"));
}

nlohmann::json SideViews::PathIn(MergeSide side, MergeSide version, gd_instance id) const {
  std::vector<nlohmann::json> steps;  // From the instance upwards.
  if (version != side && version != kBase) {
    const goldendiff::Diff& other = diff(version);
    goldendiff::Instance added = other.document(GD_NEW).instance(id);
    for (; added && other.Partner(GD_NEW, added.id()) == GD_NO_INSTANCE; added = added.parent()) {
      steps.emplace_back(added.name());
    }
    id = added ? other.Partner(GD_NEW, added.id()) : GD_NO_INSTANCE;
  }
  const goldendiff::Diff& own = diff(side);
  for (gd_side file = version == side ? GD_NEW : GD_OLD; id != GD_NO_INSTANCE;) {
    if (file == GD_OLD && own.Partner(GD_OLD, id) != GD_NO_INSTANCE) {
      id = own.Partner(GD_OLD, id);
      file = GD_NEW;
    }
    const goldendiff::Instance instance = own.document(file).instance(id);
    steps.push_back(ReportStep(own, file, instance));
    id = instance.parent().id();
  }
  std::ranges::reverse(steps);
  return steps;
}

}  // namespace gd::cli
