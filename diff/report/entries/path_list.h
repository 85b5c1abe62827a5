#ifndef GOLDENDIFF_DIFF_REPORT_ENTRIES_PATH_LIST_H_
#define GOLDENDIFF_DIFF_REPORT_ENTRIES_PATH_LIST_H_

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/hash_table.h"
#include "diff/report/entries/entry.h"

// Lists paths, and spells once the parent of siblings, or a long start that four paths share:
//
//   Workspace.Tree.Leaf.{Fall, Grow}, ServerStorage.Car.{Drive, Body.Horn, Wheel.Spin, Seat.Enter}
namespace gd::inline diff {

// It is for up to some hundreds of paths, since it recurses wherever they part.
class PathList {
 public:
  // The names must outlive the list. The suffix follows the path in the text.
  void Add(std::span<const std::string_view> names, std::string suffix);
  Phrase Text() const;

 private:
  struct Node {
    std::string_view name;
    std::optional<std::string> suffix;  // Only where a path ends.
    size_t path_count = 0;              // Of those that go on below it.
    std::vector<size_t> children;
  };

  // `names` lead to the children from the last open brace.
  void AppendChildren(const Node& parent, const std::vector<std::string_view>& names,
                      bool is_in_braces, Phrase& phrase) const;

  std::vector<Node> nodes_ = std::vector<Node>(1);  // The first is above the roots.
  HashMap<std::pair<size_t, std::string_view>, size_t> by_parent_and_name_;
};

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_REPORT_ENTRIES_PATH_LIST_H_
