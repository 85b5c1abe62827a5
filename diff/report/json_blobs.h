#ifndef GOLDENDIFF_DIFF_REPORT_JSON_BLOBS_H_
#define GOLDENDIFF_DIFF_REPORT_JSON_BLOBS_H_

#include "base/json_writer.h"
#include "diff/blob/blob_diff.h"
#include "diff/blob/terrain_diff.h"

// The members of a change's `blob` in a JSON report. docs/reference/blobs.md lists them.
//
//   "kind": "fields", "fields": [{"name": "group Ghosts", "old": null, "new": ""}]
namespace gd::inline diff {

void WriteBlobMembers(JsonWriter& json, const TerrainChange& change);
void WriteBlobMembers(JsonWriter& json, const FieldChanges& fields);
void WriteBlobMembers(JsonWriter& json, const MeshChange& change);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_REPORT_JSON_BLOBS_H_
