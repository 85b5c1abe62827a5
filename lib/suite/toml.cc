#include "lib/suite/toml.h"

#include <cstdint>
#include <string_view>

#include "absl/status/status.h"
#include "base/status.h"
#include "base/text.h"
#include "codec/read/text_input.h"

namespace gd::inline lib {
namespace {

// Each dot of a key is a level, which toml++ does not count, and a key cannot leave its line.
absl::Status CheckDots(std::string_view text) {
  constexpr uint32_t kMostDots = 1000;
  uint64_t line = 1;
  uint32_t dot_count = 0;
  for (const char c : text) {
    if (c == '\n') {
      ++line;
      dot_count = 0;
    } else if (c == '.' && ++dot_count > kMostDots) {
      return AtLine(
          absl::InvalidArgumentError(
              Concat("over ", kMostDots, " dots on one line. Give each item a line of its own.")),
          line);
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<toml::table> ParseToml(std::string_view text) {
  GD_RETURN_IF_ERROR(CheckDots(text));
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    GD_RETURN_IF_ERROR(CheckNoConflictMarkers(text));
    return AtLine(absl::InvalidArgumentError(Concat("not valid TOML: ", error.description())),
                  error.source().begin.line);
  }
}

}  // namespace gd::inline lib
