#ifndef GOLDENDIFF_DIFF_MERGE_RESULT_VALUES_H_
#define GOLDENDIFF_DIFF_MERGE_RESULT_VALUES_H_

#include <string_view>

#include "codec/model/editor.h"
#include "codec/model/value.h"

// Reads and writes names and attributes in the file that a merge is making.
//
//   const InstanceId folder = AddNamed(editor, parent, "Folder", "Remotes");
//   SetAttribute(editor, folder, "Note", Store(editor.arena(), Type::kString, note));
namespace gd::inline diff {

inline constexpr std::string_view kNameProperty = "Name";

// Empty for a value that is absent, or is no string.
inline std::string_view TextOf(Value value) {
  return value && IsString(value.type()) ? value.bytes() : std::string_view();
}

// As in Studio, an instance without a name has that of its class.
std::string_view NameOf(const DocumentEditor& editor, InstanceId id);

InstanceId AddNamed(DocumentEditor& editor, InstanceId parent, std::string_view class_name,
                    std::string_view name);

// The name has no `@`. An absent value erases the attribute.
void SetAttribute(DocumentEditor& editor, InstanceId id, std::string_view name, Value value);

// Whether `id` is `root` or lies below it.
bool IsWithin(const DocumentEditor& editor, InstanceId id, InstanceId root);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_MERGE_RESULT_VALUES_H_
