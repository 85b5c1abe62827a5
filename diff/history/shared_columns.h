// A binary file gives all instances of a class the same properties, each with one type. So a
// property that Studio has since retired or retyped cannot return to one instance alone: the writer
// would add it to the others too, or refuse. For example, `MaterialVariant` was once a reference.
#ifndef GOLDENDIFF_DIFF_HISTORY_SHARED_COLUMNS_H_
#define GOLDENDIFF_DIFF_HISTORY_SHARED_COLUMNS_H_

#include <map>
#include <string_view>

#include "codec/model/document.h"
#include "codec/model/value.h"
#include "diff/history/selection.h"

namespace gd::inline diff {

class SharedColumns {
 public:
  // Only the instances that are not replaced count, and none do in an XML file.
  SharedColumns(const Document& present, const SubtreeSelection& replaced);

  // Whether an instance can have this value, or lack the property if the value is absent, with no
  // effect on the others and no guess by the writer.
  bool Allow(std::string_view class_name, std::string_view property, Value value) const;

 private:
  std::map<std::string_view, const Table*> tables_;  // By class.
};

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_HISTORY_SHARED_COLUMNS_H_
