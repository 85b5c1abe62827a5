#include "codec/xml/value_reader.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>

#include "absl/container/inlined_vector.h"
#include "base/text.h"
#include "codec/model/rotation_ids.h"
#include "codec/model/warnings.h"
#include "codec/xml/format.h"
#include "codec/xml/scalars.h"

namespace gd::inline codec {
namespace {

template <size_t kCount>
using Tags = std::array<std::string_view, kCount>;

constexpr Tags<2> kXy = {"X", "Y"};
constexpr Tags<3> kXyz = {"X", "Y", "Z"};
constexpr Tags<3> kRgb = {"R", "G", "B"};

// Each Read function consumes its element, or returns false on markup that does not fit.
class ValueReader {
 public:
  ValueReader(XmlCursor& cursor, XmlLinks& links, Arena& arena, AnyCell& cell)
      : cursor_(cursor), links_(links), arena_(arena), cell_(cell) {}

  bool dropped() const { return dropped_; }

  bool ReadCell(const XmlElement& element, Type type) {
    cell_.type = type;
    switch (type) {
      case Type::kString:
        return Read(element, Make<std::string_view>());
      case Type::kProtectedString:
        return ReadSource(element, Make<std::string_view>());
      case Type::kBinaryString: {
        std::string_view text;
        return Read(element, text) && DecodeBase64(text, arena_, Make<std::string_view>());
      }
      case Type::kSharedString:
      case Type::kNetAssetRef:
        return ReadSharedString(element);
      case Type::kContent:
      case Type::kContentId:
        return ReadContentCell(element);
      case Type::kRef:
        return ReadRef(element, Make<InstanceId>());
      case Type::kBool:
        return ReadScalarCell<bool>(element);
      case Type::kInt32:
        return ReadScalarCell<int32_t>(element);
      case Type::kInt64:
        return ReadScalarCell<int64_t>(element);
      case Type::kFloat:
        return ReadScalarCell<float>(element);
      case Type::kDouble:
        return ReadScalarCell<double>(element);
      case Type::kEnum:
      case Type::kBrickColor:
        return ReadScalarCell<uint32_t>(element);
      case Type::kSecurityCapabilities:
        return ReadScalarCell<uint64_t>(element);
      case Type::kUniqueId:
        return ReadScalarCell<UniqueId>(element);
      case Type::kFaces:
        return ReadFlags(element, "faces", 0x3F);
      case Type::kAxes:
        return ReadFlags(element, "axes", 0x07);
      case Type::kUDim: {
        auto& udim = Make<UDim>();
        return ReadFields(element, {"S", "O"}, udim.scale, udim.offset);
      }
      case Type::kUDim2: {
        auto& [x, y] = Make<UDim2>();
        return ReadFields(element, {"XS", "XO", "YS", "YO"}, x.scale, x.offset, y.scale, y.offset);
      }
      case Type::kRay: {
        auto& ray = Make<Ray>();
        return ReadFields(element, {"origin", "direction"}, ray.origin, ray.direction);
      }
      case Type::kRect: {
        auto& rect = Make<Rect>();
        return ReadFields(element, {"min", "max"}, rect.min, rect.max);
      }
      case Type::kVector2:
        return Read(element, Make<Vector2>());
      case Type::kVector3:
        return Read(element, Make<Vector3>());
      case Type::kVector2int16: {
        auto& [x, y] = Make<Vector2int16>();
        return ReadFields(element, kXy, x, y);
      }
      case Type::kVector3int16: {
        auto& [x, y, z] = Make<Vector3int16>();
        return ReadFields(element, kXyz, x, y, z);
      }
      case Type::kColor3:
        return ReadColor(element, Make<Color3>());
      case Type::kColor3uint8:
        return ReadColor(element, Make<Color3uint8>());
      case Type::kCFrame:
        return Read(element, Make<CFrame>());
      case Type::kOptionalCFrame: {
        auto& optional = Make<OptionalCFrame>();
        return ReadChildren(element, Tags<1>{"CFrame"}, [&](size_t, const XmlElement& child) {
          optional.present = 1;
          return Read(child, optional.frame);
        });
      }
      case Type::kNumberRange: {
        std::span<const NumberRange> ranges;
        if (!ReadList(element, ranges) || ranges.size() != 1) return false;
        Make<NumberRange>() = ranges[0];
        return true;
      }
      case Type::kNumberSequence:
        return ReadList(element, Make<NumberSequence>());
      case Type::kColorSequence:
        return ReadList(element, Make<ColorSequence>());
      case Type::kPhysicalProperties:
        return Read(element, Make<PhysicalProperties>());
      case Type::kFont:
        return Read(element, Make<Font>());
      // No tag stands for these.
      case Type::kBytecode:
      case Type::kQuaternionCFrame:
      case Type::kEnumItem:
      case Type::kTweenInfo:
      case Type::kDigest:
      case Type::kUnknownBinary:
      case Type::kUnknownXml:
        break;
    }
    return false;
  }

  void KeepUnknown(const XmlElement& element) {
    cell_.type = Type::kUnknownXml;
    Make<UnknownXml>() = XmlCursor::AttributeCount(element) == 1
                             ? UnknownXml{element.tag, cursor_.ReadMarkup(element)}
                             : UnknownXml{kWholeElementTag, cursor_.ReadWhole(element)};
  }

 private:
  template <typename Cell>
  Cell& Make() {
    return *new (cell_.bytes.data()) Cell{};
  }

  // Calls read(index, child) for the first child with each of the tags.
  template <size_t kCount>
  bool ReadChildren(const XmlElement& element, const Tags<kCount>& tags, auto read) {
    uint32_t seen = 0;
    size_t index = 0;
    for (XmlElement child; cursor_.NextChild(element, child); ++index) {
      if (index >= kCount || tags[index] != child.tag) {
        index = std::ranges::find(tags, child.tag) - tags.begin();
        if (index == kCount) return false;
      }
      if ((seen >> index & 1) != 0) {
        cursor_.Warn(child.start(), Concat("a second <", child.tag, "> is ignored"));
        cursor_.ReadMarkup(child);
      } else if (!read(index, child)) {
        return false;
      }
      seen |= 1U << index;
    }
    return true;
  }

  template <typename... Fields>
  bool ReadFields(const XmlElement& element, const Tags<sizeof...(Fields)>& tags,
                  Fields&... fields) {
    return ReadChildren(element, tags, [&](size_t index, const XmlElement& child) {
      return ((index-- == 0 && Read(child, fields)) || ...);
    });
  }

  template <typename Scalar>
  Parsed Parse(const XmlElement& element, std::string_view text, Scalar& value) {
    const Parsed parsed = ParseScalar(text, value);
    if (parsed != Parsed::kExact) [[unlikely]]
      WarnInexact(element, text, parsed);
    return parsed;
  }

  void WarnInexact(const XmlElement& element, std::string_view text, Parsed parsed) {
    cursor_.Warn(element.start(),
                 Concat("`", Excerpt(text), "` in <", element.tag, "> ",
                        parsed == Parsed::kClamped
                            ? "is out of range, and is read as the nearest value in it"
                            : "is not valid there, and is ignored"));
  }

  template <typename Scalar>
  bool ReadScalarCell(const XmlElement& element) {
    std::string_view text;
    if (!Read(element, text)) return false;
    dropped_ = Parse(element, text, Make<Scalar>()) == Parsed::kInvalid;
    return true;
  }

  bool Read(const XmlElement& element, std::string_view& value) {
    const std::optional<std::string_view> text = cursor_.ReadText(element);
    if (text) value = *text;
    return text.has_value();
  }

  template <typename Scalar>
  bool Read(const XmlElement& element, Scalar& value) {
    std::string_view text;
    if (!Read(element, text)) return false;
    Parse(element, text, value);
    return true;
  }

  bool Read(const XmlElement& element, Vector2& vector) {
    return ReadFields(element, kXy, vector.x, vector.y);
  }

  bool Read(const XmlElement& element, Vector3& vector) {
    return ReadFields(element, kXyz, vector.x, vector.y, vector.z);
  }

  bool Read(const XmlElement& element, CFrame& frame) {
    const std::array position = {&frame.position.x, &frame.position.y, &frame.position.z};
    // Our writer's way to keep a binary rotation id that stands for no rotation.
    if (uint32_t id = 0;
        ParseScalar(cursor_.Attribute(element, "rotationId").value_or(""), id) == Parsed::kExact) {
      frame.undefined_rotation_id =
          CFrameOfRotationId(static_cast<uint8_t>(id)).undefined_rotation_id;
    }
    const bool fits =
        ReadChildren(element, kCFrameTags, [&](size_t index, const XmlElement& child) {
          return Read(child, index < position.size() ? *position[index]
                                                     : frame.rotation[index - position.size()]);
        });
    if (frame.rotation != CFrame().rotation) frame.undefined_rotation_id = 0;
    return fits;
  }

  bool Read(const XmlElement& element, PhysicalProperties& value) {
    static constexpr Tags<7> kTags = {"CustomPhysics",     "Density",        "Friction",
                                      "Elasticity",        "FrictionWeight", "ElasticityWeight",
                                      "AcousticAbsorption"};
    const std::array floats = {&value.density,           &value.friction,
                               &value.elasticity,        &value.friction_weight,
                               &value.elasticity_weight, &value.acoustic_absorption};
    bool custom = false;
    value.flags = PhysicalProperties::kCustom;
    const bool fits = ReadChildren(element, kTags, [&](size_t index, const XmlElement& child) {
      if (index == floats.size()) value.flags |= PhysicalProperties::kAcoustic;
      return index == 0 ? Read(child, custom) : Read(child, *floats[index - 1]);
    });
    if (!custom) value = {};
    return fits;
  }

  bool Read(const XmlElement& element, Font& font) {
    Content family, cached_face_id;
    std::string_view style = "Normal";
    if (!ReadFields(element, {"Family", "Weight", "Style", "CachedFaceId"}, family, font.weight,
                    style, cached_face_id)) {
      return false;
    }
    font.family = family.uri;
    font.cached_face_id = cached_face_id.uri;
    style = TrimXmlSpace(style);
    font.style = style == "Italic" ? 1 : 0;
    return style == "Italic" || style == "Normal";
  }

  // An old <url> gives a `uri` with the kind kNone.
  bool Read(const XmlElement& element, Content& content) {
    const char* const start = cursor_.position();
    if (const auto text = cursor_.ReadText(element)) return TrimXmlSpace(*text).empty();
    cursor_.Seek(start);
    XmlElement child;
    if (!cursor_.NextChild(element, child)) return false;
    std::string_view text;
    if (!Read(child, text)) return false;
    if (child.tag == "url" || child.tag == "uri") {
      content = {text, child.tag == "uri" ? Content::kUri : Content::kNone};
    } else if (child.tag == "Ref") {
      content = {{}, Content::kObject, links_.UseReferent(TrimXmlSpace(text), child.start())};
    } else if (child.tag == "binary" || child.tag == "hash") {
      cursor_.Warn(child.start(),
                   Concat("Studio no longer loads <", child.tag, "> content; it is read as empty"));
    } else if (child.tag != "null") {
      return false;
    }
    return !cursor_.NextChild(element, child);
  }

  bool ReadContentCell(const XmlElement& element) {
    Content content;
    if (!Read(element, content)) return false;
    if (content.kind == Content::kNone) {
      cell_.type = Type::kContentId;
      Make<std::string_view>() = content.uri;
    } else {
      cell_.type = Type::kContent;
      Make<Content>() = content;
    }
    return true;
  }

  bool ReadSharedString(const XmlElement& element) {
    std::string_view key;
    if (!Read(element, key)) return false;
    Make<std::string_view>() = key = TrimXmlSpace(key);
    if (links_.UseSharedString(key)) return true;
    cell_.type = Type::kUnknownXml;
    Make<UnknownXml>() = {kLostSharedStringTag, key};
    cursor_.Warn(element.start(), Concat("<SharedStrings> lacks the key ", Excerpt(key),
                                         ", so this value is lost; it is compared by its key"));
    return true;
  }

  bool ReadRef(const XmlElement& element, InstanceId& target) {
    std::string_view referent;
    if (!Read(element, referent)) return false;
    target = links_.UseReferent(TrimXmlSpace(referent), element.start());
    return true;
  }

  // A merge that conflicts inside a CDATA section leaves the XML well-formed.
  bool ReadSource(const XmlElement& element, std::string_view& source) {
    if (!Read(element, source)) return false;
    if (source.find("<<<<<<< ") != std::string_view::npos &&
        source.find("\n>>>>>>> ") != std::string_view::npos) {
      cursor_.Warn(element.start(), "this script has conflict markers (<<<<<<<) from a merge");
    }
    return true;
  }

  // Whatever else the element holds, Studio reads no flags from it.
  bool ReadFlags(const XmlElement& element, std::string_view tag, int32_t mask) {
    const char* const start = cursor_.position();
    int32_t flags = 0;
    if (!ReadFields(element, {tag}, flags)) {
      cursor_.Seek(start);
      cursor_.ReadMarkup(element);
      cursor_.Warn(element.start(), Concat("<", element.tag, "> needs a number in <", tag,
                                           ">, and is read as empty"));
    }
    Make<uint8_t>() = static_cast<uint8_t>(flags & mask);
    return true;
  }

  // Either three children, or the number 0xFFRRGGBB.
  template <typename Color>
  bool ReadColor(const XmlElement& element, Color& color) {
    constexpr bool kIsFloat = std::is_same_v<Color, Color3>;
    std::array<std::conditional_t<kIsFloat, float, int32_t>, 3> channels{};
    if (const auto text = cursor_.ReadText(element)) {
      uint32_t packed = 0;
      dropped_ = Parse(element, *text, packed) == Parsed::kInvalid;
      for (size_t i = 0; i < channels.size(); ++i) {
        channels[i] = static_cast<uint8_t>(packed >> (16 - 8 * i));
        // Dividing by 255 differs from Studio in the last bit.
        if constexpr (kIsFloat) channels[i] *= 1.0F / 255;
      }
    } else if (!ReadFields(element, kRgb, channels[0], channels[1], channels[2])) {
      return false;
    }
    using Channel = decltype(color.r);
    color = {static_cast<Channel>(channels[0]), static_cast<Channel>(channels[1]),
             static_cast<Channel>(channels[2])};
    return true;
  }

  // Floats with white space between them, which fill items made of floats.
  template <typename Item>
  bool ReadList(const XmlElement& element, std::span<const Item>& list) {
    std::string_view text;
    if (!Read(element, text)) return false;
    absl::InlinedVector<float, 32> floats;
    for (text = TrimXmlSpace(text); !text.empty(); text = TrimXmlSpace(text)) {
      const std::string_view word(text.begin(), std::ranges::find_if(text, IsXmlSpace));
      if (ParseScalar(word, floats.emplace_back()) == Parsed::kInvalid) return false;
      text.remove_prefix(word.size());
    }
    const size_t size = floats.size() * sizeof(float);
    if (size % sizeof(Item) != 0) return false;
    const std::span<Item> items = arena_.Allocate<Item>(size / sizeof(Item));
    std::memcpy(items.data(), floats.data(), size);
    list = items;
    return true;
  }

  XmlCursor& cursor_;
  XmlLinks& links_;
  Arena& arena_;
  AnyCell& cell_;
  bool dropped_ = false;
};

}  // namespace

bool ReadXmlValue(const XmlElement& element, Type type, XmlCursor& cursor, XmlLinks& links,
                  Arena& arena, AnyCell& cell) {
  const char* const start = cursor.position();
  ValueReader reader(cursor, links, arena, cell);
  if (reader.ReadCell(element, type)) return !reader.dropped();
  cursor.Seek(start);
  reader.KeepUnknown(element);
  cursor.Warn(element.start(),
              Concat(type == Type::kUnknownXml ? "the type <" : "the content of this <",
                     Excerpt(element.tag), "> is not known; it is compared as text"));
  return true;
}

}  // namespace gd::inline codec
