#include "golden/text/scriptable_schema.h"

#include <string>
#include <string_view>

#include "base/arena.h"
#include "base/json_writer.h"
#include "codec/model/document.h"
#include "codec/model/value.h"
#include "golden/schema/schema.h"
#include "golden/text/spelling.h"

namespace gd::inline golden {
namespace {

// Only what a script cannot tell from the value itself.
std::string_view TypeHint(Type type) {
  switch (type) {
    case Type::kInt32:
    case Type::kInt64:
      return "integer";
    case Type::kFloat:
      return "float";
    case Type::kColor3uint8:
      return "color3uint8";
    case Type::kRef:
      return "reference";
    default:
      return "";
  }
}

// Names, tags and attributes have their own places in a golden, and their own ways to be read.
bool IsListed(const PropertySchema& property) {
  return property.readable && property.saved && property.migration == Migration::kNone &&
         property.name != "Name" && property.name != "Tags" && property.name != "Attributes" &&
         property.name != "AttributesSerialize";
}

}  // namespace

std::string ScriptableSchemaJson() {
  JsonWriter json(JsonWriter::kCompact);
  const Document no_targets;
  Arena arena;
  json.BeginObject();
  for (const std::string_view class_name : ClassSchema::AllNames()) {
    json.Key(class_name).BeginArray();
    const ClassSchema schema(class_name);
    for (const PropertySchema& property : schema.Properties()) {
      if (!IsListed(property)) continue;
      const Value value = schema.Default(property.name, arena);
      json.BeginArray().String(property.name).String(TypeHint(property.type));
      json.String(value ? ValueText(no_targets, {property.name, value, property.enum_name}) : "");
      json.EndArray();
    }
    json.EndArray();
  }
  return json.EndObject().Finish() + "\n";
}

}  // namespace gd::inline golden
