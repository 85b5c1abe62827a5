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

#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "base/format.h"
#include "base/status.h"
#include "base/text.h"
#include "golden/path/quoting.h"
#include "golden/schema/schema.h"
#include "golden/text/layouts.h"
#include "golden/text/spelling.h"

namespace gd {
namespace {

// The format fixes the digits of floats and the order of keys, and a place is too large to build as
// one JSON value, so the text is written directly.
class JsonWriter {
 public:
  std::string& text() { return text_; }

  JsonWriter& Key(std::string_view key) {
    StartItem();
    Append(text_, "\"", key, "\": ");
    after_key_ = true;
    return *this;
  }
  void Open(char bracket) {
    StartItem();
    text_.push_back(bracket);
    ++depth_;
    empty_ = true;
  }
  void Close(char bracket) {
    --depth_;
    if (!empty_) NewLine();
    text_.push_back(bracket);
    empty_ = false;
  }
  template <typename Token>
  void Literal(const Token& token) {
    StartItem();
    Append(text_, token);
  }
  void Bool(bool value) { Literal(value ? "true" : "false"); }
  void Number(double number, int digit_count = 9) {
    if (std::isnan(number)) return Literal("\"NaN\"");
    if (std::isinf(number)) return Literal(number > 0 ? "\"Infinity\"" : "\"-Infinity\"");
    Literal(Formatted("%.*g", digit_count, number));
  }
  void Numbers(std::initializer_list<std::pair<std::string_view, float>> fields) {
    Open('{');
    for (const auto& [key, number] : fields) Key(key).Number(number);
    Close('}');
  }

  // Text is a JSON string, and anything else rows of bytes.
  void String(std::string_view bytes) {
    const std::string escaped = absl::StrReplaceAll(ToAbsl(bytes), {{"\\", "\\\\"},
                                                                    {"\"", "\\\""},
                                                                    {"\b", "\\b"},
                                                                    {"\t", "\\t"},
                                                                    {"\n", "\\n"},
                                                                    {"\f", "\\f"},
                                                                    {"\r", "\\r"}});
    if (!IsPrintable(escaped)) return Bytes(bytes);
    Literal(Concat("\"", escaped, "\""));
  }

  void Bytes(std::string_view bytes) {
    static constexpr std::string_view kHexDigits = "0123456789abcdef";
    const size_t row_size = std::min<size_t>(bytes.size(), 16);
    Open('[');
    for (size_t at = 0; at < bytes.size(); at += row_size) {
      const std::string_view row = bytes.substr(at, row_size);
      Literal("\"| ");
      for (size_t i = 0; i < row_size; ++i) {
        if (i == 8) text_.push_back(' ');
        const auto byte = static_cast<uint8_t>(i < row.size() ? row[i] : 0);
        text_.append({kHexDigits[byte >> 4], kHexDigits[byte & 15], ' '});
        if (i >= row.size()) text_.replace(text_.size() - 3, 2, "  ");
      }
      text_.push_back('|');
      for (const char c : row) {
        if (c == '"' || c == '\\') text_.push_back('\\');
        text_.push_back(c >= ' ' && c <= '~' ? c : '.');
      }
      text_.append("|\"");
    }
    Close(']');
  }

 private:
  void NewLine() { text_.append("\n").append(depth_, '\t'); }
  void StartItem() {
    if (std::exchange(after_key_, false) || depth_ == 0) return;
    if (!std::exchange(empty_, false)) text_.push_back(',');
    NewLine();
  }

  std::string text_;
  size_t depth_ = 0;
  bool empty_ = true, after_key_ = false;
};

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

void Write(JsonWriter& json, Vector2 v) { json.Numbers({{"X", v.x}, {"Y", v.y}}); }
void Write(JsonWriter& json, Vector3 v) { json.Numbers({{"X", v.x}, {"Y", v.y}, {"Z", v.z}}); }
void Write(JsonWriter& json, Color3 c) { json.Numbers({{"R", c.r}, {"G", c.g}, {"B", c.b}}); }
void Write(JsonWriter& json, float number) { json.Number(number); }

void Write(JsonWriter& json, UDim value) {
  json.Open('{');
  json.Key("Scale").Number(value.scale);
  json.Key("Offset").Literal(value.offset);
  json.Close('}');
}

void Write(JsonWriter& json, const std::array<float, 9>& rotation) {
  json.Open('{');
  for (size_t i = 0; i < 9; ++i) json.Key(Concat("R", i / 3, i % 3)).Number(rotation[i]);
  json.Close('}');
}

template <typename First, typename Second>
void WritePair(JsonWriter& json, std::string_view first_key, const First& first,
               std::string_view second_key, const Second& second) {
  json.Open('{');
  Write(json.Key(first_key), first);
  Write(json.Key(second_key), second);
  json.Close('}');
}

template <typename Keypoint>
void WriteSequence(JsonWriter& json, std::span<const Keypoint> keypoints) {
  json.Open('[');
  for (const auto& [time, value, envelope] : keypoints) {
    json.Open('{');
    json.Key("Time").Number(time);
    Write(json.Key("Value"), value);
    json.Key("Envelope").Number(envelope);
    json.Close('}');
  }
  json.Close(']');
}

void WriteBits(JsonWriter& json, std::span<const std::string_view> names, uint32_t bits) {
  json.Open('{');
  for (size_t bit = 0; bit < names.size(); ++bit) json.Key(names[bit]).Bool((bits >> bit & 1) != 0);
  json.Close('}');
}

void Write(JsonWriter& json, const PhysicalProperties& value) {
  const bool is_custom = (value.flags & PhysicalProperties::kCustom) != 0;
  const auto field = [&](std::string_view key, float number) {
    is_custom ? json.Key(key).Number(number) : json.Key(key).Literal("null");
  };
  json.Open('{');
  json.Key("CustomPhysics").Bool(is_custom);
  field("Density", value.density);
  field("Friction", value.friction);
  field("Elasticity", value.elasticity);
  field("FrictionWeight", value.friction_weight);
  field("ElasticityWeight", value.elasticity_weight);
  // It came after the specification, but a change in it must show.
  if (value.acoustic_absorption != 1) field("AcousticAbsorption", value.acoustic_absorption);
  json.Close('}');
}

void WriteValue(JsonWriter& json, const Document& document, Value value) {
  switch (value.type()) {
    case Type::kString:
    case Type::kProtectedString:
    case Type::kContentId:
      return json.String(value.bytes());
    case Type::kBinaryString:
    case Type::kSharedString:
    case Type::kNetAssetRef:
    case Type::kBytecode:
      return json.Bytes(value.bytes());
    case Type::kUnknownBinary:  // Its first row shows the column.
      return json.Bytes(value.as<UnknownBinary>().row == 0 ? value.as<UnknownBinary>().column : "");
    case Type::kBool:
      return json.Bool(value.as<bool>());
    case Type::kInt32:
      return json.Literal(value.as<int32_t>());
    case Type::kInt64:
      return json.Literal(value.as<int64_t>());
    case Type::kEnum:
    case Type::kBrickColor:
      return json.Literal(value.as<uint32_t>());
    case Type::kFloat:
      return json.Number(value.as<float>());
    case Type::kDouble:
      return json.Number(value.as<double>(), 17);
    case Type::kRef:
      if (value.as<InstanceId>() == kNoInstance) return json.Literal("null");
      return json.Literal(value.as<InstanceId>());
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
      if (value.as<Content>().kind != Content::kObject) return json.String(value.as<Content>().uri);
      [[fallthrough]];
    default:
      return json.String(ValueText(document, {.value = value}));
  }
}

// Leaves the instance and its list of children open.
void OpenInstance(JsonWriter& json, const Document& document, InstanceId id) {
  json.Open('{');
  json.Key("ClassName").String(document.class_name(id));
  json.Key("IsService").Bool(id < document.service_marks.size() && document.service_marks[id]);
  json.Key("Reference").Literal(id);
  json.Key("Properties").Open('[');
  for (const Column& column : document.table_of(id).columns) {
    json.Open('{');
    json.Key("Name").String(column.name);
    json.Key("Type").String(JsonTypeName(column.type));
    WriteValue(json.Key("Value"), document, column[document.locations[id].row]);
    json.Close('}');
  }
  json.Close(']');
  json.Key("Children").Open('[');
}

void WriteMetadata(JsonWriter& json, const Document& document) {
  std::map<std::string_view, std::string_view> metadata;
  for (const auto& [key, value] : document.metadata) metadata[key] = value;
  json.Open('[');
  for (const auto& [key, value] : metadata) {
    json.Open('{');
    json.Key("Key").String(key);
    json.Key("Value").String(value);
    json.Close('}');
  }
  json.Close(']');
}

}  // namespace

std::string_view ModelJsonFormat(const Document& document, std::string_view file_name) {
  for (const std::string_view extension : {".rbxm", ".rbxl", ".rbxmx", ".rbxlx"}) {
    if (absl::EndsWithIgnoreCase(ToAbsl(file_name), ToAbsl(extension))) return extension.substr(1);
  }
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
  JsonWriter json;
  json.Open('{');
  json.Key("Format").String(format);
  json.Key("Struct").String("model");
  json.Key("Data").Open('{');
  WriteMetadata(json.Key("Metadata"), document);
  json.Key("Instances").Open('[');
  const Tree& tree = document.tree;
  for (InstanceId id = 0; id < tree.size(); ++id) {
    OpenInstance(json, document, id);
    for (InstanceId open = id; open != kNoInstance && tree.end(open) == id + 1;
         open = tree.parent(open)) {
      json.Close(']');
      json.Close('}');
    }
    if (json.text().size() < kPieceSize) continue;
    GD_RETURN_IF_ERROR(sink(json.text()));
    json.text().clear();
  }
  json.Close(']');
  json.Close('}');
  json.Close('}');
  return sink(json.text().append("\n"));
}

}  // namespace gd
