// Myers' algorithm alone.

#include <cstddef>
#include <cstdint>
#include <limits>

#include "base/status.h"
#include "diff/sequence/lines.h"
#include "diff/sequence/myers.h"
#include "lib/call.h"
#include "lib/goldendiff.h"
#include "lib/options.h"

namespace gd::inline lib {
namespace {

absl::Status Visit(const EditScript& edits, gd_edit_fn visit, void* user) {
  for (const Edit& edit : edits) {
    GD_RETURN_IF_ERROR(
        CallbackStatus(visit(user, edit.old_begin, edit.old_end, edit.new_begin, edit.new_end)));
  }
  return absl::OkStatus();
}

}  // namespace
}  // namespace gd::inline lib

gd_status gd_myers_tokens(const uint32_t* old_tokens, size_t old_count, const uint32_t* new_tokens,
                          size_t new_count, const gd_options* options, gd_edit_fn edit, void* user,
                          gd_error** error) {
  return gd::RunCall(error, [&]() -> absl::Status {
    GD_RETURN_IF_ERROR(
        gd::Require(old_tokens || old_count == 0, new_tokens || new_count == 0, edit));
    GD_ASSIGN_OR_RETURN(const gd::EditScript edits,
                        gd::ShortestEditScript({old_tokens, old_count}, {new_tokens, new_count},
                                               gd::ExecutionOf(gd::OrDefaults(options))));
    return gd::Visit(edits, edit, user);
  });
}

gd_status gd_myers_lines(const char* old_text, size_t old_size, const char* new_text,
                         size_t new_size, const gd_options* options, gd_edit_fn edit, void* user,
                         gd_error** error) {
  return gd::RunCall(error, [&]() -> absl::Status {
    GD_RETURN_IF_ERROR(gd::Require(edit));
    GD_ASSIGN_OR_RETURN(const auto old_view, gd::StringArgument(old_text, old_size));
    GD_ASSIGN_OR_RETURN(const auto new_view, gd::StringArgument(new_text, new_size));
    if ((old_size | new_size) > std::numeric_limits<uint32_t>::max()) {
      return absl::InvalidArgumentError("a text must be under 4 GiB");
    }
    GD_ASSIGN_OR_RETURN(
        const gd::LineDiff diff,
        gd::DiffLines(old_view, new_view, gd::ExecutionOf(gd::OrDefaults(options))));
    return gd::Visit(diff.edits, edit, user);
  });
}
