#ifndef GOLDENDIFF_CODEC_WRITE_BINARY_PLAN_H_
#define GOLDENDIFF_CODEC_WRITE_BINARY_PLAN_H_

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "base/arena.h"
#include "codec/model/document.h"
#include "codec/model/value.h"
#include "codec/write/class_catalog.h"

namespace gd {

// One PROP chunk: a column from each table that has the property, all of one type.
struct PropertyPlan {
  std::string_view name;
  Type type = Type::kString;
  std::vector<std::pair<uint32_t, Column>> parts;  // Each with its table's number in the class.
  Value filler;                                    // For the other tables, if there are any.
};

// One INST chunk and its properties.
struct ClassPlan {
  std::string_view name;
  uint32_t table_count = 0;
  std::vector<InstanceId> instances;     // In the order in which they are written.
  std::vector<Location> rows;            // For each instance, with its table's number in the class.
  std::vector<PropertyPlan> properties;  // Sorted by name.
};

// Joins each class's tables, since a binary file has one. Sorted by class.
absl::StatusOr<std::vector<ClassPlan>> PlanClasses(const Document& document,
                                                   const ClassCatalog& catalog, Arena& arena);

}  // namespace gd

#endif  // GOLDENDIFF_CODEC_WRITE_BINARY_PLAN_H_
