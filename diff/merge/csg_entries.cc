#include "diff/merge/csg_entries.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/hash_table.h"
#include "base/status.h"
#include "codec/model/csg_dictionary.h"
#include "codec/model/editor.h"
#include "diff/merge/branch.h"
#include "diff/merge/file_extras.h"
#include "diff/merge/result_values.h"
#include "golden/load/load.h"

namespace gd::inline diff {
namespace {

std::vector<InstanceId> CsgEntriesOf(const Document& document) {
  std::vector<InstanceId> entries;
  for (const InstanceId service : document.tree.children(kNoInstance)) {
    if (!document.class_name(service).ends_with("CSGDictionaryService")) continue;
    for (const InstanceId id : document.tree.children(service)) {
      if (document.class_name(id) == "BinaryStringValue" &&
          document.tree.descendant_count(id) == 0) {
        entries.push_back(id);
      }
    }
  }
  return entries;
}

void AppendCsgKeys(const Document& document, std::vector<std::string>& keys) {
  for (const Table& table : document.tables) {
    for (const Column& column : table.columns) {
      if (!IsString(column.type)) continue;
      for (uint32_t row = 0; row < (column.uniform() ? 1 : table.instances.size()); ++row) {
        if (IsCsgKey(column[row])) keys.emplace_back(column[row].bytes());
      }
    }
  }
}

std::set<InstanceId> MissingCsgEntries(const Document& merged, const Document& base) {
  const CsgDictionary in_merged(merged), in_base(base);
  std::vector<std::string> keys;
  AppendCsgKeys(merged, keys);
  std::set<InstanceId> missing;
  while (!keys.empty()) {
    const InstanceId entry =
        in_merged.Find(keys.back()) == kNoInstance ? in_base.Find(keys.back()) : kNoInstance;
    keys.pop_back();
    if (entry == kNoInstance || !missing.insert(entry).second) continue;
    // An entry can hold the parts that a union was made of, and those can be unions too.
    const std::string_view bytes = TextOf(base.Find(entry, "Value"));
    if (!bytes.starts_with("<roblox")) continue;
    if (const auto parts = LoadDocumentFromBytes(bytes, nullptr, ""); parts.ok()) {
      AppendCsgKeys(**parts, keys);
    }
  }
  return missing;
}

}  // namespace

absl::Status PairCsgEntriesByContent(Diff& diff, const Execution& execution) {
  const Document &base = diff.old_view->document(), &side = diff.new_view->document();
  const std::vector<InstanceId> old_entries = CsgEntriesOf(base), new_entries = CsgEntriesOf(side);
  if (old_entries.empty() || diff.equal()) return absl::OkStatus();
  Matching& matching = diff.matching;
  const std::vector<InstanceId> before = matching.old_to_new;
  const auto key_of = [](const Document& document, InstanceId id) {
    return std::pair(document.class_name(document.tree.parent(id)),
                     TextOf(document.Find(id, "Value")));
  };
  std::multimap<std::pair<std::string_view, std::string_view>, InstanceId> unpaired;
  for (const InstanceId id : new_entries) {
    const InstanceId old_id = std::exchange(matching.new_to_old[id], kNoInstance);
    if (old_id != kNoInstance) matching.old_to_new[old_id] = kNoInstance;
    unpaired.emplace(key_of(side, id), id);
  }
  for (const InstanceId id : old_entries) {
    const InstanceId new_id = std::exchange(matching.old_to_new[id], kNoInstance);
    if (new_id != kNoInstance) matching.new_to_old[new_id] = kNoInstance;
    const auto [equal, last] = unpaired.equal_range(key_of(base, id));
    matching.reasons[id] = {equal != last ? Rule::kContent : Rule::kNone, Certainty::kCertain};
    if (equal == last) continue;
    matching.old_to_new[id] = equal->second;
    matching.new_to_old[equal->second] = id;
    unpaired.erase(equal);
  }
  std::erase_if(matching.doubts, [&](const Doubt& doubt) {
    return std::ranges::binary_search(old_entries, doubt.old_ids[0]);
  });
  return matching.old_to_new == before ? absl::OkStatus() : RewriteChanges(diff, execution);
}

absl::StatusOr<Document> WithNeededCsgEntries(Document merged,
                                              const std::shared_ptr<const Document>& base) {
  if (CsgEntriesOf(*base).empty()) return merged;
  const std::set<InstanceId> missing = MissingCsgEntries(merged, *base);
  if (missing.empty()) return merged;
  const auto document = std::make_shared<const Document>(std::move(merged));
  DocumentEditor editor(document);
  HashMap<std::string_view, InstanceId> services;
  for (const InstanceId id : document->tree.children(kNoInstance)) {
    services.emplace(document->class_name(id), id);
  }
  for (const InstanceId id : missing) {
    const std::string_view service = base->class_name(base->tree.parent(id));
    if (!services.contains(service)) {
      services[service] = AddNamed(editor, kNoInstance, service, service);
    }
    const InstanceId entry = editor.Add(services[service], base->class_name(id));
    for (const Column& column : base->table_of(id).columns) {
      const auto no_target = [](InstanceId) { return kNoInstance; };
      editor.Set(
          entry, column.name,
          MapReferences(column.name, column[base->locations[id].row], no_target, editor.arena()));
    }
  }
  RenewRepeatedUniqueIds(editor);
  return std::move(editor).Finish();
}

}  // namespace gd::inline diff
