#ifndef GOLDENDIFF_CODEC_MODEL_CLASS_CATALOG_H_
#define GOLDENDIFF_CODEC_MODEL_CLASS_CATALOG_H_

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "base/arena.h"
#include "codec/model/document.h"
#include "codec/model/value.h"

namespace gd::inline codec {

// What the writers need to know about Roblox's classes. Properties have the names that files use.
class ClassCatalog {
 public:
  virtual ~ClassCatalog() = default;

  // By InstanceId, whether a binary file marks it as a service.
  virtual std::vector<bool> ServiceMarks(const Document& document) const = 0;

  // The type in which Studio saves the property, if it is known.
  virtual std::optional<Type> SavedType(std::string_view class_name,
                                        std::string_view property) const = 0;

  // What Studio gives an instance whose file lacks the property. Absent if that is not known.
  virtual Value Default(std::string_view class_name, std::string_view property,
                        Arena& arena) const = 0;

  // The column, with each value that Studio refuses to load replaced by one that means the same.
  virtual Column Loadable(const Table& table, const Column& column, Arena& arena) const = 0;

  // Where the tables of one class spell a property in different ways, rewrites them to one
  // spelling, so that giving each table the defaults of the columns it lacks changes no meaning.
  virtual absl::Status UnifySpellings(std::span<Table> tables, Arena& arena) const = 0;
};

}  // namespace gd::inline codec

#endif  // GOLDENDIFF_CODEC_MODEL_CLASS_CATALOG_H_
