#ifndef GOLDENDIFF_LIB_SUITE_WALK_H_
#define GOLDENDIFF_LIB_SUITE_WALK_H_

#include <span>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

// Finds the tests of a suite. `cars/van.rbxm` and `cars/van.rbxm.golden` together are one.
namespace gd::inline lib {

inline std::string GoldenPathOf(const std::string& input) { return input + ".golden"; }
inline std::string ConfigPathOf(const std::string& input) { return input + ".golden-config"; }

// An input and the files beside it that share its name.
struct TestFile {
  std::string path;  // Of the input.
  bool has_input = false, has_golden = false, has_config = false;
  absl::Status error;  // For a folder that cannot be listed, which `path` then names.
};

// The tests in or below `paths`, sorted, each once. A folder's inputs are the files with a Roblox
// extension or a config. Hidden files, `__goldens__` folders and links to folders are left out.
// Fails only for a path that does not exist.
absl::StatusOr<std::vector<TestFile>> FindTests(std::span<const std::string> paths);

}  // namespace gd::inline lib

#endif  // GOLDENDIFF_LIB_SUITE_WALK_H_
