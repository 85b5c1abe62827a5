#ifndef GOLDENDIFF_CODEC_BINARY_WRITE_PLAN_H_
#define GOLDENDIFF_CODEC_BINARY_WRITE_PLAN_H_

#include <cstdint>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "base/arena.h"
#include "codec/model/class_catalog.h"
#include "codec/model/document.h"
#include "codec/model/value.h"

// Decides what the chunks of a binary file will hold. A Document may have several tables of one
// class, with different properties. A binary file has one, so they are joined and their gaps
// filled.
namespace gd::inline codec {

// One PROP chunk: a column from each table that has the property, all of one type.
struct PropertyPlan {
  std::string_view name;
  Type type = Type::kString;
  std::vector<std::pair<uint32_t, Column>> parts;  // Each with its table's number in the class.
  Value filler;                                    // For the other tables, if there are any.
  // The default is not known, so the filler is the commonest value among the parts.
  bool is_guessed = false;
  bool is_unanimous = false;  // Of a guess: the parts hold no other value.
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

// A column covers its whole class, so N instances with one property each need N × N values. Fails
// if those would take more than `max_bytes`.
absl::Status CheckGaps(const Document& document, std::span<const ClassPlan> plans,
                       uint64_t max_bytes);

}  // namespace gd::inline codec

#endif  // GOLDENDIFF_CODEC_BINARY_WRITE_PLAN_H_
