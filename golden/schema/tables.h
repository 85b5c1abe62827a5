#ifndef GOLDENDIFF_GOLDEN_SCHEMA_TABLES_H_
#define GOLDENDIFF_GOLDEN_SCHEMA_TABLES_H_

#include <cstdint>
#include <span>
#include <string_view>

#include "codec/model/value.h"
#include "golden/schema/schema.h"

// The layout of the generated tables. Records hold offsets, because each pointer would need a
// relocation when the program starts. `release` counts the database releases in generate.py.
namespace gd::schema_tables {

extern const char kNames[];
extern const unsigned char kCells[];

using Name = uint32_t;  // An offset into kNames, above eight bits of size.
inline std::string_view Text(Name name) { return {kNames + (name >> 8), name & 0xFF}; }

inline constexpr uint16_t kNoClass = 0xFFFF;

struct ClassRecord {
  Name name;
  uint16_t superclass;
  uint16_t first_property, property_count;
  uint16_t first_default, default_count;  // Only those that differ from the superclass's.
  uint8_t is_service, release;
};

struct PropertyRecord {
  static constexpr uint8_t kAlias = 1, kSaved = 2, kReadable = 4;
  Name name;
  Name other_name;  // What an alias stands for, and otherwise the saved name.
  Name enum_name;
  Name successors;  // Joined by commas.
  Type type;
  Migration migration;
  uint8_t flags, release;
};

struct DefaultRecord {
  Name name;
  uint32_t offset;  // Into kCells.
  uint16_t size;
  uint8_t release;
};

struct EnumRecord {
  Name name;
  uint16_t first_item, item_count;
};

struct ItemRecord {
  Name name;
  uint32_t value;
  uint8_t release;
};

struct BrickColorRecord {
  Name name;
  uint16_t number;
  Color3uint8 color;
};

// Sorted by name, within their class if they have one.
extern const std::span<const ClassRecord> kClasses;
extern const std::span<const PropertyRecord> kProperties;
extern const std::span<const DefaultRecord> kDefaults;
extern const std::span<const EnumRecord> kEnums;
// Sorted by number, within their enum if they have one.
extern const std::span<const ItemRecord> kItems;
extern const std::span<const BrickColorRecord> kBrickColors;

}  // namespace gd::schema_tables

#endif  // GOLDENDIFF_GOLDEN_SCHEMA_TABLES_H_
