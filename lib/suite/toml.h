#ifndef GOLDENDIFF_LIB_SUITE_TOML_H_
#define GOLDENDIFF_LIB_SUITE_TOML_H_

// toml++ recurses once for each level, so this and ParseToml bound the depth of a table.
#define TOML_MAX_NESTED_VALUES 8
#include <toml++/toml.h>

#include <string_view>

#include "absl/status/statusor.h"

namespace gd::inline lib {

// Errors name the line.
absl::StatusOr<toml::table> ParseToml(std::string_view text);

}  // namespace gd::inline lib

#endif  // GOLDENDIFF_LIB_SUITE_TOML_H_
