#include "diff/merge/result_values.h"

#include <string_view>
#include <vector>

#include "codec/model/attributes.h"

namespace gd::inline diff {

std::string_view NameOf(const DocumentEditor& editor, InstanceId id) {
  const Value name = editor.Find(id, kNameProperty);
  return name && IsString(name.type()) ? name.bytes() : editor.class_name(id);
}

InstanceId AddNamed(DocumentEditor& editor, InstanceId parent, std::string_view class_name,
                    std::string_view name) {
  const InstanceId id = editor.Add(parent, class_name);
  editor.Set(id, kNameProperty, Type::kString, name);
  return id;
}

void SetAttribute(DocumentEditor& editor, InstanceId id, std::string_view name, Value value) {
  const Value blob = editor.Find(id, kAttributesProperty);
  Arena scratch;
  Attributes attributes;
  DecodeAttributes(TextOf(blob), scratch, attributes);
  bool is_new = true;
  for (NamedValue& entry : attributes.entries) {
    if (entry.name != name) continue;
    entry.value = value;
    is_new = false;
  }
  if (is_new && !value) return;
  if (is_new) attributes.entries.push_back({name, value});
  std::erase_if(attributes.entries, [](const NamedValue& entry) { return !entry.value; });
  editor.Set(id, kAttributesProperty,
             blob && IsString(blob.type()) ? blob.type() : Type::kBinaryString,
             EncodeAttributes(attributes, scratch));
}

bool IsWithin(const DocumentEditor& editor, InstanceId id, InstanceId root) {
  while (id != root && id != kNoInstance) id = editor.parent(id);
  return id == root;
}

}  // namespace gd::inline diff
