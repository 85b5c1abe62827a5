#ifndef GOLDENDIFF_LIB_SUITE_UNITS_H_
#define GOLDENDIFF_LIB_SUITE_UNITS_H_

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "base/limits.h"
#include "codec/model/document.h"

// Units are the smallest tests of a suite. A directive is a comment that states one:
//
//   #+unit: Car.Seat     The file must have this instance.
//   #-unit: Car.Debug    It must not have this one.
namespace gd::inline lib {

// An instance that a file must have, or must not have.
struct Unit {
  bool expected;
  std::vector<std::string> path;
  std::string place;  // The directive that states or implies it: "x.rbxm.golden, line 2".
};

// The `#` lines of one file.
struct Directives {
  std::string_view file;
  std::span<const Document::Comment> comments;
};

// Each path once, after its ancestors. Fails for a malformed directive or a contradiction.
absl::StatusOr<std::vector<Unit>> ParseUnits(std::span<const Directives> files);

// An indented directive damages its golden, and an update that mended that would drop the unit.
absl::Status CheckNoIndentedDirective(std::string_view golden);

// The units in an input file's leading lines and in its golden, which need not exist.
absl::StatusOr<std::vector<Unit>> ReadUnits(const std::string& input_path, const Limits& limits);

// Why each unit fails, or "" for one that passes.
std::vector<std::string> CheckUnits(const Document& document, std::span<const Unit> units);

}  // namespace gd::inline lib

#endif  // GOLDENDIFF_LIB_SUITE_UNITS_H_
