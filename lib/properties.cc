// An instance's properties, attributes and tags.

#include <algorithm>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "base/arena.h"
#include "base/status.h"
#include "codec/model/attributes.h"
#include "codec/model/value.h"
#include "golden/schema/schema.h"
#include "golden/view/canonical.h"
#include "golden/view/hash.h"
#include "golden/view/view.h"
#include "lib/call.h"
#include "lib/documents.h"
#include "lib/goldendiff.h"
#include "lib/values.h"

namespace gd::inline lib {
namespace {

using Properties = std::vector<Property>;

// Turns an instance's content, as its View gives it, into one of the API's lists.
using Selection = Properties (*)(const View& view, InstanceId id, const Properties& content,
                                 Arena& arena);

bool IsAttribute(const Property& property) { return property.name.starts_with('@'); }

Properties SelectProperties(const View& view, InstanceId id, const Properties& content,
                            Arena& arena) {
  Properties properties{{"Name", Store(arena, Type::kString, view.name(id))}};
  for (const Property& property : content) {
    if (!IsAttribute(property) && property.name != kTagsProperty) properties.push_back(property);
  }
  const ClassSchema schema(view.class_name(id));
  const BlobHashes blobs;
  for (const PropertySchema& known : schema.Properties()) {
    if (!known.saved || known.migration != Migration::kNone || known.name == kTagsProperty ||
        known.saved_name == kAttributesProperty) {
      continue;
    }
    const Value value = schema.Default(known.name, arena);
    if (value || known.type == Type::kRef) {
      properties.push_back({known.name, Canonical(value, {Slot::kTyped, known.type}, blobs, arena),
                            known.enum_name});
    }
  }
  // The content came first, so it is what stays.
  std::ranges::stable_sort(properties, {}, &Property::name);
  properties.erase(std::ranges::unique(properties, {}, &Property::name).begin(), properties.end());
  return properties;
}

Properties SelectAttributes(const View& /*view*/, InstanceId /*id*/, const Properties& content,
                            Arena& /*arena*/) {
  Properties attributes;
  for (const Property& property : content) {
    if (IsAttribute(property)) attributes.push_back(property);
  }
  return attributes;
}

Properties SelectTags(const View& /*view*/, InstanceId /*id*/, const Properties& content,
                      Arena& arena) {
  Properties tags;
  const auto joined = std::ranges::find(content, kTagsProperty, &Property::name);
  if (joined == content.end() || joined->value.type() != Type::kString) return tags;
  for (const std::string_view tag : DecodeTags(joined->value.bytes())) {
    tags.push_back({kTagsProperty, Store(arena, Type::kString, tag)});
  }
  return tags;
}

gd_status List(Selection select, const gd_document* document, InstanceId id, gd_values** values,
               gd_error** error) {
  return CreateHandle(values, error, [&]() -> absl::StatusOr<gd_values> {
    GD_RETURN_IF_ERROR(Require(HasInstance(document, id)));
    GD_ASSIGN_OR_RETURN(const View* view, document->RawView());
    const auto owner = std::make_shared<std::pair<gd_document, Arena>>(*document, Arena());
    Arena& arena = owner->second;
    Properties content;
    view->Properties(id, arena, content);
    gd_values list{.owner = owner};
    for (const Property& property : select(*view, id, content, arena)) {
      gd_value& value = list.values.emplace_back(view->document(), id, property);
      if (select == SelectAttributes) value.name.remove_prefix(1);
      if (select == SelectTags) value.name = value.string;
    }
    return list;
  });
}

}  // namespace
}  // namespace gd::inline lib

gd_status gd_instance_properties(const gd_document* document, gd_instance instance,
                                 gd_values** values, gd_error** error) {
  return gd::List(gd::SelectProperties, document, instance, values, error);
}

gd_status gd_instance_attributes(const gd_document* document, gd_instance instance,
                                 gd_values** values, gd_error** error) {
  return gd::List(gd::SelectAttributes, document, instance, values, error);
}

gd_status gd_instance_tags(const gd_document* document, gd_instance instance, gd_values** values,
                           gd_error** error) {
  return gd::List(gd::SelectTags, document, instance, values, error);
}
