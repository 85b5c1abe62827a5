#ifndef GOLDENDIFF_GOLDEN_VIEW_SIMILAR_PLAN_H_
#define GOLDENDIFF_GOLDEN_VIEW_SIMILAR_PLAN_H_

#include "golden/view/plan.h"

// Most tables of a place are services and other small ones, whose columns hold defaults and are the
// same in every save. Looking those up in the schema is much of a small diff, so it is done once.
namespace gd::inline golden {

// Fills `plan.tables`. Where the finished plan `similar` has a table that must come out the same,
// its fields are copied. It may be null, and otherwise has the same options.
void PlanTables(ViewPlan& plan, const ViewPlan* similar);

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_VIEW_SIMILAR_PLAN_H_
