#ifndef GOLDENDIFF_DIFF_CAUSES_ASSET_IDS_H_
#define GOLDENDIFF_DIFF_CAUSES_ASSET_IDS_H_

#include <string>

#include "absl/functional/function_ref.h"
#include "codec/model/document.h"
#include "codec/model/value.h"

// Finds the assets that a file names in properties, attributes and code. "rbxassetid://123",
// "http://www.roblox.com/asset/?id=123", `LoadAsset(123)` and a CharacterMesh's number all give
// "123".
namespace gd::inline diff {

// Visits each id in the instances that `is_wanted` accepts, in no promised order. An id has no
// leading zeros.
void ForEachAssetId(const Document& document, absl::FunctionRef<bool(InstanceId)> is_wanted,
                    absl::FunctionRef<void(InstanceId, const std::string& asset)> visit);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_CAUSES_ASSET_IDS_H_
