#include "codec/xml/links.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "base/hash_table.h"
#include "base/status.h"
#include "base/text.h"
#include "codec/model/attributes.h"
#include "codec/model/warnings.h"
#include "codec/xml/format.h"

namespace gd::inline codec {
namespace {

// Changing cells in place is safe: the Document is not shared yet, and no two columns share cells.
template <typename Cell>
std::span<Cell> CellsOf(const Table& table, const Column& column) {
  return {const_cast<Cell*>(reinterpret_cast<const Cell*>(column.cells)),
          column.uniform() ? 1 : table.instances.size()};
}

bool IsAttributeRef(const Column& column) {
  return column.type == Type::kRef && column.name.starts_with(kAttributeRefPrefix);
}

// A referent inside a blob belongs to the binary file that the blob was copied from.
void ClearReferentsInBlobs(const Table& table, const Column& blobs, Document& document) {
  for (std::string_view& blob : CellsOf<std::string_view>(table, blobs)) {
    const std::string_view cleared =
        MapAttributeReferences(blob, [](uint32_t) { return kNoInstance; }, document.arena);
    if (cleared.data() == blob.data()) continue;
    blob = cleared;
    AddWarning(Concat("an attribute of a ", Excerpt(table.class_name),
                      " holds a binary file's referent, and is read as having no target"),
               document);
  }
}

absl::Status FoldAttributeRefs(Table& table, ByteBudget& budget, Arena& arena) {
  const Column* const old_blobs = table.Find(kAttributesProperty);
  if (old_blobs != nullptr && !IsString(old_blobs->type)) return absl::OkStatus();
  std::vector<Column> refs;
  HashSet<std::string_view> names;
  for (Column column : table.columns) {
    if (!IsAttributeRef(column)) continue;
    column.name.remove_prefix(kAttributeRefPrefix.size());
    names.insert(column.name);
    refs.push_back(column);
  }
  if (refs.empty()) return absl::OkStatus();

  const std::span<std::string_view> blobs =
      arena.Allocate<std::string_view>(table.instances.size());
  Attributes attributes;
  for (uint32_t row = 0; row < blobs.size(); ++row) {
    const std::string_view blob =
        old_blobs != nullptr ? (*old_blobs)[row].bytes() : std::string_view();
    GD_RETURN_IF_ERROR(budget.Spend(blob.size()));
    Arena scratch;
    DecodeAttributes(blob, scratch, attributes);
    std::erase_if(attributes.entries,
                  [&](const NamedValue& entry) { return names.contains(entry.name); });
    for (const Column& ref : refs) attributes.entries.push_back({ref.name, ref[row]});
    blobs[row] = EncodeAttributes(attributes, arena);
  }
  const Column folded{kAttributesProperty, reinterpret_cast<const std::byte*>(blobs.data()),
                      sizeof(std::string_view), Type::kBinaryString};
  std::erase_if(table.columns, [](const Column& column) {
    return IsAttributeRef(column) || column.name == kAttributesProperty;
  });
  table.columns.insert(std::ranges::lower_bound(table.columns, folded.name, {}, &Column::name),
                       folded);
  return absl::OkStatus();
}

}  // namespace

InstanceId XmlLinks::UseReferent(std::string_view referent, const char* position) {
  if (referent.empty() || referent == "null" || referent == "nil") return kNoInstance;
  const auto [entry, is_new] =
      stand_ins_.try_emplace(referent, static_cast<InstanceId>(first_uses_.size()));
  if (is_new) first_uses_.push_back({referent, position});
  return entry->second;
}

bool XmlLinks::UseSharedString(std::string_view key) {
  if (lost_keys_.contains(key)) return false;
  if (!key.empty()) shared_strings_.try_emplace(key);
  return true;
}

void XmlLinks::DefineSharedString(std::string_view key, std::string_view bytes) {
  shared_strings_[key] = {.bytes = bytes, .defined = true};
}

std::vector<InstanceId> XmlLinks::FindTargets(XmlCursor& cursor, const Document& document) const {
  std::vector<InstanceId> targets(first_uses_.size(), kNoInstance);
  if (targets.empty()) return targets;
  for (InstanceId id = 0; id < document.instance_count(); ++id) {
    const auto found = stand_ins_.find(document.xml_referents[id]);
    if (found == stand_ins_.end()) continue;
    if (targets[found->second] != kNoInstance) {
      cursor.Warn(first_uses_[found->second].position,
                  Concat("several instances have the referent ", Excerpt(found->first),
                         "; it means the last"));
    }
    targets[found->second] = id;
  }
  for (size_t i = 0; i < targets.size(); ++i) {
    if (targets[i] != kNoInstance) continue;
    cursor.Warn(first_uses_[i].position,
                Concat("no instance has the referent ", Excerpt(first_uses_[i].referent),
                       "; it is read as nil"));
  }
  return targets;
}

XmlLinks::Keys XmlLinks::UndefinedKeys() const {
  Keys keys;
  for (const auto& [key, shared] : shared_strings_) {
    if (!shared.defined) keys.insert(key);
  }
  return keys;
}

absl::Status XmlLinks::Resolve(XmlCursor& cursor, ByteBudget& budget, Document& document) const {
  const std::vector<InstanceId> targets = FindTargets(cursor, document);
  const auto resolve = [&](InstanceId& id) {
    if (id != kNoInstance) id = targets[id];
  };
  for (Table& table : document.tables) {
    bool has_attribute_refs = false;
    for (const Column& column : table.columns) {
      if (column.type == Type::kRef) {
        std::ranges::for_each(CellsOf<InstanceId>(table, column), resolve);
        has_attribute_refs |= IsAttributeRef(column);
      } else if (column.type == Type::kContent) {
        std::ranges::for_each(CellsOf<Content>(table, column), resolve, &Content::object);
      } else if (column.type == Type::kSharedString || column.type == Type::kNetAssetRef) {
        uint64_t total_size = 0;
        for (std::string_view& cell : CellsOf<std::string_view>(table, column)) {
          if (!cell.empty()) cell = shared_strings_.at(cell).bytes;
          total_size += cell.size() * (column.uniform() ? table.instances.size() : 1);
        }
        GD_RETURN_IF_ERROR(budget.SpendOnSharedStrings(column.name, total_size));
      }
      if (IsString(column.type) && column.name == kAttributesProperty)
        ClearReferentsInBlobs(table, column, document);
    }
    if (has_attribute_refs) GD_RETURN_IF_ERROR(FoldAttributeRefs(table, budget, document.arena));
  }
  return absl::OkStatus();
}

}  // namespace gd::inline codec
