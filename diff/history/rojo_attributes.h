// Rojo repeats each reference in string attributes, and may have renewed all of its ids since the
// earlier revision. A restored weld's `Rojo_Target_Part0` must name the id that its part has now.
#ifndef GOLDENDIFF_DIFF_HISTORY_ROJO_ATTRIBUTES_H_
#define GOLDENDIFF_DIFF_HISTORY_ROJO_ATTRIBUTES_H_

#include <span>
#include <vector>

#include "codec/model/editor.h"
#include "codec/model/value.h"
#include "diff/script/diff.h"

namespace gd::inline diff {

// The editor holds the diff's new file. Both lists are by old id: the editor's id for the instance,
// and whether it has been given its old attributes. One that was there keeps its present id.
void UpdateRojoAttributes(const Diff& diff, std::span<const InstanceId> result_ids,
                          const std::vector<bool>& copied, DocumentEditor& editor);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_HISTORY_ROJO_ATTRIBUTES_H_
