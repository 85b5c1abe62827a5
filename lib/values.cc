#include "lib/values.h"

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>
#include <vector>

#include "base/status.h"
#include "codec/model/attributes.h"
#include "codec/model/types.h"
#include "codec/model/value.h"
#include "golden/path/quoting.h"
#include "golden/schema/schema.h"
#include "golden/text/scriptable_schema.h"
#include "golden/text/spelling.h"
#include "lib/call.h"
#include "lib/goldendiff.h"

namespace gd::inline lib {
namespace {

template <typename... Numbers>
void AddNumbers(gd_value& value, Numbers... numbers) {
  value.kind = GD_KIND_NUMBERS;
  value.numbers.insert(value.numbers.end(), {static_cast<double>(numbers)...});
}

// Adds the numbers of the cell, or of all its keypoints, in the order of their fields.
void AddFields(gd_value& value, Value source) {
  AddNumbers(value);
  ForEachField(source, [&]<typename Member>(Member field) {
    if constexpr (std::is_arithmetic_v<Member>) AddNumbers(value, field);
  });
}

void SetInteger(gd_value& value, gd_kind kind, int64_t integer) {
  value.kind = kind;
  value.integer = integer;
}

void SetEnum(gd_value& value, std::string_view enum_name, uint32_t number) {
  SetInteger(value, GD_KIND_ENUM, number);
  value.type = enum_name;
  value.string = EnumItemName(enum_name, number);
}

// Returns false for a type that is not made of numbers. The cases are the types whose numbers in
// the API differ from the fields of their cells.
bool SetNumbers(gd_value& value, Value source) {
  switch (source.type()) {
    case Type::kCFrame:
      AddFields(value, source);
      value.numbers.pop_back();  // The undefined rotation id.
      break;
    case Type::kColor3uint8: {
      const auto& [r, g, b] = source.as<Color3uint8>();
      value.type = TypeName(Type::kColor3);
      AddNumbers(value, r / 255.0, g / 255.0, b / 255.0);
      break;
    }
    case Type::kColorSequence:
      AddNumbers(value);
      for (const ColorKeypoint& keypoint : source.as<ColorSequence>()) {
        AddNumbers(value, keypoint.time, keypoint.color.r, keypoint.color.g, keypoint.color.b);
      }
      break;
    case Type::kPhysicalProperties: {
      const auto& physics = source.as<PhysicalProperties>();
      if ((physics.flags & PhysicalProperties::kCustom) == 0) break;
      AddNumbers(value, physics.density, physics.friction, physics.elasticity,
                 physics.friction_weight, physics.elasticity_weight, physics.acoustic_absorption);
      break;
    }
    case Type::kFont:
      AddNumbers(value, source.as<Font>().weight, source.as<Font>().style);
      value.string = source.as<Font>().family;
      break;
    case Type::kTweenInfo: {
      const auto& tween = source.as<TweenInfo>();
      AddNumbers(value, tween.time, tween.easing_style, tween.easing_direction, tween.repeat_count,
                 tween.reverses, tween.delay);
      break;
    }
    default:
      const TypeInfo& info = InfoOf(source.type());
      if (info.spelling.empty() && info.keypoint_size == 0) return false;
      AddFields(value, source);
  }
  return true;
}

// A View has one type for text and bytes alike.
bool HoldsBytes(std::string_view class_name, const Property& property) {
  if (property.name == kTagsProperty) return false;
  const auto schema = ClassSchema(class_name).Find(property.name);
  if (!schema) return IsBlob(property.name, property.value.bytes());
  return schema->type == Type::kBinaryString || schema->type == Type::kSharedString ||
         schema->type == Type::kNetAssetRef || schema->type == Type::kBytecode;
}

// `source` has one of the types of a View.
void Describe(gd_value& value, Value source, std::string_view enum_name) {
  value.type = TypeName(source.type());
  switch (source.type()) {
    case Type::kString:
      value.kind = GD_KIND_STRING;
      value.string = source.bytes();
      return;
    case Type::kBool:
      return SetInteger(value, GD_KIND_BOOL, source.as<bool>());
    case Type::kInt64:
      return SetInteger(value, GD_KIND_INTEGER, source.as<int64_t>());
    case Type::kSecurityCapabilities:
      return SetInteger(value, GD_KIND_INTEGER, static_cast<int64_t>(source.as<uint64_t>()));
    case Type::kBrickColor:
      return SetInteger(value, GD_KIND_INTEGER, source.as<uint32_t>());
    case Type::kFaces:
    case Type::kAxes:
      return SetInteger(value, GD_KIND_INTEGER, source.as<uint8_t>());
    case Type::kFloat:
    case Type::kDouble:
      AddNumbers(value, source.type() == Type::kFloat ? source.as<float>() : source.as<double>());
      value.kind = GD_KIND_FLOAT;
      return;
    case Type::kEnum:
      return SetEnum(value, enum_name, source.as<uint32_t>());
    case Type::kEnumItem:
      return SetEnum(value, source.as<EnumItem>().enum_name, source.as<EnumItem>().value);
    case Type::kRef:
      value.instance = source.as<InstanceId>();
      value.kind = value.instance == kNoInstance ? GD_KIND_NONE : GD_KIND_INSTANCE;
      return;
    default:
      if (!SetNumbers(value, source)) value.kind = GD_KIND_OPAQUE;
  }
}

}  // namespace
}  // namespace gd::inline lib

gd_value::gd_value(const gd::Document& document, gd::InstanceId owner, const gd::Property& source)
    : document(&document), source(source), name(source.name) {
  if (source.value) gd::Describe(*this, source.value, source.enum_name);
  if (kind == GD_KIND_STRING) {
    const std::string_view class_name = owner == gd::kNoInstance ? "" : document.class_name(owner);
    type = gd::HoldsBytes(class_name, source) ? "BinaryString" : "string";
  }
}

void gd_values_free(gd_values* values) { delete values; }

size_t gd_values_count(const gd_values* values) { return values ? values->values.size() : 0; }

const gd_value* gd_values_at(const gd_values* values, size_t index) {
  return index < gd_values_count(values) ? &values->values[index] : nullptr;
}

const gd_value* gd_values_find(const gd_values* values, const char* name, size_t name_size) {
  if (values == nullptr || (name == nullptr && name_size != 0)) return nullptr;
  for (const gd_value& value : values->values) {
    if (value.name == std::string_view(name, name_size)) return &value;
  }
  return nullptr;
}

const char* gd_value_name(const gd_value* value, size_t* size) {
  return gd::StringResult(value ? value->name : "", size);
}

gd_kind gd_value_kind(const gd_value* value) { return value ? value->kind : GD_KIND_NONE; }

const char* gd_value_type(const gd_value* value, size_t* size) {
  return gd::StringResult(value ? value->type : "", size);
}

int64_t gd_value_integer(const gd_value* value) { return value ? value->integer : 0; }

const double* gd_value_numbers(const gd_value* value, size_t* count) {
  if (count != nullptr) *count = value ? value->numbers.size() : 0;
  return value ? value->numbers.data() : nullptr;
}

const char* gd_value_string(const gd_value* value, size_t* size) {
  return gd::StringResult(value ? value->string : "", size);
}

gd_instance gd_value_instance(const gd_value* value) {
  return value ? value->instance : GD_NO_INSTANCE;
}

gd_status gd_value_text(const gd_value* value, gd_write_fn write, void* user, gd_error** error) {
  return gd::RunCall(error, [&]() -> absl::Status {
    GD_RETURN_IF_ERROR(gd::Require(value));
    return gd::Write(write, user, gd::ValueText(*value->document, value->source));
  });
}

gd_status gd_printable(const char* text, size_t size, gd_write_fn write, void* user,
                       gd_error** error) {
  return gd::RunCall(error, [&]() -> absl::Status {
    GD_ASSIGN_OR_RETURN(const auto bytes, gd::StringArgument(text, size));
    return gd::Write(write, user, gd::Printable(bytes));
  });
}

gd_status gd_schema_scriptable_json(gd_write_fn write, void* user, gd_error** error) {
  return gd::RunCall(error, [&]() -> absl::Status {
    GD_RETURN_IF_ERROR(gd::Require(write));
    return gd::Write(write, user, gd::ScriptableSchemaJson());
  });
}
