#ifndef GOLDENDIFF_GOLDEN_PATH_PATH_H_
#define GOLDENDIFF_GOLDEN_PATH_PATH_H_

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "codec/model/document.h"
#include "codec/model/value.h"

// Paths as Luau spells them: `Car.Body`, `Car["Drive v2"]`, `["My Car"]["end"]`. A spelled path is
// printable, whatever its names hold.
namespace gd::inline golden {

// Whether Luau accepts the name after a dot.
bool IsIdentifier(std::string_view name);

// Appends `.name` or `["name"]`. The first step of a path has no dot.
void AppendPathStep(std::string& text, std::string_view name, bool is_first);

std::string PathText(std::span<const std::string_view> names);
std::string PathText(std::span<const std::string> names);
std::string PathText(const Document& document, InstanceId id);

// The instance's `Name`, or as in Studio its class if the file gives it none.
std::string_view PathName(const Document& document, InstanceId id);

// The names from the root down to the instance.
std::vector<std::string_view> PathNames(const Document& document, InstanceId id);

// Reads the step that `text` starts with, and moves past it. The name views `text` or `buffer`.
// Keywords, leading digits and single quotes are accepted too.
absl::StatusOr<std::string_view> ConsumePathStep(std::string_view& text, bool is_first,
                                                 std::string& buffer);
inline bool StartsWithPathStep(std::string_view text) {
  return text.starts_with('.') || text.starts_with('[');
}

// `text` must be one whole path. Fails with InvalidArgument.
absl::StatusOr<std::vector<std::string>> ParsePath(std::string_view text);

// Takes at each step the first child of that name in file order, as Luau does. Returns kNoInstance
// if there is none.
InstanceId FindInstance(const Document& document, std::span<const std::string> names);

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_PATH_PATH_H_
