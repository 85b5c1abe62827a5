#include "diff/merge/disputes.h"

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

#include "base/text.h"
#include "codec/model/attributes.h"
#include "diff/merge/conflict_report.h"
#include "diff/merge/result_values.h"

namespace gd::inline diff {
namespace {

constexpr std::string_view kDisputePrefix = "RBX_GoldendiffDispute_";

std::string DisputeName(ConflictKind kind, std::string_view property) {
  return Concat(kDisputePrefix, ConflictKindName(kind), "_", property);
}

}  // namespace

void RecordDispute(DocumentEditor& editor, InstanceId id, ConflictKind kind,
                   std::string_view property) {
  SetAttribute(editor, id, DisputeName(kind, property), Store(editor.arena(), Type::kBool, true));
}

Disputes::Disputes(const Document& base) {
  Arena arena;
  Attributes attributes;
  for (const Table& table : base.tables) {
    const Column* column = table.Find(kAttributesProperty);
    for (uint32_t row = 0; column != nullptr && row < table.instances.size(); ++row) {
      const std::string_view blob = TextOf((*column)[row]);
      if (blob.find(kDisputePrefix) == std::string_view::npos) continue;
      DecodeAttributes(blob, arena, attributes);
      for (const NamedValue& entry : attributes.entries) {
        if (entry.name.starts_with(kDisputePrefix))
          names_[table.instances[row]].emplace(entry.name);
      }
    }
  }
  if (names_.empty()) return;
  whole_.resize(base.instance_count());
  for (InstanceId id = 0; id < base.instance_count(); ++id) {
    whole_[id] = CoverAllOf(base.tree.parent(id)) || Cover(id, ConflictKind::kNamesake);
  }
}

bool Disputes::Cover(InstanceId id, ConflictKind kind, std::string_view property) const {
  const auto names = names_.find(id);
  return CoverAllOf(id) ||
         (names != names_.end() && names->second.contains(DisputeName(kind, property)));
}

}  // namespace gd::inline diff
