#ifndef GOLDENDIFF_GOLDEN_TEXT_FIRST_LINE_H_
#define GOLDENDIFF_GOLDEN_TEXT_FIRST_LINE_H_

#include <initializer_list>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "codec/model/document.h"
#include "golden/view/view.h"

// A golden's first line: its version, and the options that shaped it.
namespace gd::inline golden {

bool IsFirstLine(std::string_view line);
std::string FirstLine(const ViewOptions& options);  // Without a line ending.
absl::StatusOr<ViewOptions> ParseFirstLine(std::string_view line);

// The options under which to dump one document or compare several, any of which may be a golden.
// What a golden leaves out is hidden on every side. `raw` and `ordered` hold if every golden has
// them; asking for one that a golden lacks fails with FailedPrecondition.
absl::StatusOr<ViewOptions> ResolveViewOptions(const ViewOptions& requested,
                                               std::initializer_list<const Document*> documents);

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_TEXT_FIRST_LINE_H_
