#ifndef GOLDENDIFF_DIFF_MERGE_CSG_ENTRIES_H_
#define GOLDENDIFF_DIFF_MERGE_CSG_ENTRIES_H_

#include <memory>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "base/execution.h"
#include "codec/model/document.h"
#include "diff/script/diff.h"

// Older places keep their unions' meshes in a dictionary service, where each is found by the hash
// of its bytes. Studio drops an entry with the last union that uses it. So if ours removes a union
// while theirs copies it, the copy needs an entry that ours no longer has.
namespace gd::inline diff {

// Nobody edits an entry, so this makes every difference between entries an addition or a removal.
absl::Status PairCsgEntriesByContent(Diff& diff, const Execution& execution);

// Brings back from the base the entries that the merged file needs and lacks.
absl::StatusOr<Document> WithNeededCsgEntries(Document merged,
                                              const std::shared_ptr<const Document>& base);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_MERGE_CSG_ENTRIES_H_
