#include "golden/save/save.h"

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "absl/strings/match.h"
#include "base/status.h"
#include "base/text.h"
#include "codec/model/warnings.h"
#include "codec/write/class_catalog.h"
#include "codec/write/encode.h"
#include "codec/write/refusal.h"
#include "codec/xml/format.h"
#include "golden/save/spellings.h"
#include "golden/schema/schema.h"

namespace gd {
namespace {

class SchemaCatalog final : public ClassCatalog {
 public:
  bool IsService(std::string_view class_name) const override {
    return ClassSchema(class_name).is_service();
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
    return schema ? class_schema.Default(schema->name, arena) : Value();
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
  const auto has = [&](const char* extension) {
    return absl::EndsWithIgnoreCase(ToAbsl(path), extension);
  };
  if (has(".rbxm") || has(".rbxl")) return Encoding::kBinary;
  if (has(".rbxmx") || has(".rbxlx")) return Encoding::kXml;
  return absl::InvalidArgumentError(
      "the name does not say which encoding to write. End it in .rbxm or .rbxl for binary, or in "
      ".rbxmx or .rbxlx for XML.");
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

}  // namespace gd
