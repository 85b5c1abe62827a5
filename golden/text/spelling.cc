#include "golden/text/spelling.h"

#include <xxhash.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

#include "absl/strings/str_replace.h"
#include "base/format.h"
#include "base/text.h"
#include "codec/model/attributes.h"
#include "codec/model/types.h"
#include "golden/path/path.h"
#include "golden/path/quoting.h"
#include "golden/schema/schema.h"
#include "golden/text/layouts.h"

namespace gd::inline golden {
namespace {

constexpr std::string_view kSourceProperty = "Source";
constexpr size_t kLongestPlainBlobSize = 64;

template <std::integral Integer>
void AppendNumber(std::string& text, Integer number) {
  std::array<char, 24> digits;
  const char* const end = std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr;
  text.append(digits.data(), static_cast<size_t>(end - digits.data()));
}
using gd::AppendNumber;

template <typename Float>
void AppendFloat(std::string& text, Float number) {
  const Float magnitude = std::abs(number);
  // Most floats in a model are small whole numbers. This also drops the sign of -0.
  if (magnitude < Float{1e6} && number == static_cast<Float>(static_cast<int32_t>(number))) {
    return AppendNumber(text, static_cast<int32_t>(number));
  }
  if (std::isnan(number)) return void(text.append("nan"));
  const auto format = magnitude >= static_cast<Float>(1e-6) && magnitude < static_cast<Float>(1e15)
                          ? std::chars_format::fixed
                          : std::chars_format::scientific;
  std::array<char, 40> digits;
  const char* const end =
      std::to_chars(digits.data(), digits.data() + digits.size(), number, format).ptr;
  text.append(digits.data(), static_cast<size_t>(end - digits.data()));
}

// Writes `Name(a, b)` or `{a, b}`.
class List {
 public:
  List(std::string& text, std::string_view name) : text_(text) { text.append(name).push_back('('); }
  explicit List(std::string& text) : text_(text), closer_('}') { text.push_back('{'); }

  // Returns the text, ready for the next item.
  std::string& Next() {
    if (!empty_) text_.append(", ");
    empty_ = false;
    return text_;
  }
  List& Add(std::initializer_list<float> numbers) {
    for (const float number : numbers) AppendFloat(Next(), number);
    return *this;
  }
  void Close() { text_.push_back(closer_); }

 private:
  std::string& text_;
  char closer_ = ')';
  bool empty_ = true;
};

void AppendNumbers(std::string& text, Value value) {
  List list(text, InfoOf(value.type()).spelling);
  ForEachField(value, [&]<typename Member>(Member field) {
    if constexpr (std::is_arithmetic_v<Member>) AppendNumber(list.Next(), field);
  });
  list.Close();
}

void AppendDigest(std::string& text, const Digest& digest) {
  AppendFormatted(&text, "Blob(%d, \"%016x%016x\")", digest.size, digest.hash_high,
                  digest.hash_low);
}

void AppendString(std::string& text, std::string_view property, std::string_view bytes) {
  if (property == kTagsProperty) {
    List list(text);
    for (const std::string_view tag : DecodeTags(bytes)) AppendQuoted(list.Next(), tag);
    list.Close();
  } else if (IsBlob(property, bytes)) {
    AppendDigest(text, DigestOf(bytes));
  } else {
    AppendQuoted(text, bytes);
  }
}

void AppendEnum(std::string& text, std::string_view enum_name, uint32_t value) {
  text.append("Enum");
  AppendPathStep(text, enum_name, /*is_first=*/false);
  const std::string_view item = EnumItemName(enum_name, value);
  if (item.empty()) return Append(text, "(", value, ")");
  AppendPathStep(text, item, /*is_first=*/false);
}

void AppendBits(std::string& text, std::string_view type, std::span<const std::string_view> names,
                uint32_t bits) {
  List list(text, type);
  for (size_t bit = 0; bit < names.size(); ++bit) {
    if ((bits >> bit & 1) != 0) list.Next().append(names[bit]);
  }
  const uint32_t other_bits = bits >> names.size() << names.size();
  if (other_bits != 0) AppendNumber(list.Next(), other_bits);
  list.Close();
}

void AppendCFrame(std::string& text, const CFrame& frame) {
  List list(text, "CFrame");
  list.Add({frame.position.x, frame.position.y, frame.position.z});
  if (frame.undefined_rotation_id != 0) {
    AppendNumber(list.Next(), frame.undefined_rotation_id);
  } else if (frame.rotation != CFrame().rotation) {
    for (const float number : frame.rotation) AppendFloat(list.Next(), number);
  }
  list.Close();
}

void AppendQuaternionCFrame(std::string& text, const QuaternionCFrame& value) {
  if (value.has_quaternion == 0) return AppendCFrame(text, value.frame);
  const auto [x, y, z] = value.frame.position;
  const auto [qx, qy, qz, qw] = value.quaternion;
  List(text, "QuaternionCFrame").Add({x, y, z, qx, qy, qz, qw}).Close();
}

void AppendPhysicalProperties(std::string& text, const PhysicalProperties& value) {
  List list(text, "PhysicalProperties");
  if ((value.flags & PhysicalProperties::kCustom) != 0) {
    list.Add({value.density, value.friction, value.elasticity, value.friction_weight,
              value.elasticity_weight});
    if (value.acoustic_absorption != 1) list.Add({value.acoustic_absorption});
  }
  list.Close();
}

void AppendSequence(std::string& text, NumberSequence keypoints) {
  List list(text, "NumberSequence");
  for (const auto& [time, value, envelope] : keypoints) {
    List(list.Next()).Add({time, value, envelope}).Close();
  }
  list.Close();
}

void AppendSequence(std::string& text, ColorSequence keypoints) {
  List list(text, "ColorSequence");
  for (const auto& [time, color, envelope] : keypoints) {
    List keypoint(list.Next());
    keypoint.Add({time, color.r, color.g, color.b});
    if (envelope != 0) keypoint.Add({envelope});
    keypoint.Close();
  }
  list.Close();
}

void AppendFont(std::string& text, const Font& font) {
  List list(text, "Font");
  AppendQuoted(list.Next(), font.family);
  AppendNumber(list.Next(), font.weight);
  if (font.style < kFontStyleNames.size()) {
    list.Next().append(kFontStyleNames[font.style]);
  } else {
    AppendNumber(list.Next(), font.style);
  }
  if (!font.cached_face_id.empty()) AppendQuoted(list.Next(), font.cached_face_id);
  list.Close();
}

void AppendReference(std::string& text, InstanceId target, TargetSpeller spell_target) {
  if (target == kNoInstance) return void(text.append("nil"));
  spell_target(text.append("-> "), target);
}

}  // namespace

void AppendNumber(std::string& text, float number) { AppendFloat(text, number); }

void AppendNumber(std::string& text, double number) { AppendFloat(text, number); }

void AppendClassName(std::string& text, std::string_view class_name) {
  if (IsIdentifier(class_name)) return void(text.append(class_name));
  // A header's first space ends its class.
  text.append(absl::StrReplaceAll(Quoted(class_name), {{" ", "\\x20"}}));
}

void AppendPropertyName(std::string& text, std::string_view name) {
  if (IsAttributeName(name)) {
    text.push_back('@');
    name.remove_prefix(1);
  }
  AppendPathStep(text, name, /*is_first=*/true);
}

bool MayHoldBlob(std::string_view property) {
  return property != kSourceProperty && property != kTagsProperty;
}

bool IsBlob(std::string_view property, std::string_view bytes) {
  if (bytes.size() <= kLongestPlainBlobSize || !MayHoldBlob(property)) return false;
  // Runs of a fixed size with no early exit compile to vector code.
  constexpr size_t kRunSize = 128;
  const auto is_control = [](uint8_t c) {
    return (c < 0x20) & (c != '\t') & (c != '\n') & (c != '\r');
  };
  const size_t allowed_count = bytes.size() / 32;
  size_t count = 0;
  for (; bytes.size() >= kRunSize; bytes.remove_prefix(kRunSize)) {
    uint8_t in_run = 0;
    for (size_t i = 0; i < kRunSize; ++i) in_run += is_control(bytes[i]);
    count += in_run;
    if (count > allowed_count) return true;
  }
  return count + std::ranges::count_if(bytes, is_control) > allowed_count;
}

Digest DigestOf(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return {bytes.size(), hash.low64, hash.high64};
}

bool IsMultilineText(std::string_view property, Value value) {
  if (!value || !IsString(value.type()) || value.bytes().empty()) return false;
  if (property == kSourceProperty) return true;
  return property != kTagsProperty && value.bytes().find('\n') != std::string_view::npos &&
         !IsBlob(property, value.bytes());
}

void AppendValue(std::string& text, const Property& property, TargetSpeller spell_target) {
  const Value value = property.value;
  if (IsString(value.type())) return AppendString(text, property.name, value.bytes());
  switch (value.type()) {
    case Type::kBool:
      return void(text.append(value.as<bool>() ? "true" : "false"));
    case Type::kInt32:
      return AppendNumber(text, value.as<int32_t>());
    case Type::kInt64:
      return AppendNumber(text, value.as<int64_t>());
    case Type::kFloat:
      return AppendFloat(text, value.as<float>());
    case Type::kDouble:
      return AppendFloat(text, value.as<double>());
    case Type::kEnum:
      if (property.enum_name.empty()) return AppendNumbers(text, value);
      return AppendEnum(text, property.enum_name, value.as<uint32_t>());
    case Type::kEnumItem:
      return AppendEnum(text, value.as<EnumItem>().enum_name, value.as<EnumItem>().value);
    case Type::kFaces:
      return AppendBits(text, "Faces", kFaceNames, value.as<uint8_t>());
    case Type::kAxes:
      return AppendBits(text, "Axes", kAxisNames, value.as<uint8_t>());
    case Type::kRef:
      return AppendReference(text, value.as<InstanceId>(), spell_target);
    case Type::kCFrame:
      return AppendCFrame(text, value.as<CFrame>());
    case Type::kQuaternionCFrame:
      return AppendQuaternionCFrame(text, value.as<QuaternionCFrame>());
    case Type::kOptionalCFrame:
      if (value.as<OptionalCFrame>().present == 0) return void(text.append("nil"));
      return AppendCFrame(text, value.as<OptionalCFrame>().frame);
    case Type::kPhysicalProperties:
      return AppendPhysicalProperties(text, value.as<PhysicalProperties>());
    case Type::kUniqueId: {
      const auto& [random, time, index] = value.as<UniqueId>();
      return void(AppendFormatted(&text, "UniqueId(\"%016x%08x%08x\")", random, time, index));
    }
    case Type::kNumberSequence:
      return AppendSequence(text, value.as<NumberSequence>());
    case Type::kColorSequence:
      return AppendSequence(text, value.as<ColorSequence>());
    case Type::kFont:
      return AppendFont(text, value.as<Font>());
    case Type::kContent: {
      const auto& [uri, kind, object] = value.as<Content>();
      if (kind == Content::kObject) return AppendReference(text, object, spell_target);
      return AppendQuoted(text, uri);
    }
    case Type::kDigest:
      return AppendDigest(text, value.as<Digest>());
    case Type::kUnknownBinary: {  // Only in a Document. A View holds a digest of it.
      const auto& unknown = value.as<UnknownBinary>();
      return Append(text, "UnknownBinary(", uint32_t{unknown.type_id}, ", ", unknown.row, ")");
    }
    case Type::kUnknownXml: {
      const auto& [tag, markup] = value.as<UnknownXml>();
      return Append(text, "UnknownXml(", Quoted(tag), ", ", Quoted(markup), ")");
    }
    default:  // The table of types has a spelling for each of the others.
      return AppendNumbers(text, value);
  }
}

std::string ValueText(const Document& document, const Property& property) {
  if (!property.value) return "nil";
  std::string text;
  AppendValue(text, property, [&](std::string& path, InstanceId target) {
    path.append(PathText(document, target));
  });
  return text;
}

}  // namespace gd::inline golden
