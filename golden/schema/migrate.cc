#include <cstdint>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "base/text.h"
#include "golden/schema/schema.h"

namespace gd::inline golden {
namespace {

// Names are arrays, so that the table needs no relocations.
struct Face {
  char family[20];
  uint16_t weight = 400;
  uint8_t style = 0;
};

// By the value of Enum.Font.
// clang-format off
constexpr Face kFaces[] = {
    {"LegacyArial"}, {"Arial"}, {"Arial", 700}, {"SourceSansPro"}, {"SourceSansPro", 700},
    {"SourceSansPro", 300}, {"SourceSansPro", 400, 1}, {"AccanthisADFStd"}, {"Guru"},
    {"ComicNeueAngular"}, {"Inconsolata"}, {"HighwayGothic"}, {"Zekton"}, {"PressStart2P"},
    {"Balthazar"}, {"RomanAntique"}, {"SourceSansPro", 600}, {"GothamSSm"}, {"GothamSSm", 500},
    {"GothamSSm", 700}, {"GothamSSm", 900}, {"AmaticSC"}, {"Bangers"}, {"Creepster"}, {"DenkOne"},
    {"Fondamento"}, {"FredokaOne"}, {"GrenzeGotisch"}, {"IndieFlower"}, {"JosefinSans"}, {"Jura"},
    {"Kalam"}, {"LuckiestGuy"}, {"Merriweather"}, {"Michroma"}, {"Nunito"}, {"Oswald"},
    {"PatrickHand"}, {"PermanentMarker"}, {"Roboto"}, {"RobotoCondensed"}, {"RobotoMono"},
    {"Sarpanch"}, {"SpecialElite"}, {"TitilliumWeb"}, {"Ubuntu"}, {"BuilderSans"},
    {"BuilderSans", 500}, {"BuilderSans", 700}, {"BuilderSans", 800}, {"Arimo"}, {"Arimo", 700},
};
// clang-format on

// By the value of Enum.FontSize.
constexpr float kTextSizes[] = {8, 9, 10, 11, 12, 14, 18, 24, 36, 48, 28, 32, 42, 60, 96};

Value ContentOf(std::string_view uri, Arena& arena) {
  if (uri.empty()) return ZeroValue(Type::kContent);
  return Store(arena, Type::kContent, Content{.uri = uri, .kind = Content::kUri});
}

// "Default^0^-1\Doors^1^-3" holds a name, an id and a mask for each group.
Value CollisionGroupData(std::string_view text, Arena& arena) {
  const std::vector<absl::string_view> groups = absl::StrSplit(ToAbsl(text), '\\');
  if (groups.size() > UINT8_MAX) return {};
  std::string data{'\1', static_cast<char>(groups.size())};
  for (const absl::string_view group : groups) {
    const std::vector<absl::string_view> fields = absl::StrSplit(group, '^');
    uint32_t id = 0;
    int32_t mask = 0;
    if (fields.size() != 3 || fields[0].size() > UINT8_MAX || !absl::SimpleAtoi(fields[1], &id) ||
        id > UINT8_MAX || !absl::SimpleAtoi(fields[2], &mask)) {
      return {};
    }
    // A place that never had a second group spells "collides with all" as 1.
    if (groups.size() == 1 && mask == 1) mask = -1;
    data += {static_cast<char>(id), '\4'};
    for (int shift = 0; shift < 32; shift += 8) data += static_cast<char>(mask >> shift);
    data += static_cast<char>(fields[0].size());
    Append(data, fields[0]);
  }
  return Store(arena, Type::kBinaryString, arena.Copy(data));
}

Value MigrateInteger(Migration migration, int64_t number, Arena& arena) {
  const auto index = static_cast<uint64_t>(number);
  switch (migration) {
    case Migration::kAssetIdToContent:
      return ContentOf(number == 0 ? "" : arena.Copy(Concat("rbxassetid://", number)), arena);
    case Migration::kBrickColorToColor:
    case Migration::kBrickColorToColor3: {
      const auto brick = index <= UINT32_MAX ? FindBrickColor(index) : std::nullopt;
      if (!brick) return {};
      if (migration == Migration::kBrickColorToColor)
        return Store(arena, Type::kColor3uint8, brick->color);
      return Store(arena, Type::kColor3, ToColor3(brick->color));
    }
    case Migration::kFontToFontFace: {
      if (index >= std::size(kFaces)) return {};
      const Face& face = kFaces[index];
      const std::string family = Concat("rbxasset://fonts/families/", face.family, ".json");
      return Store(arena, Type::kFont, Font{arena.Copy(family), {}, face.weight, face.style});
    }
    case Migration::kFontSizeToTextSize:
      return index < std::size(kTextSizes) ? Value(Type::kFloat, &kTextSizes[index]) : Value();
    default:
      return {};
  }
}

}  // namespace

Value Migrate(Migration migration, Value value, Arena& arena) {
  switch (migration) {
    case Migration::kNone:
    case Migration::kSameValue:
      return value;
    case Migration::kContentIdToContent:
      if (value.type() == Type::kContent) return value;
      return IsString(value.type()) ? ContentOf(value.bytes(), arena) : Value();
    case Migration::kIgnoreGuiInsetToScreenInsets: {
      static constexpr uint32_t kDeviceSafeInsets = 1, kCoreUISafeInsets = 2;
      if (value.type() != Type::kBool) return {};
      return {Type::kEnum, value.as<bool>() ? &kDeviceSafeInsets : &kCoreUISafeInsets};
    }
    case Migration::kCollisionGroupsToData:
      if (!IsString(value.type())) return {};
      return CollisionGroupData(value.bytes().empty() ? "Default^0^1" : value.bytes(), arena);
    default: {
      const std::optional<int64_t> number = IntegerOf(value);
      return number ? MigrateInteger(migration, *number, arena) : Value();
    }
  }
}

}  // namespace gd::inline golden
