#ifndef GOLDENDIFF_LIB_SUITE_JSON_GOLDEN_H_
#define GOLDENDIFF_LIB_SUITE_JSON_GOLDEN_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"

// The goldens of RobloxAPI/testfiles, which are JSON.
namespace gd::inline lib {

bool LooksLikeJson(std::string_view text);

// The top of a JSON golden, or a `.golden-config`. A field that is not given is empty.
struct JsonHeader {
  std::string format, structure;
};
absl::StatusOr<JsonHeader> ParseJsonHeader(std::string_view text);

// One spelling for all texts with the same tokens in the same order, a member to a line.
absl::StatusOr<std::string> NormalizeJson(std::string_view text);

// The first hunks between two normalized texts, in printable lines.
absl::StatusOr<std::string> DescribeJsonChanges(std::string_view old_text,
                                                std::string_view new_text);

}  // namespace gd::inline lib

#endif  // GOLDENDIFF_LIB_SUITE_JSON_GOLDEN_H_
