#ifndef GOLDENDIFF_GOLDEN_GENERATE_EDIT_PROBE_H_
#define GOLDENDIFF_GOLDEN_GENERATE_EDIT_PROBE_H_

#include <optional>
#include <string>
#include <string_view>

#include "codec/model/builder.h"
#include "codec/model/document.h"
#include "golden/view/view.h"

namespace gd::inline golden {

// Whether Studio itself makes the instances of this class, as it does services and the terrain.
bool IsStockClass(std::string_view name);

struct ShownChange {
  std::string property;  // The API name.
  Hash128 content_hash;  // Of the changed instance.
};

// Asks the default view, on a copy of this one instance, what giving it `change` would show.
// Returns nothing unless that is exactly one property: not noise, not a spelling that another
// overrides, not a retired property with several successors.
std::optional<ShownChange> ProbeChange(const Document& document, InstanceId id, NamedValue change);

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_GENERATE_EDIT_PROBE_H_
