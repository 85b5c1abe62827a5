#ifndef GOLDENDIFF_DIFF_REPORT_HTML_PROPERTY_READER_H_
#define GOLDENDIFF_DIFF_REPORT_HTML_PROPERTY_READER_H_

#include <string_view>
#include <utility>
#include <vector>

#include "base/arena.h"
#include "base/hash_table.h"
#include "codec/model/value.h"
#include "diff/causes/change_facts.h"
#include "golden/view/view.h"

namespace gd::inline diff {

// Reads the properties of one instance at a time by name, with the defaults that a view leaves out.
// Values live as long as the reader and the view.
class PropertyReader {
 public:
  void Load(const View& view, InstanceId id);

  const std::vector<Property>& non_defaults() const { return properties_; }
  Value Find(std::string_view name);  // Absent if the class has no default either.

  template <typename Cell>
  Cell Get(std::string_view name, Type type, Cell fallback = {}) {
    const Value value = Find(name);
    return Holds(value, type) ? value.as<Cell>() : fallback;
  }

 private:
  Arena arena_;
  std::string_view class_name_;
  std::vector<Property> properties_;
  HashMap<std::pair<std::string_view, std::string_view>, Value> defaults_;  // By class and name.
};

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_REPORT_HTML_PROPERTY_READER_H_
