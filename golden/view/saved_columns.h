#ifndef GOLDENDIFF_GOLDEN_VIEW_SAVED_COLUMNS_H_
#define GOLDENDIFF_GOLDEN_VIEW_SAVED_COLUMNS_H_

#include <cstddef>
#include <string_view>
#include <utility>
#include <vector>

#include "base/hash_table.h"
#include "codec/model/document.h"

namespace gd::inline golden {

// Which columns of a document hold each property of a class. A class is indexed when it is first
// asked for, so that a question about each of its properties does not read all of its columns.
class SavedColumns {
 public:
  struct Class {
    std::vector<const Table*> tables;
    size_t instance_count = 0;
    // Whether every table has over half of the properties that Studio saves.
    bool is_full = false;
    // By API name: each table that has the property, with the first column that gives it.
    HashMap<std::string_view, std::vector<std::pair<const Table*, const Column*>>> columns;
    bool is_indexed = false;
  };

  explicit SavedColumns(const Document& document);

  // `class_name` must outlive this object. The result is valid until the next call.
  const Class& Of(std::string_view class_name);

 private:
  const Document* document_;
  HashMap<std::string_view, Class> classes_;
};

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_VIEW_SAVED_COLUMNS_H_
