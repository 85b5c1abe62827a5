#ifndef GOLDENDIFF_CODEC_READ_TEXT_INPUT_H_
#define GOLDENDIFF_CODEC_READ_TEXT_INPUT_H_

#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "base/arena.h"

// What editors and git do to any text file: XML, a golden or a config.
namespace gd::inline codec {

// Drops a byte order mark, and converts UTF-16 of either order, with or without a mark, into
// `arena`. Other input, binary models included, is returned as it is and costs nothing. Line
// endings stay. Fails on broken UTF-16, and on UTF-32.
absl::StatusOr<std::string_view> ToUtf8(std::string_view bytes, Arena& arena);

// Fails, with the line, if `text` holds the markers of an unresolved merge. It reads all of
// `text`, so ask when parsing has failed.
absl::Status CheckNoConflictMarkers(std::string_view text);

}  // namespace gd::inline codec

#endif  // GOLDENDIFF_CODEC_READ_TEXT_INPUT_H_
