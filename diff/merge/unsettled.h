#ifndef GOLDENDIFF_DIFF_MERGE_UNSETTLED_H_
#define GOLDENDIFF_DIFF_MERGE_UNSETTLED_H_

#include <string_view>

#include "codec/model/document.h"

// Recognizes a file that a merge left with conflicts, so that nobody takes it for finished work.
//
//   if (HoldsConflicts(document)) warnings.emplace_back(kUnsettledMessage);
namespace gd::inline diff {

inline constexpr std::string_view kUnsettledMessage =
    "This file has unsettled merge conflicts: it still holds the folder GoldendiffConflicts. Run "
    "`goldendiff git resolve`, or settle them in Studio and delete the folder.";

// Looks at every depth, since a build tool may have put the merged model inside a place.
bool HoldsConflicts(const Document& document);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_MERGE_UNSETTLED_H_
