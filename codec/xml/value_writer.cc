#include "codec/xml/value_writer.h"

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

#include "base/format.h"
#include "base/text.h"
#include "codec/xml/format.h"
#include "codec/xml/text_writer.h"

namespace gd::inline codec {
namespace {

class PropertyWriter {
 public:
  PropertyWriter(const XmlNames& names, size_t depth, std::string& out)
      : names_(names), depth_(depth), out_(out) {}

  void Write(std::string_view name, Value value) {
    const std::string_view tag =
        value.type() == Type::kUnknownXml ? value.as<UnknownXml>().tag : XmlTagOf(value.type());
    out_.append(depth_, '\t');
    ((out_ += '<') += tag) += " name=\"";
    AppendXmlAttribute(name, out_);
    out_ += '"';
    if (value.type() == Type::kCFrame) WriteRotationId(value.as<CFrame>());
    Finish(tag, [&] { WriteContent(value); });
    out_ += '\n';
  }

 private:
  void StartLine() {
    out_ += '\n';
    out_.append(depth_, '\t');
  }

  // Ends a start tag, and writes the content and the end tag.
  template <typename WriteInside>
  void Finish(std::string_view tag, WriteInside write_inside) {
    out_ += '>';
    ++depth_;
    has_children_ = false;
    write_inside();
    --depth_;
    if (has_children_) StartLine();
    ((out_ += "</") += tag) += '>';
    has_children_ = true;
  }

  template <typename WriteInside>
  void Child(std::string_view tag, WriteInside write_inside) {
    StartLine();
    (out_ += '<') += tag;
    Finish(tag, write_inside);
  }
  void Float(std::string_view tag, float number) {
    Child(tag, [&] { AppendXmlFloat(number, out_); });
  }
  void Integer(std::string_view tag, int number) {
    Child(tag, [&] { Append(out_, number); });
  }
  void Text(std::string_view tag, std::string_view text) {
    Child(tag, [&] { AppendXmlText(text, out_); });
  }
  void List(std::initializer_list<float> numbers) {
    for (const float number : numbers) AppendXmlListItem(number, out_);
  }

  void Write(Vector2 v) { Float("X", v.x), Float("Y", v.y); }
  void Write(Vector3 v) { Float("X", v.x), Float("Y", v.y), Float("Z", v.z); }
  void Write(const CFrame& frame) {
    Write(frame.position);
    for (size_t i = 0; i < frame.rotation.size(); ++i) Float(kCFrameTags[3 + i], frame.rotation[i]);
  }

  // XML has no place for an id that stands for no rotation. Other readers skip this attribute.
  void WriteRotationId(const CFrame& frame) {
    if (frame.undefined_rotation_id == 0) return;
    Append(out_, " rotationId=\"", frame.undefined_rotation_id, "\"");
  }

  void WriteUrl(std::string_view url) {
    if (url.empty()) {
      out_ += "<null></null>";
      return;
    }
    out_ += "<url>";
    AppendXmlText(url, out_);
    out_ += "</url>";
  }

  void Write(const PhysicalProperties& physics) {
    const bool is_custom = (physics.flags & PhysicalProperties::kCustom) != 0;
    Text("CustomPhysics", is_custom ? "true" : "false");
    if (!is_custom) return;
    Float("Density", physics.density);
    Float("Friction", physics.friction);
    Float("Elasticity", physics.elasticity);
    Float("FrictionWeight", physics.friction_weight);
    Float("ElasticityWeight", physics.elasticity_weight);
    if ((physics.flags & PhysicalProperties::kAcoustic) != 0 || physics.acoustic_absorption != 1) {
      Float("AcousticAbsorption", physics.acoustic_absorption);
    }
  }

  void Write(const Font& font) {
    if (Identical({Type::kFont, &font}, ZeroValue(Type::kFont))) return;
    Child("Family", [&] { WriteUrl(font.family); });
    Integer("Weight", font.weight);
    Text("Style", font.style == 0 ? "Normal" : "Italic");
    if (!font.cached_face_id.empty()) Child("CachedFaceId", [&] { WriteUrl(font.cached_face_id); });
  }

  void Write(const Content& content) {
    if (content.kind == Content::kUri) return Text("uri", content.uri);
    if (content.kind == Content::kObject) return Text("Ref", names_.Referent(content.object));
    WriteUrl("");
  }

  void Write(const OptionalCFrame& optional) {
    if (optional.present == 0) return;
    StartLine();
    out_ += "<CFrame";
    WriteRotationId(optional.frame);
    Finish("CFrame", [&] { Write(optional.frame); });
  }

  void WriteContent(Value value) {
    switch (value.type()) {
      case Type::kBinaryString:
        if (!value.bytes().empty()) AppendXmlText(WrappedBase64(value.bytes()), out_);
        return;
      case Type::kContentId:
        return WriteUrl(value.bytes());
      case Type::kSharedString:
      case Type::kNetAssetRef:
        out_ += names_.Key(value.bytes());
        return;
      case Type::kString:
      case Type::kProtectedString:
        return AppendXmlText(value.bytes(), out_, /*cr_in_cdata=*/names_.rewrites_xml());
      case Type::kBool:
        return Append(out_, value.as<bool>() ? "true" : "false");
      case Type::kInt32:
      case Type::kBrickColor:  // Its tag is `int` too.
        return Append(out_, value.as<int32_t>());
      case Type::kInt64:
        return Append(out_, value.as<int64_t>());
      case Type::kFloat:
        return AppendXmlFloat(value.as<float>(), out_);
      case Type::kDouble:
        return AppendXmlDouble(value.as<double>(), out_);
      case Type::kEnum:
        return Append(out_, value.as<uint32_t>());
      case Type::kSecurityCapabilities:
        return Append(out_, value.as<uint64_t>());
      case Type::kFaces:
        return Integer("faces", value.as<uint8_t>());
      case Type::kAxes:
        return Integer("axes", value.as<uint8_t>());
      case Type::kRef:
        return AppendXmlText(names_.Referent(value.as<InstanceId>()), out_);
      case Type::kUDim:
        return Float("S", value.as<UDim>().scale), Integer("O", value.as<UDim>().offset);
      case Type::kUDim2: {
        const auto [x, y] = value.as<UDim2>();
        Float("XS", x.scale), Integer("XO", x.offset);
        return Float("YS", y.scale), Integer("YO", y.offset);
      }
      case Type::kRay:
        Child("origin", [&] { Write(value.as<Ray>().origin); });
        return Child("direction", [&] { Write(value.as<Ray>().direction); });
      case Type::kColor3: {
        const auto [r, g, b] = value.as<Color3>();
        return Float("R", r), Float("G", g), Float("B", b);
      }
      case Type::kColor3uint8: {
        const auto [r, g, b] = value.as<Color3uint8>();
        return Append(out_, 0xFF000000U | uint32_t{r} << 16 | uint32_t{g} << 8 | b);
      }
      case Type::kVector2:
        return Write(value.as<Vector2>());
      case Type::kVector3:
        return Write(value.as<Vector3>());
      case Type::kVector2int16:
        return Integer("X", value.as<Vector2int16>().x), Integer("Y", value.as<Vector2int16>().y);
      case Type::kVector3int16: {
        const auto [x, y, z] = value.as<Vector3int16>();
        return Integer("X", x), Integer("Y", y), Integer("Z", z);
      }
      case Type::kCFrame:
        return Write(value.as<CFrame>());
      case Type::kOptionalCFrame:
        return Write(value.as<OptionalCFrame>());
      case Type::kNumberRange:
        return List({value.as<NumberRange>().min, value.as<NumberRange>().max});
      case Type::kRect:
        Child("min", [&] { Write(value.as<Rect>().min); });
        return Child("max", [&] { Write(value.as<Rect>().max); });
      case Type::kPhysicalProperties:
        return Write(value.as<PhysicalProperties>());
      case Type::kUniqueId: {
        const auto [random, time, index] = value.as<UniqueId>();
        AppendFormatted(&out_, "%016x%08x%08x", random, time, index);
        return;
      }
      case Type::kNumberSequence:
        for (const NumberKeypoint& key : value.as<NumberSequence>()) {
          List({key.time, key.value, key.envelope});
        }
        return;
      case Type::kColorSequence:
        for (const ColorKeypoint& key : value.as<ColorSequence>()) {
          List({key.time, key.color.r, key.color.g, key.color.b, key.envelope});
        }
        return;
      case Type::kFont:
        return Write(value.as<Font>());
      case Type::kContent:
        return Write(value.as<Content>());
      case Type::kUnknownXml:
        return Append(out_, value.as<UnknownXml>().markup);
      case Type::kBytecode:  // XML has no tag for these, and the writer has refused them.
      case Type::kQuaternionCFrame:
      case Type::kEnumItem:
      case Type::kTweenInfo:
      case Type::kDigest:
      case Type::kUnknownBinary:
        return;
    }
  }

  const XmlNames& names_;
  size_t depth_;
  std::string& out_;
  bool has_children_ = false;  // Of the innermost open element.
};

}  // namespace

void AppendXmlProperty(std::string_view name, Value value, const XmlNames& names, size_t depth,
                       std::string& out) {
  PropertyWriter(names, depth, out).Write(name, value);
}

}  // namespace gd::inline codec
