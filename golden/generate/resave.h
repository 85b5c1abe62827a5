#ifndef GOLDENDIFF_GOLDEN_GENERATE_RESAVE_H_
#define GOLDENDIFF_GOLDEN_GENERATE_RESAVE_H_

#include <memory>

#include "codec/model/document.h"
#include "golden/generate/random.h"

// What saving a file again can do to it when nobody has edited it. Every instance keeps its
// InstanceId.
//
//   const auto saved_again = WithDrift(WithNewIds(document, random), random);
namespace gd::inline golden {

UniqueId NewUniqueId(Random& random);

// Nothing is left that names an instance: no UniqueId, script GUID, XML referent or Rojo id.
std::shared_ptr<const Document> WithoutIds(const std::shared_ptr<const Document>& document);

// The same, but every instance then gets a new UniqueId.
std::shared_ptr<const Document> WithNewIds(const std::shared_ptr<const Document>& document,
                                           Random& random);

// Some or all of the CFrames move by 0.00003 studs or a few float steps, some or all of the sizes
// change by a few float steps, and some of the parts' colours change by one step.
std::shared_ptr<const Document> WithDrift(const std::shared_ptr<const Document>& document,
                                          Random& random);

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_GENERATE_RESAVE_H_
