#include "diff/history/references.h"

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/text.h"
#include "codec/model/attributes.h"
#include "codec/model/builder.h"
#include "golden/path/path.h"
#include "golden/schema/schema.h"
#include "golden/text/spelling.h"
#include "golden/view/rojo.h"

namespace gd::inline diff {
namespace {

void JoinAttributes(DocumentEditor& editor, InstanceId id, TargetsByName targets) {
  const Value blob = editor.Find(id, kAttributesProperty);
  const bool has_blob = blob && IsString(blob.type());
  Attributes attributes;
  DecodeAttributes(has_blob ? blob.bytes() : std::string_view(), editor.arena(), attributes);
  for (auto& [name, value] : attributes.entries) {
    const auto target = targets.extract(name);
    if (target && value.type() == Type::kRef) {
      value = Store(editor.arena(), Type::kRef, target.mapped());
    }
  }
  for (const auto& [name, target] : targets) {
    attributes.entries.push_back({name, Store(editor.arena(), Type::kRef, target)});
  }
  editor.Set(id, kAttributesProperty, has_blob ? blob.type() : Type::kBinaryString,
             EncodeAttributes(attributes, editor.arena()));
}

}  // namespace

std::string ClearedReferenceWarning(const Document& document, const Reference& reference,
                                    std::string_view reason) {
  std::string text = PathText(document, reference.source) + ": ";
  AppendPropertyName(text, reference.name);
  Append(text, " is cleared. It pointed to ", PathText(document, reference.target), ", which ",
         reason);
  return text;
}

void JoinReferences(DocumentEditor& editor, InstanceId id, TargetsByName targets,
                    const Table& earlier) {
  TargetsByName attributes;
  for (const auto& [name, target] : targets) {
    // Rojo's targets are strings, which find a restored instance by its id.
    if (name.starts_with(kRojoTargetPrefix)) continue;
    if (name.starts_with('@')) attributes.emplace(name.substr(1), target);
  }
  if (!attributes.empty()) JoinAttributes(editor, id, std::move(attributes));

  std::vector<NamedValue> spellings = editor.Properties(id);
  for (const Column& column : earlier.columns) {
    spellings.push_back({column.name, ZeroValue(column.type)});
  }
  const ClassSchema schema(earlier.class_name);
  for (const auto& [saved_name, value] : spellings) {
    const std::optional<PropertySchema> property = schema.Find(saved_name);
    const auto target = targets.extract(property ? property->name : saved_name);
    if (!target) continue;
    if (value.type() == Type::kRef) {
      editor.Set(id, saved_name, Type::kRef, target.mapped());
    } else if (value.type() == Type::kContent && value.as<Content>().uri.empty()) {
      editor.Set(id, saved_name, Type::kContent,
                 Content{.kind = Content::kObject, .object = target.mapped()});
    }
  }
}

}  // namespace gd::inline diff
