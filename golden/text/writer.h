#ifndef GOLDENDIFF_GOLDEN_TEXT_WRITER_H_
#define GOLDENDIFF_GOLDEN_TEXT_WRITER_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "base/execution.h"
#include "golden/view/view.h"

namespace gd::inline golden {

// Receives the pieces of a text in order, on the calling thread. An error ends the writing.
using TextSink = absl::FunctionRef<absl::Status(std::string_view piece)>;

// The shown instances, in the order of their blocks.
std::vector<InstanceId> BlockOrder(const View& view);

// Writes the golden text. If the view's document is a golden, its comments follow the first line.
// Make the view with ResolveViewOptions(), so that a golden keeps the options that shaped it.
absl::Status WriteGolden(const View& view, TextSink sink, const Execution& execution = {});
absl::StatusOr<std::string> GoldenText(const View& view, const Execution& execution = {});

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_TEXT_WRITER_H_
