#include "codec/binary/write_plan.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "absl/strings/escaping.h"
#include "base/hash_table.h"
#include "base/status.h"
#include "base/text.h"
#include "codec/binary/format.h"
#include "codec/model/convert.h"
#include "codec/model/refusal.h"
#include "codec/model/types.h"

namespace gd::inline codec {
namespace {

// XML has one tag for several types, and Studio takes the type from its schema. A binary column
// must state that type, unless it is one that Roblox has since widened: Studio still reads those.
bool NeedsSavedType(Type type, Type saved) {
  if (type == Type::kInt32 && saved == Type::kInt64) return false;
  if (type == Type::kFloat && saved == Type::kDouble) return false;
  return !IsString(type) || saved == Type::kContent;
}

// The types to try for the whole column, best first.
std::vector<Type> CandidateTypes(const PropertyPlan& property, std::optional<Type> saved,
                                 Encoding source) {
  std::vector<Type> types;
  for (const auto& [table, column] : property.parts) {
    if (std::ranges::find(types, column.type) == types.end()) types.push_back(column.type);
  }
  std::ranges::sort(types);
  const bool is_mixed = std::ranges::any_of(
      types, [&](Type type) { return BinaryIdOf(type) != BinaryIdOf(types.front()); });
  // A merge can bring an XML file's values into a binary one.
  const bool may_be_from_xml = source != Encoding::kBinary || saved == Type::kContent ||
                               (types[0] == Type::kInt32 && saved == Type::kBrickColor);
  if (saved && (is_mixed || (may_be_from_xml && NeedsSavedType(types[0], *saved)))) {
    types.insert(types.begin(), *saved);
  }
  if (is_mixed) types.insert(types.end(), {Type::kInt64, Type::kDouble});
  if (saved) types.push_back(*saved);  // The default may fit no other type.
  return types;
}

bool ConvertParts(PropertyPlan& property, Type type, std::span<const Table> tables, Arena& arena) {
  const Value filler = property.filler ? ConvertExactly(property.filler, type, arena) : Value();
  if (property.filler && !filler) return false;
  auto parts = property.parts;
  for (auto& [table, column] : parts) {
    if (column.type == type || (IsString(column.type) && IsString(type))) {
      column.type = type;
      continue;
    }
    const std::optional<Column> converted = MapColumn(
        column, tables[table].instances.size(), type,
        [&](Value value) { return ConvertExactly(value, type, arena); }, arena);
    if (!converted) return false;
    column = *converted;
  }
  property.type = type;
  property.filler = filler ? filler : ZeroValue(type);
  property.parts = std::move(parts);
  return true;
}

// XML spells an empty Content as it does an empty URL of the older kind, which is a string in a
// binary file, and Studio refuses a column of the wrong type. For a property that the schema lacks,
// another value of the column tells them apart, or else the name: Roblox ends it in "Content".
bool IsContent(const PropertyPlan& property, std::span<const Table> tables) {
  bool has_urls = false;
  for (const auto& [table, column] : property.parts) {
    if (column.type == Type::kContent) return true;
    has_urls = has_urls || column.type != Type::kContentId;
    for (uint32_t row = 0; row < tables[table].instances.size() && !has_urls; ++row) {
      has_urls = !column[row].bytes().empty();
    }
  }
  return !has_urls && property.name.ends_with("Content");
}

absl::Status ChooseType(PropertyPlan& property, std::span<const Table> tables, Encoding source,
                        const ClassCatalog& catalog, Arena& arena) {
  const std::string_view class_name = tables.front().class_name;
  const auto refuse = [&](std::string_view reason) {
    return CannotHoldError(Encoding::kBinary,
                           Concat(PropertyLabel(class_name, property.name), ", which ", reason));
  };
  for (const auto& [table, column] : property.parts) {
    if (column.type == Type::kUnknownXml) {
      const std::string_view tag = column[0].as<UnknownXml>().tag;
      return refuse(Concat("has the unknown XML type <", absl::CHexEscape(ToAbsl(tag)), ">"));
    }
    if (BinaryIdOf(column.type) == 0 && column.type != Type::kUnknownBinary) {
      return refuse(Concat("has the type ", TypeName(column.type)));
    }
  }
  std::optional<Type> saved = catalog.SavedType(class_name, property.name);
  if (!saved && IsContent(property, tables)) saved = Type::kContent;
  for (const Type type : CandidateTypes(property, saved, source)) {
    if (ConvertParts(property, type, tables, arena)) return absl::OkStatus();
  }
  const Type first = property.parts.front().second.type;
  const auto other = std::ranges::find_if(
      property.parts, [&](const auto& part) { return part.second.type != first; });
  const Type second = other != property.parts.end() ? other->second.type : property.filler.type();
  return refuse(Concat("is a ", TypeName(first), " in some instances and a ", TypeName(second),
                       " in others"));
}

// A column that we cannot split is written whole, so its class must have the rows it was read
// with, in their order.
absl::Status OrderRowsAsRead(const PropertyPlan& property, ClassPlan& plan) {
  const auto refuse = [&] {
    return absl::InvalidArgumentError(
        Concat(PropertyLabel(plan.name, property.name),
               " has a binary type that this version does not know, so no instance of that class "
               "can be added or removed, or take the property from another file. Make this change "
               "in Studio."));
  };
  if (property.parts.size() != plan.table_count) return refuse();
  const auto first = property.parts[0].second[0].as<UnknownBinary>();
  if (first.row_count != plan.rows.size()) return refuse();
  std::vector<InstanceId> instances(plan.rows.size(), kNoInstance);
  std::vector<Location> rows(plan.rows.size());
  for (size_t i = 0; i < rows.size(); ++i) {
    const auto [table, row] = plan.rows[i];
    UnknownBinary cell = property.parts[table].second[row].as<UnknownBinary>();
    const uint32_t place = std::exchange(cell.row, first.row);
    if (place >= rows.size() || instances[place] != kNoInstance ||
        !Identical({Type::kUnknownBinary, &cell}, {Type::kUnknownBinary, &first})) {
      return refuse();
    }
    instances[place] = plan.instances[i];
    rows[place] = plan.rows[i];
  }
  plan.instances = std::move(instances);
  plan.rows = std::move(rows);
  return absl::OkStatus();
}

// Whether the type's zero means that nothing is set, so that it is safe for any property. Strings
// that the schema knows without a default, such as a script's GUID, are empty at first too.
bool ZeroMeansUnset(Type type, bool is_known) {
  return type == Type::kRef || type == Type::kUniqueId || type == Type::kContent ||
         type == Type::kContentId || type == Type::kOptionalCFrame || (is_known && IsString(type));
}

// Studio would give an instance that lacks a property its default, which is often not zero. Where
// we do not know it, the commonest value is the best guess, as most instances leave it unchanged.
void GuessFiller(PropertyPlan& property, std::span<const Table> tables) {
  HashMap<std::string, size_t> counts;
  size_t highest_count = 0;
  std::string key;
  for (const auto& [table, column] : property.parts) {
    const size_t row_count = tables[table].instances.size();
    for (uint32_t row = 0; row < (column.uniform() ? 1 : row_count); ++row) {
      key.clear();
      ForEachField(column[row], [&]<typename Member>(Member field) {
        if constexpr (std::is_same_v<Member, std::string_view>) {
          Append(key, field.size(), ":", field);
        } else {
          key.append(reinterpret_cast<const char*>(&field), sizeof(field));
        }
      });
      const size_t count = counts[key] += column.uniform() ? row_count : 1;
      if (count <= highest_count) continue;
      highest_count = count;
      property.filler = column[row];
    }
  }
  property.is_guessed = true;
  property.is_unanimous = counts.size() == 1;
  // Strings that all differ are each instance's own data, and none of them is a default.
  if (IsString(property.type) && highest_count == 1 && !property.is_unanimous) {
    property.filler = ZeroValue(property.type);
  }
}

absl::Status PlanProperties(std::span<Table> tables, Encoding source, const ClassCatalog& catalog,
                            Arena& arena, ClassPlan& plan) {
  if (tables.size() > 1) GD_RETURN_IF_ERROR(catalog.UnifySpellings(tables, arena));
  std::map<std::string_view, PropertyPlan> by_name;
  for (uint32_t table = 0; table < tables.size(); ++table) {
    for (const Column& column : tables[table].columns) {
      by_name[column.name].parts.emplace_back(table,
                                              catalog.Loadable(tables[table], column, arena));
    }
  }
  for (auto& [name, property] : by_name) {
    property.name = name;
    const bool has_gaps = property.parts.size() < tables.size();
    if (has_gaps) {
      property.filler = name == "Name" ? Store(arena, Type::kString, plan.name)
                                       : catalog.Default(plan.name, name, arena);
    }
    const bool lacks_default = has_gaps && !property.filler;
    GD_RETURN_IF_ERROR(ChooseType(property, tables, source, catalog, arena));
    if (property.type == Type::kUnknownBinary) GD_RETURN_IF_ERROR(OrderRowsAsRead(property, plan));
    if (lacks_default &&
        !ZeroMeansUnset(property.type, catalog.SavedType(plan.name, name).has_value())) {
      GuessFiller(property, tables);
    }
    plan.properties.push_back(std::move(property));
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::vector<ClassPlan>> PlanClasses(const Document& document,
                                                   const ClassCatalog& catalog, Arena& arena) {
  std::map<std::string_view, std::vector<uint32_t>> tables_by_class;
  for (uint32_t table = 0; table < document.tables.size(); ++table) {
    tables_by_class[document.tables[table].class_name].push_back(table);
  }
  struct Home {
    size_t plan;
    uint32_t table;
  };
  std::vector<Home> homes(document.tables.size());
  std::vector<ClassPlan> plans;
  for (const auto& [name, tables] : tables_by_class) {
    ClassPlan& plan = plans.emplace_back(ClassPlan{.name = name});
    for (const uint32_t table : tables) homes[table] = {plans.size() - 1, plan.table_count++};
  }
  for (InstanceId id = 0; id < document.instance_count(); ++id) {
    const auto [table, row] = document.locations[id];
    plans[homes[table].plan].instances.push_back(id);
    plans[homes[table].plan].rows.push_back({homes[table].table, row});
  }
  for (ClassPlan& plan : plans) {
    std::vector<Table> tables;
    for (const uint32_t table : tables_by_class[plan.name]) {
      tables.push_back(document.tables[table]);
    }
    GD_RETURN_IF_ERROR(PlanProperties(tables, document.encoding, catalog, arena, plan));
  }
  return plans;
}

absl::Status CheckGaps(const Document& document, std::span<const ClassPlan> plans,
                       uint64_t max_bytes) {
  constexpr uint64_t kBytesPerGap = 64;  // About what a value costs once it is read again.
  uint64_t written_count = 0, saved_count = 0;
  for (const ClassPlan& plan : plans) written_count += plan.rows.size() * plan.properties.size();
  for (const Table& table : document.tables) {
    saved_count += table.instances.size() * table.columns.size();
  }
  if (written_count <= saved_count + max_bytes / kBytesPerGap) return absl::OkStatus();
  return absl::ResourceExhaustedError(Concat(
      "a binary file gives each instance every property that another of its class has. That adds ",
      written_count - saved_count, " values, which is past the limit of ", max_bytes,
      " bytes. Write .rbxmx or .rbxlx instead, or raise --max-bytes."));
}

}  // namespace gd::inline codec
