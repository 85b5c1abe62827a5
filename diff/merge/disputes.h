#ifndef GOLDENDIFF_DIFF_MERGE_DISPUTES_H_
#define GOLDENDIFF_DIFF_MERGE_DISPUTES_H_

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/hash_table.h"
#include "codec/model/document.h"
#include "codec/model/editor.h"
#include "diff/merge/merge.h"

// When two branches have merged each other, git first merges their two common ancestors, and uses
// the result as the base. If one ancestor painted a door red and the other blue, that base has no
// colour that both agree on. We call this a dispute. The next merge must then treat the colour as
// changed by both sides, so that it conflicts unless they agree.
//
// A dispute is saved as an attribute that views hide, so it does not disturb matching.
namespace gd::inline diff {

// A dispute of the kind kNamesake covers everything about the instance and its descendants.
void RecordDispute(DocumentEditor& editor, InstanceId id, ConflictKind kind,
                   std::string_view property);

class Disputes {
 public:
  explicit Disputes(const Document& base);

  bool CoverAnythingOf(InstanceId id) const { return CoverAllOf(id) || names_.contains(id); }
  bool CoverAllOf(InstanceId id) const { return id < whole_.size() && whole_[id]; }
  bool Cover(InstanceId id, ConflictKind kind, std::string_view property = {}) const;

 private:
  HashMap<InstanceId, std::set<std::string, std::less<>>> names_;  // Of the attributes.
  std::vector<bool> whole_;
};

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_MERGE_DISPUTES_H_
