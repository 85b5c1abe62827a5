#ifndef GOLDENDIFF_GOLDEN_VIEW_VISIBILITY_H_
#define GOLDENDIFF_GOLDEN_VIEW_VISIBILITY_H_

#include <vector>

#include "golden/view/plan.h"
#include "golden/view/view.h"

// Which instances a view shows.
namespace gd {

// Fills `plan.roles`, from names and classes alone. Returns false if `only` selects nothing.
bool AssignRoles(ViewPlan& plan);

// Needs the view's content hashes and references.
std::vector<Visibility> DecideVisibility(const View& view, const ViewPlan& plan);

}  // namespace gd

#endif  // GOLDENDIFF_GOLDEN_VIEW_VISIBILITY_H_
