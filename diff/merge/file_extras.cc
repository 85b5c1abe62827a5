#include "diff/merge/file_extras.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "base/hash_table.h"
#include "codec/model/document.h"
#include "diff/match/side.h"
#include "golden/schema/schema.h"
#include "golden/text/spelling.h"

namespace gd::inline diff {
namespace {

// If both sides changed one entry, ours' value stays.
void MergeMetadata(MergeState& state) {
  using Metadata = decltype(Document::metadata);
  const Metadata &base = state.base().document().metadata,
                 &theirs = state.theirs.view().document().metadata;
  Metadata& result = state.editor.extras().metadata;
  if (result == base) {
    result = theirs;
    return;
  }
  using ByKey = std::map<std::string_view, std::optional<std::string_view>>;
  ByKey in_base(base.begin(), base.end()), in_ours(result.begin(), result.end()),
      in_theirs(theirs.begin(), theirs.end());
  const auto takes = [&](const auto& entry) {
    return in_ours[entry.first] == in_base[entry.first] &&
           in_theirs[entry.first] != in_base[entry.first];
  };
  std::erase_if(result, takes);
  std::ranges::copy_if(theirs, std::back_inserter(result), takes);
}

void MergeUnknownChunks(MergeState& state) {
  HashMap<std::string_view, Value> ours_values;
  for (const Change& change : state.ours.diff().changes) {
    if (change.is_about_file()) ours_values[change.property] = change.new_value;
  }
  const Document& theirs = state.theirs.view().document();
  HashSet<std::string_view> taken;  // The chunks' names.
  for (const Change& change : state.theirs.diff().changes) {
    if (!change.is_about_file() || !change.property.starts_with(kChunkPropertyPrefix)) continue;
    if (const auto ours = ours_values.find(change.property); ours != ours_values.end()) {
      if (Identical(ours->second, change.new_value)) continue;
      const auto spell = [&](Value value) { return ValueText(theirs, {change.property, value}); };
      LoggedConflict entry =
          state.log.At(ConflictKind::kProperty, Version::kOurs, kNoInstance, change.property);
      entry.conflict.base = spell(change.old_value);
      entry.conflict.ours = spell(ours->second);
      entry.conflict.theirs = spell(change.new_value);
      if (state.log.makes_base()) {
        // A chunk that neither side has makes the next merge see a change on both.
        state.editor.extras().unknown_chunks.push_back(
            {state.editor.arena().Copy(change.property.substr(kChunkPropertyPrefix.size())),
             "disputed"});
      }
      if (!state.log.TheirsWins(std::move(entry))) continue;
    }
    taken.insert(change.property.substr(kChunkPropertyPrefix.size()));
  }
  const auto is_taken = [&](const UnknownChunk& chunk) { return taken.contains(chunk.name); };
  std::vector<UnknownChunk>& result = state.editor.extras().unknown_chunks;
  std::erase_if(result, is_taken);
  std::ranges::copy_if(theirs.unknown_chunks, std::back_inserter(result), is_taken);
}

void TakeReferentsAndMarks(MergeState& state) {
  const Document &ours = state.ours.view().document(), &theirs = state.theirs.view().document();
  if (state.editor.instance_count() == ours.instance_count()) return;
  Document& result = state.editor.extras();
  const bool takes_referents = !ours.xml_referents.empty() && !theirs.xml_referents.empty();
  const bool takes_marks = !ours.service_marks.empty();
  const bool is_place = std::ranges::count(ours.service_marks, true) > 0;
  // XML has no marks. There, a class that the schema lacks is a service at the top of a place.
  const auto is_marked = [&](InstanceId id) -> bool {
    if (!theirs.service_marks.empty()) return theirs.service_marks[id];
    return is_place && theirs.tree.parent(id) == kNoInstance &&
           !ClassSchema(theirs.class_name(id)).known();
  };
  HashSet<std::string_view> referents;
  if (takes_referents) {
    referents.insert(ours.xml_referents.begin(), ours.xml_referents.end());
    result.xml_referents.resize(state.editor.instance_count());
  }
  if (takes_marks) result.service_marks.resize(state.editor.instance_count());
  for (InstanceId id = 0; id < theirs.instance_count(); ++id) {
    const InstanceId added = state.ResultOf(id);
    if (added == kNoInstance || added < ours.instance_count()) continue;
    if (takes_marks) result.service_marks[added] = is_marked(id);
    if (takes_referents && referents.insert(theirs.xml_referents[id]).second) {
      result.xml_referents[added] = theirs.xml_referents[id];
    }
  }
}

}  // namespace

void MergeFileExtras(MergeState& state) {
  MergeMetadata(state);
  MergeUnknownChunks(state);
  TakeReferentsAndMarks(state);
}

void RenewRepeatedUniqueIds(DocumentEditor& editor) {
  constexpr std::string_view kProperty = "UniqueId";
  HashSet<std::tuple<uint64_t, uint32_t, uint32_t>> used;
  const auto is_first_use = [&](const UniqueId& id) {
    return used.emplace(id.random, id.time, id.index).second;
  };
  std::vector<std::pair<InstanceId, UniqueId>> repeats;
  for (InstanceId id = 0; id < editor.instance_count(); ++id) {
    const Value value = editor.is_removed(id) ? Value() : editor.Find(id, kProperty);
    if (!value || value.type() != Type::kUniqueId) continue;
    if (Identical(value, ZeroValue(Type::kUniqueId))) continue;
    if (used.empty()) used.reserve(editor.instance_count());
    if (!is_first_use(value.as<UniqueId>())) repeats.emplace_back(id, value.as<UniqueId>());
  }
  for (auto& [id, unique_id] : repeats) {
    // Studio's random part is never negative.
    while (!is_first_use(unique_id)) unique_id.random = Mix(unique_id.random, id) >> 1;
    editor.Set(id, kProperty, Type::kUniqueId, unique_id);
  }
}

}  // namespace gd::inline diff
