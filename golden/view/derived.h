#ifndef GOLDENDIFF_GOLDEN_VIEW_DERIVED_H_
#define GOLDENDIFF_GOLDEN_VIEW_DERIVED_H_

#include <cstdint>
#include <span>
#include <string_view>

#include "golden/schema/schema.h"

// The properties that Studio computes from others and then saves. For example, it packs the maps
// of a SurfaceAppearance into `TexturePackContent`, and uploads a new pack on most saves.
//
// A diff hides such a property, because its sources show the edit. A merge must take it from the
// side that changed its sources.
namespace gd::inline golden {

struct Derivation {
  enum Kind : uint8_t {
    kHidden,  // It holds nothing that its sources do not.
    kShown,   // It is compared, because a file may lack its sources or an author may set it.
    kHulls,   // Beside a source, only the collision fidelity that it records is compared.
    kHiddenBesideSource,  // Without any of its sources it is all that the file says, and is shown.
  };

  std::string_view class_name;  // Subclasses are included.
  std::string_view property;    // All names are a view's.
  // Properties of the same instance. Empty if it is computed from the instance's descendants, or
  // from the instances that it refers to.
  std::span<const std::string_view> sources;
  Kind kind = kHidden;
};

std::span<const Derivation> Derivations();
// Null if the property is not derived.
const Derivation* FindDerivation(const ClassSchema& schema, std::string_view property);

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_VIEW_DERIVED_H_
