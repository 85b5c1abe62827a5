#include "golden/save/save.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/hash_table.h"
#include "base/status.h"
#include "base/text.h"
#include "codec/binary/write_plan.h"
#include "codec/binary/writer.h"
#include "codec/extensions/extensions.h"
#include "codec/model/class_catalog.h"
#include "codec/model/convert.h"
#include "codec/model/refusal.h"
#include "codec/model/warnings.h"
#include "codec/xml/format.h"
#include "codec/xml/writer.h"
#include "golden/path/path.h"
#include "golden/save/spellings.h"
#include "golden/schema/schema.h"
#include "golden/text/spelling.h"

namespace gd::inline golden {
namespace {

class SchemaCatalog final : public ClassCatalog {
 public:
  // Studio makes a second copy of a service that has no mark. XML has no marks, and neither has
  // what a merge adds to a place.
  std::vector<bool> ServiceMarks(const Document& document) const override {
    std::vector<bool> marks = document.service_marks;
    const bool has_own_marks = !marks.empty();
    marks.resize(document.instance_count());
    const Tree::Siblings roots = document.tree.children(kNoInstance);
    const bool is_place = std::any_of(roots.begin(), roots.end(), [&](InstanceId id) {
      return has_own_marks ? marks[id] : ClassSchema(document.class_name(id)).is_service();
    });
    for (const Table& table : document.tables) {
      const ClassSchema schema(table.class_name);
      // A class that the schema lacks is a service if it is at the top of a place.
      const bool is_service_at_top = schema.known()
                                         ? schema.is_service()
                                         : !has_own_marks || table.class_name.ends_with("Service");
      for (const InstanceId id : table.instances) {
        const bool is_at_top = is_place && document.tree.parent(id) == kNoInstance;
        const bool is_selection =
            is_at_top && table.class_name == "Instance" && document.name(id) == "FilteredSelection";
        if (is_at_top && is_service_at_top) marks[id] = true;
        if (!has_own_marks && (schema.is_service() || is_selection)) marks[id] = true;
      }
    }
    return marks;
  }

  std::optional<Type> SavedType(std::string_view class_name,
                                std::string_view property) const override {
    const std::optional<PropertySchema> schema = ClassSchema(class_name).Find(property);
    return schema ? std::optional(schema->type) : std::nullopt;
  }

  Value Default(std::string_view class_name, std::string_view property,
                Arena& arena) const override {
    const ClassSchema class_schema(class_name);
    const std::optional<PropertySchema> schema = class_schema.Find(property);
    if (!schema) return {};
    const Value value = class_schema.Default(schema->name, arena);
    // UnifySpellings() leaves gaps in a retired property only where its zero changes nothing.
    return value || schema->migration == Migration::kNone ? value : ZeroValue(schema->type);
  }

  // Rojo has left blobs such as a StyleRule's PropertiesSerialize empty, where Studio needs a count
  // of zero. That is their default.
  Column Loadable(const Table& table, const Column& column, Arena& arena) const override {
    if (!IsString(column.type) || !column.name.ends_with("Serialize")) return column;
    const Value empty_list = Default(table.class_name, column.name, arena);
    if (!empty_list || !IsString(empty_list.type()) || empty_list.bytes().empty()) return column;
    const auto fill = [&](Value blob) {
      return blob.bytes().empty() ? Value(column.type, empty_list.cell()) : blob;
    };
    return MapColumn(column, table.instances.size(), column.type, fill, arena).value_or(column);
  }

  absl::Status UnifySpellings(std::span<Table> tables, Arena& arena) const override {
    return gd::UnifySpellings(tables, arena);
  }
};

absl::Status CheckNothingIsLost(const Document& document) {
  for (const Table& table : document.tables) {
    for (const Column& column : table.columns) {
      if (column.type != Type::kUnknownXml) continue;
      for (uint32_t row = 0; row < table.instances.size(); ++row) {
        const auto& [tag, key] = column[row].as<UnknownXml>();
        if (tag != kLostSharedStringTag) continue;
        return absl::DataLossError(
            Concat("the value of ", PropertyLabel(table.class_name, column.name),
                   " is lost, because <SharedStrings> lacks the key ", Excerpt(key),
                   ". Restore the file from git, or save it again from Studio."));
      }
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Encoding> EncodingForPath(std::string_view path) {
  const std::string_view extension = ModelExtensionOf(path);
  if (!extension.empty()) return extension.ends_with('x') ? Encoding::kXml : Encoding::kBinary;
  return absl::InvalidArgumentError(
      "the name does not say which encoding to write. End it in .rbxm or .rbxl for binary, or in "
      ".rbxmx or .rbxlx for XML.");
}

std::vector<GuessedValue> GuessedValues(const Document& document) {
  constexpr size_t kLongestShown = 80;
  HashSet<std::string_view> classes;
  for (const Table& table : document.tables) classes.insert(table.class_name);
  if (classes.size() == document.tables.size()) return {};  // No class has gaps.
  Arena arena;
  const absl::StatusOr<std::vector<ClassPlan>> plans =
      PlanClasses(document, SchemaCatalog(), arena);
  if (!plans.ok() || !CheckGaps(document, *plans, Limits().max_bytes).ok()) return {};
  std::vector<GuessedValue> guesses;
  for (const ClassPlan& plan : *plans) {
    for (const PropertyPlan& property : plan.properties) {
      if (!property.is_guessed) continue;
      GuessedValue& guess = guesses.emplace_back(GuessedValue{
          std::string(plan.name), std::string(property.name), {}, property.is_unanimous});
      std::vector<bool> has_property(plan.table_count);
      for (const auto& [table, column] : property.parts) has_property[table] = true;
      for (size_t i = 0; i < plan.rows.size(); ++i) {
        if (!has_property[plan.rows[i].table]) guess.instances.push_back(plan.instances[i]);
      }
      const std::string value = ValueText(document, {property.name, property.filler});
      const size_t others = guess.instances.size() - 1;
      guess.warning = Concat(PropertyLabel(plan.name, property.name),
                             " has no known default, but a binary file needs a value for ",
                             PathText(document, guess.instances[0]),
                             others > 0 ? Concat(" and ", others, " more") : "", ". It gets ",
                             value.size() <= kLongestShown ? value : "a long value",
                             ", going by the rest of its class. Check it in Studio, or write XML, "
                             "which leaves it out.");
    }
  }
  return guesses;
}

absl::StatusOr<std::string> EncodeDocument(const Document& document, Encoding encoding,
                                           const WriteOptions& options) {
  if (document.encoding == Encoding::kGolden) {
    return absl::InvalidArgumentError(
        "a golden cannot be written as a model: it leaves out noise, defaults and long blobs. Use "
        "the model or place that it was made from.");
  }
  GD_RETURN_IF_ERROR(CheckNothingIsLost(document));
  const SchemaCatalog catalog;
  return encoding == Encoding::kXml ? EncodeXml(document, catalog, options)
                                    : EncodeBinary(document, catalog, options);
}

}  // namespace gd::inline golden
