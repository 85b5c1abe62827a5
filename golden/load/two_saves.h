#ifndef GOLDENDIFF_GOLDEN_LOAD_TWO_SAVES_H_
#define GOLDENDIFF_GOLDEN_LOAD_TWO_SAVES_H_

#include <array>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "codec/model/document.h"
#include "codec/model/read_options.h"

namespace gd::inline golden {

// Gives what LoadDocument() does for each path, or the first one's error, but sooner. Binary files
// share the chunks that they have in common, and other large files are read at the same time.
absl::StatusOr<std::array<std::shared_ptr<const Document>, 2>> LoadTwoSaves(
    const std::array<std::string, 2>& paths, ReadOptions options);

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_LOAD_TWO_SAVES_H_
