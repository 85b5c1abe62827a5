#ifndef GOLDENDIFF_GOLDEN_VIEW_VISIBILITY_H_
#define GOLDENDIFF_GOLDEN_VIEW_VISIBILITY_H_

#include <vector>

#include "golden/view/plan.h"
#include "golden/view/view.h"

// Decides which instances a view shows. Under `only` = "Workspace.Car", the car is shown with all
// below it, `Workspace` is shown without its properties, and the rest is hidden.
namespace gd::inline golden {

// Fills `plan.roles`, from names and classes alone. Returns false if `only` selects nothing.
bool AssignRoles(ViewPlan& plan);

// Needs the view's content hashes and references.
std::vector<Visibility> DecideVisibility(const View& view, const ViewPlan& plan);

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_VIEW_VISIBILITY_H_
