#include "golden/schema/schema.h"

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

#include "codec/text.h"
#include "gmock/gmock.h"
#include "golden/schema/tables.h"
#include "gtest/gtest.h"

namespace gd {
namespace {

using schema_tables::ClassRecord;
using schema_tables::DefaultRecord;
using schema_tables::EnumRecord;
using schema_tables::ItemRecord;
using schema_tables::kCells;
using schema_tables::kClasses;
using schema_tables::kDefaults;
using schema_tables::kEnums;
using schema_tables::kItems;
using schema_tables::kNoClass;
using schema_tables::kProperties;
using schema_tables::PropertyRecord;
using schema_tables::Text;
using ::testing::ElementsAre;
using namespace std::string_view_literals;

TEST(SchemaTest, KnowsClasses) {
  EXPECT_EQ(ClassSchema("Part").superclass(), "FormFactorPart");
  EXPECT_TRUE(ClassSchema("Part").IsA("BasePart"));
  EXPECT_FALSE(ClassSchema("Folder").IsA("BasePart"));
  EXPECT_TRUE(ClassSchema("Lighting").is_service());
  EXPECT_FALSE(ClassSchema("Model").is_service());
}

TEST(SchemaTest, AnUnknownClassIsAnInstance) {
  const ClassSchema schema("Hologram");
  EXPECT_FALSE(schema.known());
  EXPECT_EQ(schema.superclass(), "Instance");
  EXPECT_TRUE(schema.Find("Tags"));
  EXPECT_FALSE(schema.Find("Size"));
  Arena arena;
  for (const std::string_view name : {"Archivable", "Capabilities", "Sandboxed", "Tags"}) {
    EXPECT_TRUE(schema.Default(name, arena)) << name;
  }
}

TEST(SchemaTest, FindsAPropertyByAnySpelling) {
  for (const std::string_view spelling : {"Color", "Color3uint8"}) {
    const PropertySchema color = ClassSchema("WedgePart").Find(spelling).value();
    EXPECT_EQ(color.name, "Color");
    EXPECT_EQ(color.saved_name, "Color3uint8");
    EXPECT_EQ(color.type, Type::kColor3uint8);
    EXPECT_TRUE(color.saved && color.readable);
  }
  EXPECT_EQ(ClassSchema("Part").Find("shape")->enum_name, "PartType");
  EXPECT_EQ(ClassSchema("Script").Find("Source")->type, Type::kProtectedString);
  EXPECT_EQ(ClassSchema("Humanoid").Find("Health_XML")->name, "Health");
  EXPECT_THAT(ClassSchema("MeshPart").Find("MeshID")->successors, ElementsAre("MeshContent"));
  EXPECT_FALSE(ClassSchema("Terrain").Find("SmoothGrid")->readable);
}

TEST(SchemaTest, DefaultsAreForEachClass) {
  Arena arena;
  EXPECT_EQ(ClassSchema("Part").Default("TopSurface", arena).as<uint32_t>(), 3);
  EXPECT_EQ(ClassSchema("MeshPart").Default("TopSurface", arena).as<uint32_t>(), 0);
  EXPECT_EQ(ClassSchema("Part").Default("Size", arena).as<Vector3>().y, 1.2f);
  EXPECT_EQ(ClassSchema("Model").Default("Scale", arena).as<float>(), 1);
  EXPECT_EQ(ClassSchema("TextLabel").Default("Text", arena).bytes(), "Label");
  EXPECT_EQ(ClassSchema("TextLabel").Default("FontFace", arena).as<Font>().weight, 400);
  EXPECT_EQ(ClassSchema("Beam").Default("Color", arena).as<ColorSequence>()[1].time, 1);
  EXPECT_EQ(ClassSchema("Terrain").Default("MaterialColors", arena).bytes().size(), 69);
  EXPECT_FALSE(ClassSchema("Part").Default("Name", arena));
}

TEST(SchemaTest, EveryDefaultAndSuccessorFitsItsProperty) {
  for (const ClassRecord& record : kClasses) {
    const ClassSchema schema(Text(record.name));
    for (const DefaultRecord& value :
         kDefaults.subspan(record.first_default, record.default_count)) {
      const auto property = schema.Find(Text(value.name));
      if (!property || HasViews(property->type)) continue;
      EXPECT_EQ(value.size, CellSize(property->type)) << Text(record.name) << Text(value.name);
    }
    for (const PropertyRecord& own :
         kProperties.subspan(record.first_property, record.property_count)) {
      const auto property = schema.Find(Text(own.name));
      ASSERT_TRUE(property) << Text(own.name);
      for (const std::string_view name : property->successors) {
        EXPECT_EQ(schema.Find(name).value().migration, Migration::kNone) << name;
      }
    }
  }
}

TEST(SchemaTest, NamesEnumItemsBothWays) {
  EXPECT_EQ(EnumItemName("Material", 1088), "Metal");
  EXPECT_EQ(EnumItemValue("Material", "Metal"), 1088);
  EXPECT_EQ(EnumItemName("Material", 9999), "");
  EXPECT_FALSE(EnumItemValue("Flavour", "Metal"));
}

TEST(MigrateTest, GivesTheSuccessorsValue) {
  Arena arena;
  const auto migrate = [&](Migration migration, Type type, const auto& cell) {
    return Migrate(migration, arena.Store(type, cell), arena);
  };
  const Font font = migrate(Migration::kFontToFontFace, Type::kEnum, 19).as<Font>();
  EXPECT_EQ(font.family, "rbxasset://fonts/families/GothamSSm.json");
  EXPECT_EQ(font.weight, 700);
  EXPECT_EQ(migrate(Migration::kBrickColorToColor, Type::kInt32, 21).as<Color3uint8>().r, 196);
  EXPECT_EQ(migrate(Migration::kFontSizeToTextSize, Type::kEnum, 10).as<float>(), 28);
  EXPECT_EQ(migrate(Migration::kAssetIdToContent, Type::kInt32, 7).as<Content>().uri,
            "rbxassetid://7");
  EXPECT_EQ(migrate(Migration::kContentIdToContent, Type::kString, ""sv).as<Content>().kind,
            Content::kNone);
  EXPECT_EQ(migrate(Migration::kIgnoreGuiInsetToScreenInsets, Type::kBool, true).as<uint32_t>(),
            EnumItemValue("ScreenInsets", "DeviceSafeInsets"));
  EXPECT_EQ(migrate(Migration::kCollisionGroupsToData, Type::kString, "Default^0^1"sv).bytes(),
            ClassSchema("Workspace").Default("CollisionGroupData", arena).bytes());

  EXPECT_FALSE(migrate(Migration::kFontToFontFace, Type::kEnum, 100));
  EXPECT_FALSE(migrate(Migration::kBrickColorToColor, Type::kBrickColor, 4));
  EXPECT_FALSE(migrate(Migration::kCollisionGroupsToData, Type::kString, "Default^x"sv));
}

// FNV-1a over what the releases up to `last_release` gave goldens, as lookups find it today.
uint64_t Fingerprint(uint8_t last_release) {
  uint64_t hash = 0xCBF29CE484222325;
  const auto add = [&](std::string_view bytes) {
    for (const char c : bytes) hash = (hash ^ static_cast<uint8_t>(c)) * 0x100000001B3;
  };
  const auto add_default = [&](Value value) {
    if (IsString(value.type())) return add(value.bytes());
    if (value.type() == Type::kContent) return add(value.as<Content>().uri);
    if (!HasViews(value.type()))
      add({static_cast<const char*>(value.cell()), CellSize(value.type())});
  };
  Arena arena;
  for (const ClassRecord& record : kClasses) {
    if (record.release > last_release) continue;
    const ClassSchema schema(Text(record.name));
    add(Concat(Text(record.name), schema.is_service()));
    for (const ClassRecord* owner = &record;; owner = &kClasses[owner->superclass]) {
      for (const auto& own : kProperties.subspan(owner->first_property, owner->property_count)) {
        if (own.release > last_release) continue;
        const PropertySchema property = schema.Find(Text(own.name)).value();
        // An address may later migrate to Content: a golden's old name then migrates with it.
        const bool may_change = property.migration == Migration::kContentIdToContent;
        add(Concat(property.name, static_cast<int>(property.type), property.enum_name,
                   property.readable, may_change ? 0 : static_cast<int>(property.migration)));
      }
      for (const auto& own : kDefaults.subspan(owner->first_default, owner->default_count)) {
        if (own.release > last_release) continue;
        add(Text(own.name));
        add({reinterpret_cast<const char*>(kCells) + own.offset, own.size});
        if (const Value value = schema.Default(Text(own.name), arena)) add_default(value);
      }
      if (owner->superclass == kNoClass) break;
    }
  }
  for (const EnumRecord& record : kEnums) {
    for (const ItemRecord& item : kItems.subspan(record.first_item, record.item_count)) {
      if (item.release > last_release) continue;
      add(Concat(Text(record.name), Text(item.name),
                 EnumItemValue(Text(record.name), Text(item.name)).value()));
    }
  }
  return hash;
}

// If this fails, stored goldens would change their meaning: undo the change, and leave the number.
// After appending a release to the generator, add a line for it.
TEST(SchemaTest, KeepsTheMeaningOfStoredGoldens) {
  EXPECT_EQ(Fingerprint(6), 16900027452484039239u);
}

}  // namespace
}  // namespace gd
