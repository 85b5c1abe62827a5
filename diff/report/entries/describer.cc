#include "diff/report/entries/describer.h"

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/status.h"
#include "codec/model/value.h"
#include "diff/causes/cause.h"
#include "diff/causes/cause_search.h"
#include "diff/report/entries/entry.h"
#include "diff/report/entries/subjects.h"
#include "diff/report/entries/wording.h"
#include "diff/script/diff.h"

namespace gd::inline diff {

std::vector<InstanceId> Describer::Ids(ChangeIndexes changes, InstanceId Change::* side) const {
  std::vector<InstanceId> ids;
  for (const uint32_t index : changes) {
    const InstanceId id = diff.changes[index].*side;
    if (id != kNoInstance && (ids.empty() || ids.back() != id)) ids.push_back(id);
  }
  return ids;
}

std::vector<uint32_t> Describer::WithOperation(ChangeIndexes changes, Operation operation) const {
  std::vector<uint32_t> chosen;
  for (const uint32_t index : changes) {
    if (diff.changes[index].operation == operation) chosen.push_back(index);
  }
  return chosen;
}

Phrase Describer::Subject(ChangeIndexes changes) {
  const std::vector<InstanceId> ids = Ids(changes, &Change::new_id);
  if (ids.empty()) return Phrase(std::string(kFileSubject));
  return SubjectPhrase(new_side, ids, ids.size() < kManyInstances);
}

std::string Describer::PropertyList(ChangeIndexes changes) const {
  Tally<std::string_view> properties;
  for (const uint32_t index : changes) properties.Add(diff.changes[index].property, index);
  return ShortList(properties.size(), [&](size_t i) {
    return PropertyText(diff.changes[properties.bins()[i].first].property);
  });
}

EntryOr DescribeCause(Describer& describer, const Cause& cause) {
  GD_ASSIGN_OR_RETURN(
      ReportEntry entry,
      std::visit([&](const auto& facts) { return Describe(describer, cause.changes, facts); },
                 cause.facts));
  entry.changes = cause.changes;
  return entry;
}

}  // namespace gd::inline diff
