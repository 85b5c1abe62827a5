#ifndef GOLDENDIFF_LIB_SUITE_TEXT_FILE_H_
#define GOLDENDIFF_LIB_SUITE_TEXT_FILE_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "base/arena.h"
#include "base/limits.h"

namespace gd::inline lib {

struct TextFile {
  std::string_view text;  // In UTF-8, with no byte order mark. A binary model is as it was.
  Arena arena;
};

// Errors name the file.
absl::StatusOr<TextFile> ReadTextFile(const std::string& path,
                                      uint64_t max_bytes = Limits().max_bytes);
// The same, but a file that does not exist is empty.
absl::StatusOr<TextFile> ReadTextFileOrEmpty(const std::string& path,
                                             uint64_t max_bytes = Limits().max_bytes);

}  // namespace gd::inline lib

#endif  // GOLDENDIFF_LIB_SUITE_TEXT_FILE_H_
