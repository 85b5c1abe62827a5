#ifndef GOLDENDIFF_DIFF_REPORT_ENTRIES_BLOB_PHRASES_H_
#define GOLDENDIFF_DIFF_REPORT_ENTRIES_BLOB_PHRASES_H_

#include <vector>

#include "absl/status/statusor.h"
#include "diff/blob/blob_diff.h"
#include "diff/blob/terrain_diff.h"
#include "diff/report/entries/entry.h"
#include "diff/report/entries/report_options.h"

// Words for what changed inside a blob. As text, a heading and its notes read:
//
//   SmoothGrid: 310 voxels added, 12 dug out
//     (0, 8, 4) to (32, 24, 40): added 300 Grass, 10 Rock
//     (400, 0, 0) to (408, 8, 12): dug out 12 Sand
namespace gd::inline diff {

struct BlobPhrases {
  Phrase heading;             // Says enough by itself, since some formats have no room for notes.
  std::vector<Phrase> notes;  // Only the first few, unless the report is verbose.
};

// Fails only if cancelled.
absl::StatusOr<BlobPhrases> DescribeBlob(const BlobChange& change, const ReportOptions& options);

// "310 voxels added, 12 dug out", or "terrain cleared, 8,118 voxels dug out".
Phrase TerrainPhrase(const TerrainChange& change);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_REPORT_ENTRIES_BLOB_PHRASES_H_
