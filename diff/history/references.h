// References that extracting and restoring cut or join. They go by the names that a View gives
// them, whichever name the file saves them under.
//
//   JoinReferences(editor, weld, {{{"Part1", door}}}, old_weld_table);
#ifndef GOLDENDIFF_DIFF_HISTORY_REFERENCES_H_
#define GOLDENDIFF_DIFF_HISTORY_REFERENCES_H_

#include <map>
#include <string>
#include <string_view>

#include "codec/model/document.h"
#include "codec/model/editor.h"
#include "codec/model/value.h"
#include "golden/view/view.h"

namespace gd::inline diff {

// "Door.Weld: Part1 is cleared. It pointed to Wall, which ", and the reason.
std::string ClearedReferenceWarning(const Document& document, const Reference& reference,
                                    std::string_view reason);

using TargetsByName = std::map<std::string_view, InstanceId>;  // A property, or "@Attribute".

// Points an instance's references at these targets, but replaces no other kind of value, such as a
// Content's URI. A property that the instance lacks is spelled as in `earlier`, a table that has
// it.
void JoinReferences(DocumentEditor& editor, InstanceId id, TargetsByName targets,
                    const Table& earlier);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_HISTORY_REFERENCES_H_
