#ifndef GOLDENDIFF_DIFF_CAUSES_ASSET_IDS_H_
#define GOLDENDIFF_DIFF_CAUSES_ASSET_IDS_H_

#include <string_view>

#include "absl/functional/function_ref.h"
#include "codec/model/document.h"
#include "codec/model/value.h"

// Finds the assets that a file names by address, in properties, attributes and code. Both
// "rbxassetid://123" and "http://www.roblox.com/asset/?id=123" give the id "123".
namespace gd::inline diff {

// Visits each id in the instances that `is_wanted` accepts, in no promised order. An id views the
// document, and has no leading zeros.
void ForEachAssetId(const Document& document, absl::FunctionRef<bool(InstanceId)> is_wanted,
                    absl::FunctionRef<void(InstanceId, std::string_view asset)> visit);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_CAUSES_ASSET_IDS_H_
