// Paths that pick one of several instances with the same names, by the number that goldens and
// reports give it.
//
//   SelectInstance(car, "Car.Wheel #2")  // The second wheel.
//   SelectInstance(car, "Car.Wheel")     // An error that lists the four wheels.
#ifndef GOLDENDIFF_GOLDEN_PATH_NUMBERED_PATH_H_
#define GOLDENDIFF_GOLDEN_PATH_NUMBERED_PATH_H_

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "codec/model/document.h"
#include "codec/model/value.h"

namespace gd::inline golden {

struct NumberedPath {
  std::vector<std::string> names;
  uint32_t number = 0;  // From 1, or 0 if the text has none.
};

// The space before the `#` may be left out. Fails with InvalidArgument.
absl::StatusOr<NumberedPath> ParseNumberedPath(std::string_view text);

// Every instance with this path, in the order in which they are numbered: that of their blocks in a
// golden, where siblings sort by class unless the golden is `ordered`.
std::vector<InstanceId> InstancesAt(const Document& document, std::span<const std::string> names,
                                    bool ordered = false);

// The one instance that the text names, or kNoInstance if nothing has the path. Fails with
// InvalidArgument, and lists the instances that have it, if the text picks none of them.
absl::StatusOr<InstanceId> SelectInstance(const Document& document, std::string_view text,
                                          bool ordered = false);

// The path, with a number if it needs one. This looks at all the siblings along the path.
std::string NumberedPathText(const Document& document, InstanceId id, bool ordered = false);

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_PATH_NUMBERED_PATH_H_
