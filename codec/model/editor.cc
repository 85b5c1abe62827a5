#include "codec/model/editor.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <iterator>
#include <limits>
#include <memory>
#include <numeric>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "base/status.h"
#include "codec/model/attributes.h"

namespace gd::inline codec {
namespace {

void SetIn(std::vector<NamedValue>& properties, NamedValue property) {
  const auto at = std::ranges::lower_bound(properties, property.name, {}, &NamedValue::name);
  if (at != properties.end() && at->name == property.name) {
    *at = property;
  } else {
    properties.insert(at, property);
  }
}

// A selection of another column's rows. It copies cells only when one of them is changed.
class ColumnCopy {
 public:
  ColumnCopy(const Column& source, std::span<const uint32_t> rows, bool has_every_row, Arena& arena)
      : column_(source), row_count_(rows.size()), arena_(&arena) {
    if (!source.uniform() && !has_every_row) Own([&](size_t i) { return rows[i]; });
  }

  const Column& column() const { return column_; }

  void Set(size_t row, Value value) {
    if (cells_ == nullptr) Own([](size_t i) { return static_cast<uint32_t>(i); });
    std::memcpy(cells_ + row * column_.stride, value.cell(), column_.stride);
  }

  void Map(absl::FunctionRef<InstanceId(InstanceId)> map) {
    if (column_.uniform()) {
      const Value mapped = MapReferences(column_.name, column_[0], map, *arena_);
      column_.cells = static_cast<const std::byte*>(mapped.cell());
      return;
    }
    for (uint32_t row = 0; row < row_count_; ++row) {
      const Value mapped = MapReferences(column_.name, column_[row], map, *arena_);
      if (mapped.cell() != column_[row].cell()) Set(row, mapped);
    }
  }

 private:
  template <typename RowAt>
  void Own(RowAt row_at) {
    const size_t size = CellSize(column_.type);
    cells_ = arena_->AllocateBytes(row_count_ * size);
    for (size_t i = 0; i < row_count_; ++i) {
      std::memcpy(cells_ + i * size, column_[row_at(i)].cell(), size);
    }
    column_.cells = cells_;
    column_.stride = static_cast<uint32_t>(size);
  }

  Column column_;
  size_t row_count_;
  Arena* arena_;
  std::byte* cells_ = nullptr;
};

template <typename T>
void Reindex(std::vector<T>& by_id, std::span<const InstanceId> final_ids, uint32_t final_count) {
  if (by_id.empty()) return;
  std::vector<T> result(final_count);
  for (size_t id = 0; id < std::min(by_id.size(), final_ids.size()); ++id) {
    if (final_ids[id] != kNoInstance) result[final_ids[id]] = by_id[id];
  }
  by_id = std::move(result);
}

}  // namespace

bool CanHoldReferences(std::string_view property, Type type) {
  return type == Type::kRef || type == Type::kContent ||
         (IsString(type) && property == kAttributesProperty);
}

Value MapReferences(std::string_view property, Value value,
                    absl::FunctionRef<InstanceId(InstanceId)> map, Arena& arena) {
  if (!value || !CanHoldReferences(property, value.type())) return value;
  const auto map_any = [&](InstanceId id) { return id == kNoInstance ? id : map(id); };
  if (value.type() == Type::kRef) {
    const InstanceId target = map_any(value.as<InstanceId>());
    return target == value.as<InstanceId>() ? value : Store(arena, Type::kRef, target);
  }
  if (value.type() == Type::kContent) {
    Content content = value.as<Content>();
    content.object = map_any(content.object);
    return content.object == value.as<Content>().object ? value
                                                        : Store(arena, Type::kContent, content);
  }
  const std::string_view blob = MapAttributeReferences(value.bytes(), map_any, arena);
  return blob.data() == value.bytes().data() ? value : Store(arena, value.type(), blob);
}

DocumentEditor::DocumentEditor(std::shared_ptr<const Document> source)
    : source_(std::move(source)),
      result_{.encoding = source_->encoding,
              .service_marks = source_->service_marks,
              .xml_referents = source_->xml_referents,
              .metadata = source_->metadata,
              .unknown_chunks = source_->unknown_chunks,
              .comments = source_->comments},
      parents_(source_->instance_count()),
      ranks_(parents_.size()),
      removed_(parents_.size()),
      next_rank_(source_->instance_count()) {
  arena().KeepAlive(source_);
  std::iota(ranks_.begin(), ranks_.end(), 0.0);
  for (InstanceId id = 0; id < instance_count(); ++id) parents_[id] = source_->tree.parent(id);
}

std::string_view DocumentEditor::class_name(InstanceId id) const {
  if (const auto edits = edits_.find(id); edits != edits_.end()) {
    if (const auto& name = edits->second.class_name) return *name;
  }
  return source_->class_name(id);
}

Value DocumentEditor::Find(InstanceId id, std::string_view property) const {
  if (const auto edits = edits_.find(id); edits != edits_.end()) {
    const std::vector<NamedValue>& properties = edits->second.properties;
    const auto at = std::ranges::lower_bound(properties, property, {}, &NamedValue::name);
    if (at != properties.end() && at->name == property) return at->value;
  }
  return id < source_->instance_count() ? source_->Find(id, property) : Value();
}

std::vector<NamedValue> DocumentEditor::Properties(InstanceId id) const {
  std::vector<NamedValue> properties;
  if (id < source_->instance_count()) {
    for (const Column& column : source_->table_of(id).columns) {
      properties.push_back({column.name, column[source_->locations[id].row]});
    }
  }
  if (const auto edits = edits_.find(id); edits != edits_.end()) {
    std::vector<NamedValue>
        all;  // Where both lists have a name, their union takes the entry of the first.
    std::ranges::set_union(edits->second.properties, properties, std::back_inserter(all), {},
                           &NamedValue::name, &NamedValue::name);
    properties = std::move(all);
    std::erase_if(properties, [](const NamedValue& property) { return !property.value; });
  }
  return properties;
}

InstanceId DocumentEditor::Add(InstanceId parent, std::string_view class_name) {
  const InstanceId id = instance_count();
  parents_.push_back(parent);
  ranks_.push_back(next_rank_++);
  removed_.push_back(false);
  SetClass(id, class_name);
  return id;
}

void DocumentEditor::Move(InstanceId id, InstanceId parent) {
  parents_[id] = parent;
  ranks_[id] = next_rank_++;
}

void DocumentEditor::SetClass(InstanceId id, std::string_view class_name) {
  edits_[id].class_name = arena().Copy(class_name);
}

void DocumentEditor::Set(InstanceId id, std::string_view property, Value value) {
  SetIn(edits_[id].properties, {arena().Copy(property), Copy(value)});
}

// Thousands of instances may share one large mesh.
Value DocumentEditor::Copy(Value value) {
  if (!value || (value.type() != Type::kSharedString && value.type() != Type::kNetAssetRef)) {
    return CopyDeep(arena(), value);
  }
  auto copy = shared_strings_.find(value.bytes());
  if (copy == shared_strings_.end())
    copy = shared_strings_.insert(arena().Copy(value.bytes())).first;
  return Store(arena(), value.type(), *copy);
}

bool DocumentEditor::KeepsItsTable(InstanceId id, const Edits& edits) const {
  return !edits.class_name && std::ranges::all_of(edits.properties, [&](const NamedValue& edit) {
    const Column* column = source_->table_of(id).Find(edit.name);
    return edit.value && column != nullptr && column->type == edit.value.type();
  });
}

absl::StatusOr<NumberedTree> DocumentEditor::Renumber() const {
  std::vector<uint32_t> order(instance_count());
  std::iota(order.begin(), order.end(), 0);
  const auto rank_of = [&](uint32_t id) { return ranks_[id]; };
  if (!std::ranges::is_sorted(order, {}, rank_of)) std::ranges::stable_sort(order, {}, rank_of);
  std::erase_if(order, [&](uint32_t id) { return removed_[id]; });
  GD_ASSIGN_OR_RETURN(NumberedTree numbered,
                      NumberInPreorder(parents_, order, std::numeric_limits<uint32_t>::max()));

  // An instance that no root reaches is below a removed one, or else in or below a cycle.
  std::vector<bool> gone = removed_;
  std::vector<InstanceId> chain;
  for (InstanceId id = 0; id < instance_count(); ++id) {
    if (numbered.ids[id] != kNoInstance) continue;
    chain.clear();
    for (InstanceId at = id; !gone[at]; at = parents_[at]) {
      chain.push_back(at);
      if (chain.size() > instance_count()) {
        return absl::InvalidArgumentError("the moves put an instance inside itself");
      }
    }
    for (const InstanceId at : chain) gone[at] = true;
  }
  return numbered;
}

void DocumentEditor::AddTable(const Table& table, std::span<const uint32_t> rows,
                              std::span<const InstanceId> instances,
                              std::span<const InstanceId> final_ids) {
  if (rows.empty()) return;
  std::vector<ColumnCopy> copies;
  copies.reserve(table.columns.size());
  for (const Column& column : table.columns) {
    copies.emplace_back(column, rows, rows.size() == table.instances.size(), arena());
  }
  const std::span<InstanceId> ids = arena().Allocate<InstanceId>(rows.size());
  for (uint32_t row = 0; row < rows.size(); ++row) {
    ids[row] = final_ids[instances[row]];
    result_.locations[ids[row]] = {static_cast<uint32_t>(result_.tables.size()), row};
    const auto edits = edits_.find(instances[row]);
    if (edits == edits_.end()) continue;
    for (const auto& [name, value] : edits->second.properties) {
      copies[table.Find(name) - table.columns.data()].Set(row, value);
    }
  }
  Table& result = result_.tables.emplace_back(Table{table.class_name, ids});
  result.columns.reserve(copies.size());
  for (ColumnCopy& copy : copies) {
    if (CanHoldReferences(copy.column().name, copy.column().type)) {
      copy.Map([&](InstanceId id) { return id < final_ids.size() ? final_ids[id] : kNoInstance; });
    }
    result.columns.push_back(copy.column());
  }
}

absl::StatusOr<Document> DocumentEditor::Finish(std::vector<InstanceId>* final_ids) && {
  GD_ASSIGN_OR_RETURN(NumberedTree numbered, Renumber());
  result_.tree = std::move(numbered.tree);
  result_.locations.resize(result_.instance_count());
  Reindex(result_.service_marks, numbered.ids, result_.instance_count());
  Reindex(result_.xml_referents, numbered.ids, result_.instance_count());

  // Instances whose class or set of properties changed get new tables.
  std::vector<InstanceId> reshaped;
  for (const auto& [id, edits] : edits_) {
    if (numbered.ids[id] != kNoInstance && !KeepsItsTable(id, edits)) reshaped.push_back(id);
  }
  std::ranges::sort(reshaped);
  DocumentBuilder builder;
  std::vector<bool> is_reshaped(instance_count());
  for (const InstanceId id : reshaped) {
    builder.Add(kNoInstance, class_name(id), Properties(id));
    is_reshaped[id] = true;
    edits_.erase(id);
  }
  Document new_tables = std::move(builder).Finish();

  std::vector<uint32_t> rows;
  std::vector<InstanceId> instances;
  const auto add_tables = [&](const Document& document, auto editor_id_if_wanted) {
    for (const Table& table : document.tables) {
      rows.clear();
      instances.clear();
      for (uint32_t row = 0; row < table.instances.size(); ++row) {
        const InstanceId id = editor_id_if_wanted(table.instances[row]);
        if (id == kNoInstance || numbered.ids[id] == kNoInstance) continue;
        rows.push_back(row);
        instances.push_back(id);
      }
      AddTable(table, rows, instances, numbered.ids);
    }
  };
  add_tables(*source_, [&](InstanceId id) { return is_reshaped[id] ? kNoInstance : id; });
  add_tables(new_tables, [&](InstanceId id) { return reshaped[id]; });
  arena().Absorb(std::move(new_tables.arena));
  if (final_ids != nullptr) *final_ids = std::move(numbered.ids);
  return std::move(result_);
}

}  // namespace gd::inline codec
