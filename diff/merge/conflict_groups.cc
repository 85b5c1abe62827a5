#include "diff/merge/conflict_groups.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "base/hash_table.h"
#include "base/text.h"
#include "diff/merge/conflict_report.h"
#include "golden/path/path.h"
#include "golden/path/quoting.h"

namespace gd::inline diff {
namespace {

// Conflicts share a cause if both texts are equal.
struct SharedCause {
  std::string sentence, detail;
};

std::string InParentText(const Conflict& conflict) {
  const InstanceId parent = conflict.instance == kNoInstance
                                ? kNoInstance
                                : conflict.document->tree.parent(conflict.instance);
  return parent == kNoInstance ? "at the top" : Concat("in ", PathText(*conflict.document, parent));
}

// One of the causes that a conflict may share with others, or an empty one. The first that it does
// share counts.
SharedCause PossibleCause(const Conflict& conflict, size_t choice) {
  const std::string property = Printable(conflict.property);
  const auto one_instance = [&] {
    return SharedCause{Concat("both sides edited ", ConflictSubject(conflict))};
  };
  if (choice > 0 && conflict.kind != ConflictKind::kProperty) return {};
  switch (conflict.kind) {
    case ConflictKind::kProperty:
      if (choice == 1) return one_instance();
      if (choice == 2)
        return {Concat("both sides changed ", property, " ", InParentText(conflict))};
      return {Concat("both sides set ", property, " on the same instances"),
              Concat(conflict.ours, "\n", conflict.theirs)};
    case ConflictKind::kScript:
      return one_instance();
    case ConflictKind::kRemoval:
      return {Concat(conflict.ours == kRemovedText ? "ours" : "theirs", " removed instances ",
                     InParentText(conflict), " that the other side used")};
    case ConflictKind::kMove:
    case ConflictKind::kCycle:
      return {Concat("ours has them ", Printable(conflict.ours), ", and theirs ",
                     Printable(conflict.theirs))};
    case ConflictKind::kNamesake:
      return {Concat("both sides changed look-alikes ", InParentText(conflict))};
    case ConflictKind::kDuplicate:
      return {Concat("both sides made the same names ", InParentText(conflict))};
    case ConflictKind::kOrder:
      return {Concat("both sides reordered the children of ", ConflictSubject(conflict))};
  }
  return {};
}

}  // namespace

void GroupConflicts(std::vector<LoggedConflict>& entries) {
  constexpr size_t kMostPossibleCauses = 3;

  // Until the end, a group's number is the index of its first conflict.
  for (size_t choice = 0; choice < kMostPossibleCauses; ++choice) {
    HashMap<std::pair<std::string, std::string>, uint32_t> firsts;
    for (uint32_t i = 0; i < entries.size(); ++i) {
      if (!entries[i].conflict.cause.empty()) continue;
      const auto [sentence, detail] = PossibleCause(entries[i].conflict, choice);
      if (sentence.empty()) continue;
      const uint32_t first = firsts.try_emplace({sentence, detail}, i).first->second;
      entries[i].conflict.group = first;
      if (first != i) entries[first].conflict.cause = entries[i].conflict.cause = sentence;
    }
  }
  std::ranges::stable_sort(entries, {},
                           [](const LoggedConflict& entry) { return entry.conflict.group; });
  uint32_t count = 0, last_first = 0;
  for (LoggedConflict& entry : entries) {
    Conflict& conflict = entry.conflict;
    if (count == 0 || conflict.group != last_first) ++count;
    last_first = std::exchange(conflict.group, count);
    if (conflict.cause.empty()) conflict.cause = ConflictKindCause(conflict.kind);
  }
}

}  // namespace gd::inline diff
