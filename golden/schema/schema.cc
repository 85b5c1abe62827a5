#include "golden/schema/schema.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "absl/strings/str_split.h"
#include "base/text.h"
#include "golden/schema/tables.h"

namespace gd::inline golden {
namespace {

namespace tables = schema_tables;
using tables::kClasses;
using tables::kNoClass;
using tables::PropertyRecord;
using tables::Text;

// Names are short and soon differ, so this loop beats a call to memcmp.
int CompareNames(std::string_view a, std::string_view b) {
  for (size_t i = 0; i < a.size() && i < b.size(); ++i) {
    if (a[i] != b[i]) return static_cast<uint8_t>(a[i]) - static_cast<uint8_t>(b[i]);
  }
  return a.size() < b.size() ? -1 : a.size() > b.size() ? 1 : 0;
}

template <typename Record>
const Record* FindByName(std::span<const Record> records, std::string_view name) {
  while (!records.empty()) {
    const size_t middle = records.size() / 2;
    const int order = CompareNames(name, Text(records[middle].name));
    if (order == 0) return &records[middle];
    records = order < 0 ? records.first(middle) : records.subspan(middle + 1);
  }
  return nullptr;
}

template <typename Record>
std::vector<std::string_view> NamesOf(std::span<const Record> records) {
  std::vector<std::string_view> names;
  names.reserve(records.size());
  for (const Record& record : records) names.push_back(Text(record.name));
  return names;
}

std::span<const PropertyRecord> OwnProperties(uint16_t index) {
  return tables::kProperties.subspan(kClasses[index].first_property,
                                     kClasses[index].property_count);
}

const PropertyRecord* FindRecord(uint16_t class_index, std::string_view name) {
  for (uint16_t index = class_index; index != kNoClass;) {
    const PropertyRecord* record = FindByName(OwnProperties(index), name);
    if (record == nullptr) {
      index = kClasses[index].superclass;
    } else if ((record->flags & PropertyRecord::kAlias) != 0) {
      name = Text(record->other_name);
      index = class_index;
    } else {
      return record;
    }
  }
  return nullptr;
}

PropertySchema Describe(const PropertyRecord& record) {
  PropertySchema property{
      .name = Text(record.name),
      .saved_name = Text(record.other_name),
      .type = record.type,
      .enum_name = Text(record.enum_name),
      .saved = (record.flags & PropertyRecord::kSaved) != 0,
      .readable = (record.flags & PropertyRecord::kReadable) != 0,
      .migration = record.migration,
  };
  if (record.migration != Migration::kNone) {
    for (const auto name : absl::StrSplit(ToAbsl(Text(record.successors)), ',')) {
      property.successors.push_back(ToStd(name));
    }
  }
  return property;
}

template <typename Keypoint>
Value StoreSequence(Type type, std::string_view bytes, Arena& arena) {
  return Store(
      arena, type,
      std::span(reinterpret_cast<const Keypoint*>(bytes.data()), bytes.size() / sizeof(Keypoint)));
}

Value ReadDefault(Type type, const tables::DefaultRecord& record, Arena& arena) {
  const std::string_view bytes(reinterpret_cast<const char*>(tables::kCells) + record.offset,
                               record.size);
  if (HasViews(type) && bytes.empty()) return ZeroValue(type);
  if (IsString(type)) return Store(arena, type, bytes);
  switch (type) {
    case Type::kNumberSequence:
      return StoreSequence<NumberKeypoint>(type, bytes, arena);
    case Type::kColorSequence:
      return StoreSequence<ColorKeypoint>(type, bytes, arena);
    case Type::kContent:
      return Store(arena, type, Content{.uri = bytes, .kind = Content::kUri});
    case Type::kFont:
      return Store(arena, type,
                   Font{.family = bytes.substr(2),
                        .weight = static_cast<uint16_t>(bytes[0] * 100),
                        .style = static_cast<uint8_t>(bytes[1])});
    default:
      return {type, bytes.data()};
  }
}

std::span<const tables::ItemRecord> ItemsOf(std::string_view enum_name) {
  const tables::EnumRecord* record = FindByName(tables::kEnums, enum_name);
  if (record == nullptr) return {};
  return tables::kItems.subspan(record->first_item, record->item_count);
}

}  // namespace

ClassSchema::ClassSchema(std::string_view class_name) {
  const tables::ClassRecord* record = FindByName(kClasses, class_name);
  known_ = record != nullptr;
  if (!known_) record = FindByName(kClasses, "Instance");
  index_ = static_cast<uint16_t>(record - kClasses.data());
}

std::vector<std::string_view> ClassSchema::AllNames() { return NamesOf(kClasses); }

bool ClassSchema::is_service() const { return kClasses[index_].is_service != 0; }

std::string_view ClassSchema::superclass() const {
  const uint16_t index = known_ ? kClasses[index_].superclass : index_;
  return index == kNoClass ? std::string_view() : Text(kClasses[index].name);
}

bool ClassSchema::IsA(std::string_view class_name) const {
  for (uint16_t index = index_; index != kNoClass; index = kClasses[index].superclass) {
    if (Text(kClasses[index].name) == class_name) return true;
  }
  return false;
}

std::optional<PropertySchema> ClassSchema::Find(std::string_view property) const {
  const PropertyRecord* record = FindRecord(index_, property);
  return record != nullptr ? std::optional(Describe(*record)) : std::nullopt;
}

std::vector<PropertySchema> ClassSchema::Properties() const {
  std::vector<const PropertyRecord*> records;
  for (uint16_t index = index_; index != kNoClass; index = kClasses[index].superclass) {
    for (const PropertyRecord& record : OwnProperties(index)) {
      if (FindRecord(index_, Text(record.name)) == &record) records.push_back(&record);
    }
  }
  std::ranges::sort(records, {}, [](const PropertyRecord* record) { return Text(record->name); });
  std::vector<PropertySchema> properties;
  properties.reserve(records.size());
  for (const PropertyRecord* record : records) properties.push_back(Describe(*record));
  return properties;
}

Value ClassSchema::Default(std::string_view property, Arena& arena) const {
  const PropertyRecord* described = FindRecord(index_, property);
  if (described == nullptr) return {};
  for (uint16_t index = index_; index != kNoClass; index = kClasses[index].superclass) {
    const auto defaults =
        tables::kDefaults.subspan(kClasses[index].first_default, kClasses[index].default_count);
    if (const tables::DefaultRecord* record = FindByName(defaults, Text(described->name))) {
      return ReadDefault(described->type, *record, arena);
    }
  }
  return {};
}

bool IsSavedPropertyName(std::string_view property) {
  return std::ranges::any_of(tables::kProperties, [&](const PropertyRecord& record) {
    return Text(record.name) == property &&
           ((record.flags & (PropertyRecord::kAlias | PropertyRecord::kSaved)) != 0 ||
            record.migration != Migration::kNone);
  });
}

std::string_view EnumItemName(std::string_view enum_name, uint32_t value) {
  const auto items = ItemsOf(enum_name);
  const auto item = std::ranges::lower_bound(items, value, {}, &tables::ItemRecord::value);
  return item != items.end() && item->value == value ? Text(item->name) : std::string_view();
}

std::optional<uint32_t> EnumItemValue(std::string_view enum_name, std::string_view item) {
  for (const tables::ItemRecord& record : ItemsOf(enum_name)) {
    if (Text(record.name) == item) return record.value;
  }
  return std::nullopt;
}

std::optional<BrickColorSchema> FindBrickColor(uint32_t number) {
  const auto found =
      std::ranges::lower_bound(tables::kBrickColors, number, {}, &tables::BrickColorRecord::number);
  if (found == tables::kBrickColors.end() || found->number != number) return std::nullopt;
  return BrickColorSchema{Text(found->name), found->color};
}

}  // namespace gd::inline golden
