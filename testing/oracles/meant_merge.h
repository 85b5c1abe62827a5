#ifndef GOLDENDIFF_TESTING_ORACLES_MEANT_MERGE_H_
#define GOLDENDIFF_TESTING_ORACLES_MEANT_MERGE_H_

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "codec/model/document.h"
#include "golden/generate/builder_edits.h"
#include "golden/generate/random.h"
#include "golden/view/view.h"

// Merges two planted revisions by their true identities, with no matching, to give the model that
// both builders meant. If one dragged a house and the other added a door to it, the door goes
// along.
namespace gd::inline harness {

struct TrueBranch {
  std::shared_ptr<const View> view;  // Without ids, and from before any drift.
  std::vector<InstanceId> new_ids;   // By id in the base.
  std::vector<PlantedMotion> motions;
};

struct MeantMerge {
  // If this is not empty, the builders disagree about it, and there is no document.
  std::string disagreement;
  // The two sides' motions are nested in each other both ways, so that no rule gives the places.
  bool is_undefined = false;
  std::shared_ptr<const Document> document;
  std::vector<std::vector<InstanceId>> orders;  // Each lists siblings that must keep that order.
};

// Where more than one result is right, `choices` picks one.
MeantMerge MergeByTrueIdentity(const std::shared_ptr<const Document>& base,
                               const std::array<TrueBranch, 2>& branches, Random& choices);

}  // namespace gd::inline harness

#endif  // GOLDENDIFF_TESTING_ORACLES_MEANT_MERGE_H_
