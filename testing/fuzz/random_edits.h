#ifndef GOLDENDIFF_TESTING_FUZZ_RANDOM_EDITS_H_
#define GOLDENDIFF_TESTING_FUZZ_RANDOM_EDITS_H_

#include <memory>

#include "codec/model/document.h"
#include "golden/generate/random.h"

namespace gd::inline harness {

// A copy with any edits that a person or a tool could make, until a choice of 0 ends them. Unlike
// planted edits they may overlap, undo each other, or be noise.
std::shared_ptr<const Document> RandomlyEdited(std::shared_ptr<const Document> document,
                                               Random& random);

}  // namespace gd::inline harness

#endif  // GOLDENDIFF_TESTING_FUZZ_RANDOM_EDITS_H_
