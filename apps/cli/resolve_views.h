#ifndef GOLDENDIFF_APPS_CLI_RESOLVE_VIEWS_H_
#define GOLDENDIFF_APPS_CLI_RESOLVE_VIEWS_H_

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "apps/cli/merge_commands.h"
#include "apps/cli/resolve_session.h"
#include "lib/goldendiff.hpp"

// What each side did to a file, as the HTML reports that the browser shows side by side.
//
//   const SideViews views(session);
//   Show(views.Report(kTheirs), views.PathIn(kTheirs, kOurs, door_in_ours));
namespace gd::cli {

class SideViews {
 public:
  explicit SideViews(const ResolveSession& session);

  // From the base to ours or theirs.
  std::string Report(MergeSide side) const;

  // Where the report of `side` has an instance of `version`, in the form that its address takes:
  // each step is a name, or a name and its number among namesakes. What only the other side added
  // is looked for under the same names.
  nlohmann::json PathIn(MergeSide side, MergeSide version, gd_instance id) const;

 private:
  const goldendiff::Diff& diff(MergeSide side) const { return side == kOurs ? ours_ : theirs_; }

  goldendiff::Diff ours_, theirs_;
};

}  // namespace gd::cli

#endif  // GOLDENDIFF_APPS_CLI_RESOLVE_VIEWS_H_
