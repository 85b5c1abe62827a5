#ifndef GOLDENDIFF_LIB_VALUES_H_
#define GOLDENDIFF_LIB_VALUES_H_

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "codec/model/document.h"
#include "codec/model/value.h"
#include "golden/view/view.h"
#include "lib/goldendiff.h"

// One value in the few shapes that the C API has, so that a new Roblox type needs no new function.
struct gd_value {
  // Views what `source` views. `owner` is the instance that has it, or none.
  gd_value(const gd::Document& document, gd::InstanceId owner, const gd::Property& source);

  const gd::Document* document;
  gd::Property source;
  gd_kind kind = GD_KIND_NONE;
  std::string_view name, type, string;
  int64_t integer = 0;
  gd::InstanceId instance = gd::kNoInstance;
  std::vector<double> numbers;
};

struct gd_values {
  std::shared_ptr<const void> owner;  // Of all that the values view.
  std::vector<gd_value> values;
};

#endif  // GOLDENDIFF_LIB_VALUES_H_
