#include "golden/generate/tool_motion.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "golden/schema/schema.h"

namespace gd::inline golden {
namespace {

// What the Scale tool multiplies, beside positions and offsets.
struct ScaledProperty {
  std::string_view class_name, name;
};
constexpr ScaledProperty kScaledProperties[] = {{"BasePart", "Size"},
                                                {"Model", "Scale"},
                                                {"Light", "Range"},
                                                {"Beam", "CurveSize0"},
                                                {"Beam", "CurveSize1"},
                                                {"Beam", "Width0"},
                                                {"Beam", "Width1"},
                                                {"ParticleEmitter", "Acceleration"},
                                                {"ParticleEmitter", "Size"},
                                                {"ParticleEmitter", "Speed"},
                                                {"RodConstraint", "Length"},
                                                {"RopeConstraint", "Length"},
                                                {"SpringConstraint", "FreeLength"},
                                                {"SpringConstraint", "MaxLength"},
                                                {"SpringConstraint", "MinLength"},
                                                {"Sound", "RollOffMaxDistance"},
                                                {"Sound", "RollOffMinDistance"},
                                                {"DataModelMesh", "Offset"}};

Vector3 Rounded(double x, double y, double z) {
  return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
}

Vector3 Scaled(const Vector3& v, double scale) {
  return Rounded(v.x * scale, v.y * scale, v.z * scale);
}

CFrame CarriedInWorld(const ToolMotion& motion, CFrame frame) {
  const auto& [center, cosine, sine, scale, shift] = motion;
  const double x = double{frame.position.x} - center.x, y = double{frame.position.y} - center.y,
               z = double{frame.position.z} - center.z;
  frame.position = Rounded(center.x + (cosine * x + sine * z) * scale + shift[0],
                           center.y + y * scale + shift[1],
                           center.z + (cosine * z - sine * x) * scale + shift[2]);
  if (cosine == 1) return frame;
  for (size_t column = 0; column < 3; ++column) {
    float &top = frame.rotation[column], &bottom = frame.rotation[6 + column];
    const Vector3 turned = Rounded(cosine * top + sine * bottom, 0, cosine * bottom - sine * top);
    top = turned.x;
    bottom = turned.z;
  }
  return frame;
}

}  // namespace

Value ToolMotion::Carried(std::string_view class_name, NamedValue property, Arena& arena) const {
  const auto [name, value] = property;
  if (!value) return value;
  const auto is_a = [&](std::string_view base) { return ClassSchema(class_name).IsA(base); };
  const Type type = value.type();
  if (type == Type::kCFrame && name == "CFrame" && is_a("BasePart")) {
    return Store(arena, type, CarriedInWorld(*this, value.as<CFrame>()));
  }
  if (type == Type::kOptionalCFrame && name == "WorldPivotData") {
    const auto& [frame, present] = value.as<OptionalCFrame>();
    return present ? Store(arena, type, OptionalCFrame{CarriedInWorld(*this, frame), 1}) : value;
  }
  if (scale == 1) return value;
  if (type == Type::kCFrame && (name == "PivotOffset" || name == "C0" || name == "C1" ||
                                name == "CFrame0" || (name == "CFrame" && is_a("Attachment")))) {
    CFrame offset = value.as<CFrame>();
    offset.position = Scaled(offset.position, scale);
    return Store(arena, type, offset);
  }
  const std::optional<PropertySchema> schema = ClassSchema(class_name).Find(name);
  const auto is_this = [&](const ScaledProperty& scaled) {
    return scaled.name == schema->name && is_a(scaled.class_name);
  };
  if (!schema || std::ranges::none_of(kScaledProperties, is_this)) return value;
  const auto times = [&](float number) { return static_cast<float>(number * scale); };
  switch (type) {
    case Type::kFloat:
      return Store(arena, type, times(value.as<float>()));
    case Type::kVector3:
      return Store(arena, type, Scaled(value.as<Vector3>(), scale));
    case Type::kNumberRange:
      return Store(
          arena, type,
          NumberRange{times(value.as<NumberRange>().min), times(value.as<NumberRange>().max)});
    case Type::kNumberSequence: {
      std::vector<NumberKeypoint> points;
      for (const auto& [time, size, envelope] : value.as<NumberSequence>()) {
        points.push_back({time, times(size), times(envelope)});
      }
      return Store(arena, type, arena.CopyItems(NumberSequence(points)));
    }
    default:
      return value;
  }
}

std::optional<Vector3> FirstPartPosition(const Document& document, InstanceId root) {
  for (InstanceId id = root == kNoInstance ? 0 : root; id < document.tree.end(root); ++id) {
    const Value frame = document.Find(id, "CFrame");
    if (frame && frame.type() == Type::kCFrame && document.class_name(id) != "Terrain" &&
        ClassSchema(document.class_name(id)).IsA("BasePart")) {
      return frame.as<CFrame>().position;
    }
  }
  return std::nullopt;
}

}  // namespace gd::inline golden
