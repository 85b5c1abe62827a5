#ifndef GOLDENDIFF_LIB_SUITE_CHECK_FILE_H_
#define GOLDENDIFF_LIB_SUITE_CHECK_FILE_H_

#include <optional>
#include <string>
#include <vector>

#include "base/execution.h"
#include "lib/suite/results.h"
#include "lib/suite/settings.h"
#include "lib/suite/walk.h"

// Runs one test of a suite: compares an input with its golden, and checks its units.
namespace gd::inline lib {

struct CheckedFile {
  TestResult result;  // Of the file against its golden.
  std::vector<TestResult> units;
  std::optional<std::string> new_golden;  // If writing this would make `result` pass.
};

// Writes nothing.
CheckedFile CheckFile(const TestFile& file, const SuiteSettings& settings,
                      const Execution& execution);

}  // namespace gd::inline lib

#endif  // GOLDENDIFF_LIB_SUITE_CHECK_FILE_H_
