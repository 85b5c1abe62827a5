#ifndef GOLDENDIFF_GOLDEN_VIEW_LOCATOR_H_
#define GOLDENDIFF_GOLDEN_VIEW_LOCATOR_H_

#include <cstdint>
#include <string>
#include <vector>

#include "codec/model/value.h"
#include "golden/view/view.h"

namespace gd::inline golden {

// Says where instances are in one view. It indexes only the places that it is asked about.
class Locator {
 public:
  explicit Locator(const View& view) : view_(view) {}

  const View& view() const { return view_; }

  // Among the shown instances with one path, in the order of their blocks in a golden.
  struct Rank {
    uint32_t number = 1, count = 1;
  };
  Rank RankOf(InstanceId id);

  // From 1, among the shown children of its parent.
  uint32_t SiblingNumber(InstanceId id);

  std::string Path(InstanceId id) const;

  // The path, then " #2" if that alone is ambiguous, as a golden spells a reference's target.
  void AppendTarget(std::string& text, InstanceId id);

 private:
  struct Namesakes {
    std::vector<InstanceId> ids;
    bool children_indexed = false;
  };
  struct Place {
    uint32_t namesakes = 0, number = 0, sibling_number = 0;  // No number means not indexed.
  };

  const Place* Find(InstanceId id);  // Null if the instance is not shown.
  void IndexChildren(uint32_t parents);

  const View& view_;
  std::vector<Namesakes> namesakes_{{{kNoInstance}}};
  std::vector<Place> places_;  // By InstanceId, from the first question on.
};

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_VIEW_LOCATOR_H_
