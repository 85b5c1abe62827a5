#include "golden/text/model_json.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/str_replace.h"
#include "base/format.h"
#include "base/json_writer.h"
#include "base/status.h"
#include "base/text.h"
#include "codec/extensions/extensions.h"
#include "golden/path/quoting.h"
#include "golden/schema/schema.h"
#include "golden/text/layouts.h"
#include "golden/text/spelling.h"

namespace gd::inline golden {
namespace {

// The format fixes the digits of floats.
void Write(JsonWriter& json, double number, int digit_count = 9) {
  if (std::isfinite(number)) return void(json.Raw(Formatted("%.*g", digit_count, number)));
  json.String(std::isnan(number) ? "NaN" : number > 0 ? "Infinity" : "-Infinity");
}

void WriteNumbers(JsonWriter& json,
                  std::initializer_list<std::pair<std::string_view, float>> fields) {
  json.BeginObject();
  for (const auto& [key, number] : fields) Write(json.Key(key), number);
  json.EndObject();
}

// As the rows of a hex dump.
void WriteHexRows(JsonWriter& json, std::string_view bytes) {
  static constexpr std::string_view kHexDigits = "0123456789abcdef";
  const size_t row_size = std::min<size_t>(bytes.size(), 16);
  json.BeginArray();
  std::string line;
  for (size_t at = 0; at < bytes.size(); at += row_size) {
    const std::string_view row = bytes.substr(at, row_size);
    line = "| ";
    for (size_t i = 0; i < row_size; ++i) {
      if (i == 8) line.push_back(' ');
      const auto byte = static_cast<uint8_t>(i < row.size() ? row[i] : 0);
      line.append({kHexDigits[byte >> 4], kHexDigits[byte & 15], ' '});
      if (i >= row.size()) line.replace(line.size() - 3, 2, "  ");
    }
    line.push_back('|');
    for (const char c : row) line.push_back(c >= ' ' && c <= '~' ? c : '.');
    json.String(line.append("|"));
  }
  json.EndArray();
}

// The format has only these escapes. A string that needs another is written as bytes.
void WriteText(JsonWriter& json, std::string_view bytes) {
  const std::string escaped = absl::StrReplaceAll(ToAbsl(bytes), {{"\\", "\\\\"},
                                                                  {"\"", "\\\""},
                                                                  {"\b", "\\b"},
                                                                  {"\t", "\\t"},
                                                                  {"\n", "\\n"},
                                                                  {"\f", "\\f"},
                                                                  {"\r", "\\r"}});
  if (!IsPrintable(escaped)) return WriteHexRows(json, bytes);
  json.Raw(Concat("\"", escaped, "\""));
}

std::string_view JsonTypeName(Type type) {
  switch (type) {
    case Type::kContentId:
      return "Content";
    case Type::kInt32:
      return "Int";
    case Type::kEnum:
      return "Token";
    case Type::kRef:
      return "Reference";
    case Type::kRect:
      return "Rect2D";
    default:
      return TypeName(type);
  }
}

void Write(JsonWriter& json, Vector2 v) { WriteNumbers(json, {{"X", v.x}, {"Y", v.y}}); }
void Write(JsonWriter& json, Vector3 v) {
  WriteNumbers(json, {{"X", v.x}, {"Y", v.y}, {"Z", v.z}});
}
void Write(JsonWriter& json, Color3 c) { WriteNumbers(json, {{"R", c.r}, {"G", c.g}, {"B", c.b}}); }

void Write(JsonWriter& json, UDim value) {
  json.BeginObject();
  Write(json.Key("Scale"), value.scale);
  json.Key("Offset").Number(value.offset);
  json.EndObject();
}

void Write(JsonWriter& json, const std::array<float, 9>& rotation) {
  json.BeginObject();
  for (size_t i = 0; i < 9; ++i) Write(json.Key(Concat("R", i / 3, i % 3)), rotation[i]);
  json.EndObject();
}

template <typename First, typename Second>
void WritePair(JsonWriter& json, std::string_view first_key, const First& first,
               std::string_view second_key, const Second& second) {
  json.BeginObject();
  Write(json.Key(first_key), first);
  Write(json.Key(second_key), second);
  json.EndObject();
}

template <typename Keypoint>
void WriteSequence(JsonWriter& json, std::span<const Keypoint> keypoints) {
  json.BeginArray();
  for (const auto& [time, value, envelope] : keypoints) {
    json.BeginObject();
    Write(json.Key("Time"), time);
    Write(json.Key("Value"), value);
    Write(json.Key("Envelope"), envelope);
    json.EndObject();
  }
  json.EndArray();
}

void WriteBits(JsonWriter& json, std::span<const std::string_view> names, uint32_t bits) {
  json.BeginObject();
  for (size_t bit = 0; bit < names.size(); ++bit) json.Key(names[bit]).Bool((bits >> bit & 1) != 0);
  json.EndObject();
}

void Write(JsonWriter& json, const PhysicalProperties& value) {
  const bool is_custom = (value.flags & PhysicalProperties::kCustom) != 0;
  const auto field = [&](std::string_view key, float number) {
    is_custom ? Write(json.Key(key), number) : void(json.Key(key).Null());
  };
  json.BeginObject();
  json.Key("CustomPhysics").Bool(is_custom);
  field("Density", value.density);
  field("Friction", value.friction);
  field("Elasticity", value.elasticity);
  field("FrictionWeight", value.friction_weight);
  field("ElasticityWeight", value.elasticity_weight);
  // This field is newer than the specification, but a change in it must show.
  if (value.acoustic_absorption != 1) field("AcousticAbsorption", value.acoustic_absorption);
  json.EndObject();
}

void WriteValue(JsonWriter& json, const Document& document, Value value) {
  switch (value.type()) {
    case Type::kString:
    case Type::kProtectedString:
    case Type::kContentId:
      return WriteText(json, value.bytes());
    case Type::kBinaryString:
    case Type::kSharedString:
    case Type::kNetAssetRef:
    case Type::kBytecode:
      return WriteHexRows(json, value.bytes());
    case Type::kUnknownBinary:  // The first row shows the whole column.
      return WriteHexRows(
          json, value.as<UnknownBinary>().row == 0 ? value.as<UnknownBinary>().column : "");
    case Type::kBool:
      return void(json.Bool(value.as<bool>()));
    case Type::kInt32:
      return void(json.Number(value.as<int32_t>()));
    case Type::kInt64:
      return void(json.Number(value.as<int64_t>()));
    case Type::kEnum:
    case Type::kBrickColor:
      return void(json.Number(value.as<uint32_t>()));
    case Type::kFloat:
      return Write(json, value.as<float>());
    case Type::kDouble:
      return Write(json, value.as<double>(), 17);
    case Type::kRef:
      if (value.as<InstanceId>() == kNoInstance) return void(json.Null());
      return void(json.Number(value.as<InstanceId>()));
    case Type::kFaces:
      return WriteBits(json, kFaceNames, value.as<uint8_t>());
    case Type::kAxes:
      return WriteBits(json, kAxisNames, value.as<uint8_t>());
    case Type::kUDim:
      return Write(json, value.as<UDim>());
    case Type::kUDim2:
      return WritePair(json, "X", value.as<UDim2>().x, "Y", value.as<UDim2>().y);
    case Type::kRay:
      return WritePair(json, "Origin", value.as<Ray>().origin, "Direction",
                       value.as<Ray>().direction);
    case Type::kColor3:
      return Write(json, value.as<Color3>());
    case Type::kColor3uint8: {
      const auto [r, g, b] = value.as<Color3uint8>();
      return Write(json, Color3(r, g, b));
    }
    case Type::kVector2:
      return Write(json, value.as<Vector2>());
    case Type::kVector3:
      return Write(json, value.as<Vector3>());
    case Type::kVector2int16:
      return Write(json, Vector2(value.as<Vector2int16>().x, value.as<Vector2int16>().y));
    case Type::kVector3int16: {
      const auto [x, y, z] = value.as<Vector3int16>();
      return Write(json, Vector3(x, y, z));
    }
    case Type::kCFrame:
      return WritePair(json, "Position", value.as<CFrame>().position, "Rotation",
                       value.as<CFrame>().rotation);
    case Type::kNumberRange:
      return WritePair(json, "Min", value.as<NumberRange>().min, "Max",
                       value.as<NumberRange>().max);
    case Type::kRect:
      return WritePair(json, "Min", value.as<Rect>().min, "Max", value.as<Rect>().max);
    case Type::kPhysicalProperties:
      return Write(json, value.as<PhysicalProperties>());
    case Type::kNumberSequence:
      return WriteSequence(json, value.as<NumberSequence>());
    case Type::kColorSequence:
      return WriteSequence(json, value.as<ColorSequence>());
    case Type::kContent:
      if (value.as<Content>().kind != Content::kObject)
        return WriteText(json, value.as<Content>().uri);
      [[fallthrough]];
    default:
      return WriteText(json, ValueText(document, {.value = value}));
  }
}

// Leaves the instance and its list of children open.
void OpenInstance(JsonWriter& json, const Document& document, InstanceId id) {
  json.BeginObject();
  WriteText(json.Key("ClassName"), document.class_name(id));
  json.Key("IsService").Bool(id < document.service_marks.size() && document.service_marks[id]);
  json.Key("Reference").Number(id);
  json.Key("Properties").BeginArray();
  for (const Column& column : document.table_of(id).columns) {
    json.BeginObject();
    WriteText(json.Key("Name"), column.name);
    WriteText(json.Key("Type"), JsonTypeName(column.type));
    WriteValue(json.Key("Value"), document, column[document.locations[id].row]);
    json.EndObject();
  }
  json.EndArray();
  json.Key("Children").BeginArray();
}

void WriteMetadata(JsonWriter& json, const Document& document) {
  std::map<std::string_view, std::string_view> metadata;
  for (const auto& [key, value] : document.metadata) metadata[key] = value;
  json.BeginArray();
  for (const auto& [key, value] : metadata) {
    json.BeginObject();
    WriteText(json.Key("Key"), key);
    WriteText(json.Key("Value"), value);
    json.EndObject();
  }
  json.EndArray();
}

}  // namespace

std::string_view ModelJsonFormat(const Document& document, std::string_view file_name) {
  if (HasModelExtension(file_name)) return ModelExtensionOf(file_name).substr(1);
  const Tree::Siblings roots = document.tree.children(kNoInstance);
  const bool is_place = std::any_of(roots.begin(), roots.end(), [&](InstanceId id) {
    return ClassSchema(document.class_name(id)).is_service();
  });
  if (document.encoding == Encoding::kXml) return is_place ? "rbxlx" : "rbxmx";
  return is_place ? "rbxl" : "rbxm";
}

absl::Status WriteModelJson(const Document& document, std::string_view format, TextSink sink) {
  constexpr size_t kPieceSize = size_t{64} << 10;
  if (document.encoding == Encoding::kGolden) {
    return absl::InvalidArgumentError(
        "a golden does not hold the saved values that the JSON lists. Dump the model instead.");
  }
  JsonWriter json(JsonWriter::kIndented);
  json.BeginObject();
  WriteText(json.Key("Format"), format);
  WriteText(json.Key("Struct"), "model");
  json.Key("Data").BeginObject();
  WriteMetadata(json.Key("Metadata"), document);
  json.Key("Instances").BeginArray();
  const Tree& tree = document.tree;
  for (InstanceId id = 0; id < tree.size(); ++id) {
    OpenInstance(json, document, id);
    for (InstanceId open = id; open != kNoInstance && tree.end(open) == id + 1;
         open = tree.parent(open)) {
      json.EndArray().EndObject();
    }
    if (json.text().size() < kPieceSize) continue;
    GD_RETURN_IF_ERROR(sink(json.text()));
    json.text().clear();
  }
  json.EndArray().EndObject().EndObject();
  return sink(json.text().append("\n"));
}

}  // namespace gd::inline golden
