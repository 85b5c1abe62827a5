#ifndef GOLDENDIFF_GOLDEN_SCHEMA_SCHEMA_H_
#define GOLDENDIFF_GOLDEN_SCHEMA_SCHEMA_H_

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "base/arena.h"
#include "codec/model/value.h"

// What Roblox's classes, properties and enums are. Every name views constant tables, and a lookup
// is a few binary searches: do it once for a column, not for each value.
namespace gd::inline golden {

// How the value of a retired property becomes that of its successors.
enum class Migration : uint8_t {
  kNone,
  kSameValue,           // CornerRadius to each of the four radii.
  kContentIdToContent,  // Texture to TextureContent.
  kAssetIdToContent,    // CharacterMesh.MeshId, a number, to MeshContent.
  kBrickColorToColor,   // A part's, in bytes.
  kFontToFontFace,
  kIgnoreGuiInsetToScreenInsets,
  kFontSizeToTextSize,
  kCollisionGroupsToData,
  kBrickColorToColor3,
};

struct PropertySchema {
  std::string_view name;        // In the API and in goldens: "Size".
  std::string_view saved_name;  // In the files that Studio writes: "size".
  Type type;                    // As saved, so a part's Color is a kColor3uint8.
  std::string_view enum_name;   // For Type::kEnum.
  bool saved;                   // False if today's Studio does not write it. Old files may hold it.
  bool readable;                // By a Studio plugin.
  Migration migration;
  std::vector<std::string_view> successors;  // API names. Empty without a migration.
};

class ClassSchema {
 public:
  // A class that the schema lacks has the properties and defaults of Instance.
  explicit ClassSchema(std::string_view class_name);
  static std::vector<std::string_view> AllNames();  // Sorted.

  bool known() const { return known_; }
  bool is_service() const;
  std::string_view superclass() const;  // Empty for the root class.
  bool IsA(std::string_view class_name) const;

  // Takes an API name, a saved name or another alias, of this class or a superclass.
  std::optional<PropertySchema> Find(std::string_view property) const;
  // Inherited ones too, each once under its API name, sorted.
  std::vector<PropertySchema> Properties() const;

  // By API name, in the property's saved type. Absent if there is none, as for `Name`, references
  // and most retired properties. Only a cell with views needs `arena`.
  Value Default(std::string_view property, Arena& arena) const;

 private:
  uint16_t index_;
  bool known_;
};

// Whether any class has a property by this name, or alias, that files hold.
bool IsSavedPropertyName(std::string_view property);

std::string_view EnumItemName(std::string_view enum_name, uint32_t value);  // Or empty.
std::optional<uint32_t> EnumItemValue(std::string_view enum_name, std::string_view item);

struct BrickColorSchema {
  std::string_view name;  // Four names stand for two numbers each.
  Color3uint8 color;
};
std::optional<BrickColorSchema> FindBrickColor(uint32_t number);

// As Studio converts. Dividing by 255 gives another last bit for half of all bytes.
inline Color3 ToColor3(Color3uint8 color) {
  const auto channel = [](uint8_t byte) { return static_cast<float>(byte) * (1.0f / 255); };
  return {channel(color.r), channel(color.g), channel(color.b)};
}

// What a successor holds, in its saved type, for a retired property's value as either encoding
// saves it. Absent if the value has no counterpart. The result may view what `value` views.
Value Migrate(Migration migration, Value value, Arena& arena);

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_SCHEMA_SCHEMA_H_
