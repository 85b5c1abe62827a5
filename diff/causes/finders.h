#ifndef GOLDENDIFF_DIFF_CAUSES_FINDERS_H_
#define GOLDENDIFF_DIFF_CAUSES_FINDERS_H_

#include "diff/causes/cause_search.h"

// Each finder claims the open changes that one kind of cause explains. causes.cc gives their order.
//
//   void FindNewSky(CauseSearch& search) {
//     for (const uint32_t index : search.Open(Operation::kAdd)) {
//       if (search.class_name(index) == "Sky") search.Claim({index}, CauseTopic::kAdded, NewSky{});
//     }
//   }
namespace gd::inline diff {

void FindWholeFile(CauseSearch& search);
void FindEditedAnimations(CauseSearch& search);
void FindRegroupings(CauseSearch& search);
void FindRenamePatterns(CauseSearch& search);
void FindLineEndingChanges(CauseSearch& search);
void FindReindentations(CauseSearch& search);
void FindMovedCode(CauseSearch& search);
void FindRepeatedEdits(CauseSearch& search);
void FindScalings(CauseSearch& search);
void FindPosedRigs(CauseSearch& search);
void FindDrags(CauseSearch& search);
void FindDrift(CauseSearch& search);
void FindChurn(CauseSearch& search);
void FindUnionDataStores(CauseSearch& search);
void FindOneSidedProperties(CauseSearch& search);
void FindAlikeEdits(CauseSearch& search);  // Claims all that is left.

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_CAUSES_FINDERS_H_
