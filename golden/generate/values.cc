#include "golden/generate/values.h"

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "golden/generate/components.h"

namespace gd::inline golden {
namespace {

using namespace std::string_view_literals;

constexpr TypeHome kHomes[] = {
    {Type::kString, "StringValue", "Value"},
    {Type::kProtectedString, "ModuleScript", "Source"},
    {Type::kBinaryString, "BinaryStringValue", "Value"},
    {Type::kContentId, "Shirt", "ShirtTemplate"},
    {Type::kSharedString, "UnionOperation", "ChildData2"},
    {Type::kNetAssetRef, "UnionOperation", "SolidMeshHolder"},
    {Type::kBool, "BoolValue", "Value"},
    {Type::kInt32, "Frame", "ZIndex"},
    {Type::kInt64, "IntValue", "Value"},
    {Type::kFloat, "Part", "Transparency"},
    {Type::kDouble, "NumberValue", "Value"},
    {Type::kEnum, "Part", "Material"},
    {Type::kBrickColor, "BrickColorValue", "Value"},
    {Type::kSecurityCapabilities, "Folder", "Capabilities"},
    {Type::kFaces, "Handles", "Faces"},
    {Type::kAxes, "ArcHandles", "Axes"},
    {Type::kRef, "ObjectValue", "Value"},
    {Type::kUDim, "UIPadding", "PaddingTop"},
    {Type::kUDim2, "Frame", "Size"},
    {Type::kRay, "RayValue", "Value"},
    {Type::kColor3, "Color3Value", "Value"},
    {Type::kColor3uint8, "Part", "Color3uint8"},
    {Type::kVector2, "Frame", "AnchorPoint"},
    {Type::kVector3, "Vector3Value", "Value"},
    {Type::kVector2int16, "Vector2int16Value", "Value"},  // Roblox has no such property.
    {Type::kVector3int16, "TerrainRegion", "ExtentsMax"},
    {Type::kCFrame, "CFrameValue", "Value"},
    {Type::kOptionalCFrame, "Model", "WorldPivotData"},
    {Type::kNumberRange, "ParticleEmitter", "Lifetime"},
    {Type::kRect, "ImageLabel", "SliceCenter"},
    {Type::kPhysicalProperties, "Part", "CustomPhysicalProperties"},
    {Type::kUniqueId, "Configuration", "HistoryId"},
    {Type::kNumberSequence, "UIGradient", "Transparency"},
    {Type::kColorSequence, "UIGradient", "Color"},
    {Type::kFont, "TextLabel", "FontFace"},
    {Type::kContent, "ImageLabel", "ImageContent"},
};

constexpr std::string_view kAwkwardStrings[] = {
    "",
    " ",
    " padded ",
    "a.b",
    "\"quoted\"",
    "it's",
    "back\\slash",
    "two\nlines",
    "ends\n",
    "\n",
    "cr\rlf\r\n",
    "tab\t",
    "a[b[1]]>2",
    "]]>\n]]>",
    "<tag>&amp;&#0;",
    "nul\0byte"sv,
    "\x01\x1b[0m\x7f",
    "\xff\xfe",
    "cut \xe2\x86",
    "\xef\xbb\xbfmarked",
    "Größe",
    "部品",
    "مرحبا",
    "שלום",
    "🚗",
    "e\xcc\x81",
    "\xe2\x80\xa8",
    "#comment",
    "|bar",
    "-> Part",
    "key: value",
    "@attribute",
    "end",
    "123",
    "null",
    "[1]",
};

constexpr size_t kHugeStringSize = 70'000;  // Past 16 bits, and past LZ4's window.
constexpr uint32_t kBrickColors[] = {194, 1, 21, 23, 365, 1001, 1032};

uint64_t BitsOf(char kind, double number) {
  if (kind == 'f') return std::bit_cast<uint32_t>(static_cast<float>(number));
  if (kind == 'd') return std::bit_cast<uint64_t>(number);
  return static_cast<uint64_t>(static_cast<int64_t>(number));
}

constexpr size_t kEdgeCount = 11;

template <typename Float, typename Bits>
Bits FloatEdge(size_t edge) {
  using Limits = std::numeric_limits<Float>;
  constexpr std::array<Float, kEdgeCount> kEdges = {Float{0},
                                                    -Float{0},
                                                    Limits::quiet_NaN(),
                                                    Limits::infinity(),
                                                    -Limits::infinity(),
                                                    Limits::denorm_min(),
                                                    Limits::min(),
                                                    Limits::max(),
                                                    Limits::lowest(),
                                                    Float{1} / 3,
                                                    1 + Limits::epsilon()};
  return std::bit_cast<Bits>(kEdges[edge % kEdgeCount]);
}

uint64_t EdgeBits(char kind, size_t edge) {
  if (kind == 'f') return FloatEdge<float, uint32_t>(edge);
  if (kind == 'd') return FloatEdge<double, uint64_t>(edge);
  const uint64_t sign = uint64_t{1} << (8 * ComponentSize(kind) - 1);
  const std::array<uint64_t, kEdgeCount> edges = {0,
                                                  1,
                                                  ~uint64_t{0},
                                                  sign,
                                                  sign - 1,
                                                  sign + 1,
                                                  255,
                                                  256,
                                                  65'536,
                                                  (uint64_t{1} << 24) + 1,
                                                  (uint64_t{1} << 53) + 1};
  return edges[edge % kEdgeCount];
}

// The value whose components all count: present, custom, or with keypoints.
Value FullForm(Type type, Arena& arena) {
  static constexpr NumberKeypoint kNumbers[3]{};
  static constexpr ColorKeypoint kColors[3]{};
  switch (type) {
    case Type::kOptionalCFrame:
      return Store(arena, type, OptionalCFrame{.present = 1});
    case Type::kPhysicalProperties:
      return Store(arena, type,
                   PhysicalProperties{PhysicalProperties::kCustom | PhysicalProperties::kAcoustic});
    case Type::kNumberSequence:
      return Store(arena, type, NumberSequence(kNumbers));
    case Type::kColorSequence:
      return Store(arena, type, ColorSequence(kColors));
    default:
      return ZeroValue(type);
  }
}

// The forms that no choice of components gives.
void AppendOtherForms(Type type, Arena& arena, std::vector<Value>& values) {
  const auto add = [&](const auto& cell) { values.push_back(Store(arena, type, cell)); };
  switch (type) {
    case Type::kBool:
      add(false), add(true);
      break;
    case Type::kFaces:
    case Type::kAxes:
      for (int bits = 0; bits < (type == Type::kFaces ? 64 : 8); ++bits)
        add(static_cast<uint8_t>(bits));
      break;
    case Type::kBrickColor:
      for (const uint32_t color : kBrickColors) add(color);
      break;
    case Type::kCFrame:
      add(CFrame{});
      add(CFrame{.rotation = {0, 0, 1, 1, 0, 0, 0, 1, 0}});
      add(CFrame{.rotation = {1, -0.0F, 0, 0, 1, 0, 0, 0, 1}});
      add(CFrame{.rotation = {1, 0, 0, 0, 0.99999994F, 0, 0, 0, 1}});
      add(CFrame{.rotation = {1, 0, 0, 0, 1, 0, 0, 0, -1}});  // A mirror has no rotation id.
      break;
    case Type::kPhysicalProperties:
      add(PhysicalProperties{});
      add(PhysicalProperties{PhysicalProperties::kAcoustic});
      add(PhysicalProperties{PhysicalProperties::kCustom, 0.7F, 0.3F, 0.5F, 1, 2});
      break;
    case Type::kFont:
      add(Font{"rbxasset://fonts/families/Arial.json", "", 100, 0});
      add(Font{"rbxassetid://12187365364", "rbxasset://fonts/a&b.ttf", 900, 1});
      break;
    case Type::kContent:
      add(Content{});
      add(Content{"https://example.com/?a=1&b=<2>", Content::kUri});
      break;
    case Type::kRef:
    case Type::kOptionalCFrame:
      values.push_back(ZeroValue(type));
      break;
    default:
      break;
  }
}

Value RandomString(Type type, Random& random, Arena& arena) {
  std::string text;
  for (uint64_t pieces = random.Below(4); pieces > 0; --pieces) {
    if (random.Percent(25)) {
      text.push_back(static_cast<char>(random.Below(256)));
    } else {
      text += random.Pick(kAwkwardStrings);
    }
  }
  return Store(arena, type, arena.Copy(text));
}

}  // namespace

std::span<const TypeHome> TypeHomes() { return kHomes; }

std::span<const std::string_view> AwkwardStrings() { return kAwkwardStrings; }

Value SampleValue(Type type, Arena& arena) {
  if (IsString(type)) return Store(arena, type, "sample"sv);
  switch (type) {
    case Type::kBool:
      return Store(arena, type, true);
    case Type::kFaces:
    case Type::kAxes:
      return Store(arena, type, uint8_t{5});
    case Type::kBrickColor:
      return Store(arena, type, uint32_t{23});
    case Type::kFont:
      return Store(arena, type, Font{"rbxasset://fonts/families/Arial.json", "face.ttf", 700, 1});
    case Type::kContent:
      return Store(arena, type, Content{"rbxassetid://1234", Content::kUri});
    case Type::kEnumItem:
      return Store(arena, type, EnumItem{"Material", 256});
    default:
      return MapComponents(
          FullForm(type, arena),
          [](char kind, size_t index, uint64_t) {
            return BitsOf(kind, 2.25 + 1.5 * static_cast<double>(index));
          },
          arena);
  }
}

std::vector<Value> EdgeValues(Type type, Arena& arena) {
  std::vector<Value> values = {SampleValue(type, arena)};
  if (IsString(type)) {
    for (const std::string_view text : kAwkwardStrings) values.push_back(Store(arena, type, text));
    std::string every_byte(256, '\0');
    for (size_t i = 0; i < every_byte.size(); ++i) every_byte[i] = static_cast<char>(i);
    values.push_back(Store(arena, type, arena.Copy(every_byte)));
    values.push_back(Store(arena, type, arena.Copy(std::string(kHugeStringSize, 'x'))));
  }
  for (size_t edge = 0; edge < kEdgeCount && HasComponents(type); ++edge) {
    values.push_back(MapComponents(
        FullForm(type, arena),
        [&](char kind, size_t index, uint64_t) { return EdgeBits(kind, edge + index); }, arena));
  }
  AppendOtherForms(type, arena, values);
  return values;
}

Value RandomValue(Type type, Random& random, Arena& arena) {
  if (IsString(type)) return RandomString(type, random, arena);
  if (!HasComponents(type) || random.Percent(20)) return random.Pick(EdgeValues(type, arena));
  return MapComponents(
      FullForm(type, arena),
      [&](char kind, size_t, uint64_t) {
        if (random.Percent(10)) return EdgeBits(kind, random.Below(kEdgeCount));
        if (random.Percent(30)) return random.Bits();
        return BitsOf(kind, random.Between(0, 800) / 8.0);
      },
      arena);
}

std::vector<Value> SmallestSteps(Value value, Arena& arena) {
  const Type type = value.type();
  std::vector<Value> steps;
  const auto add = [&](const auto& cell) { steps.push_back(Store(arena, type, cell)); };
  const auto stepped = [&](std::string_view text) {
    std::string copy(text);
    copy.back() ^= 1;
    return arena.Copy(copy);
  };
  size_t component_count = 0;
  MapComponents(value, [&](char, size_t, uint64_t) { return ++component_count; }, arena);
  for (size_t changed = 0; changed < component_count; ++changed) {
    steps.push_back(MapComponents(
        value, [&](char, size_t index, uint64_t bits) { return bits + (index == changed); },
        arena));
  }
  if (IsString(type)) {
    add(stepped(value.bytes()));
    for (const char byte : " \n\0"sv) add(arena.Copy(std::string(value.bytes()) + byte));
  } else if (type == Type::kBool) {
    add(!value.as<bool>());
  } else if (type == Type::kFaces || type == Type::kAxes) {
    for (int bit = 0; bit < (type == Type::kFaces ? 6 : 3); ++bit) {
      add(static_cast<uint8_t>(value.as<uint8_t>() ^ (1 << bit)));
    }
  } else if (type == Type::kBrickColor) {
    add(value.as<uint32_t>() + 1);
  } else if (type == Type::kOptionalCFrame || type == Type::kPhysicalProperties) {
    steps.push_back(ZeroValue(type));
  } else if (type == Type::kFont) {
    const auto [family, face, weight, style] = value.as<Font>();
    add(Font{stepped(family), face, weight, style});
    add(Font{family, stepped(face), weight, style});
    add(Font{family, face, static_cast<uint16_t>(weight + 100), style});
    add(Font{family, face, weight, static_cast<uint8_t>(style ^ 1)});
  } else if (type == Type::kContent) {
    add(Content{stepped(value.as<Content>().uri), Content::kUri});
  } else if (type == Type::kEnumItem) {
    const auto [enum_name, number] = value.as<EnumItem>();
    add(EnumItem{stepped(enum_name), number});
    add(EnumItem{enum_name, number + 1});
  } else if (type == Type::kTweenInfo) {
    TweenInfo info = value.as<TweenInfo>();
    info.reverses ^= 1;
    add(info);
  }
  return steps;
}

}  // namespace gd::inline golden
