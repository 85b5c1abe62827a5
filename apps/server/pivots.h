// Lets a golden of Studio's live instances agree with one of a file, where Studio hides a pivot.
//
// A file may give a model no pivot. Studio then computes one, and a script cannot tell it from a
// saved one. Nor can a script be sure of the saved pivot of a model that has a primary part, so the
// plugin leaves that out.
#ifndef GOLDENDIFF_APPS_SERVER_PIVOTS_H_
#define GOLDENDIFF_APPS_SERVER_PIVOTS_H_

#include <optional>
#include <string>
#include <string_view>

#include "lib/goldendiff.hpp"

namespace gd::server {

// Adds the comment by which a stored golden says that it was written in Studio.
void MarkComputedPivots(std::string& golden);
bool HasComputedPivots(std::string_view golden);

// Which of the two goldens were written in Studio.
struct LiveSides {
  bool stored = false, posted = false;
};

// `diff` is of the stored golden against the text `posted`. Returns that text with the stored pivot
// wherever the two differ for one of those reasons, or nothing if they nowhere do.
std::optional<std::string> WithStoredPivots(const goldendiff::Diff& diff, std::string_view posted,
                                            LiveSides live);

}  // namespace gd::server

#endif  // GOLDENDIFF_APPS_SERVER_PIVOTS_H_
