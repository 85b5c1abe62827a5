#ifndef GOLDENDIFF_CODEC_BLOB_CLUSTER_GRID_H_
#define GOLDENDIFF_CODEC_BLOB_CLUSTER_GRID_H_

#include <optional>
#include <string>
#include <string_view>

// `ClusterGridV3`, which holds the blocky terrain of old places. Studio saved its chunks in any
// order, and that order is all that we look at.
//
//   SortedClusterGrid(one_save) == SortedClusterGrid(another_save)
namespace gd::inline codec {

// Nothing if the blob does not divide into chunks, or has two at one position.
std::optional<std::string> SortedClusterGrid(std::string_view blob);

}  // namespace gd::inline codec

#endif  // GOLDENDIFF_CODEC_BLOB_CLUSTER_GRID_H_
