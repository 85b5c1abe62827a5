#include "codec/model/builder.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/hash/hash.h"

namespace gd::inline codec {
namespace {

// Readers often pass the same pointer again, which saves comparing the bytes.
bool SameName(std::string_view a, std::string_view b) {
  return a.size() == b.size() && (a.data() == b.data() || a == b);
}

}  // namespace

uint32_t DocumentBuilder::TableFor(std::string_view class_name,
                                   std::span<const NamedValue> properties) {
  const auto fits = [&](const GrowingTable& table) {
    return table.class_name == class_name &&
           std::ranges::equal(table.columns, properties, [](const auto& column, const auto& given) {
             return column.type == given.value.type() && SameName(column.name, given.name);
           });
  };
  // Studio saves every instance of a class with the same properties.
  const auto [last, is_new_class] = last_table_of_class_.try_emplace(class_name);
  if (!is_new_class && fits(tables_[last->second])) return last->second;

  size_t shape = absl::HashOf(class_name);
  for (const auto& [name, value] : properties) shape = absl::HashOf(shape, name, value.type());
  std::vector<uint32_t>& candidates = tables_by_shape_[shape];
  for (const uint32_t candidate : candidates) {
    if (fits(tables_[candidate])) return last->second = candidate;
  }
  candidates.push_back(static_cast<uint32_t>(tables_.size()));
  GrowingTable& table = tables_.emplace_back(GrowingTable{.class_name = class_name});
  table.columns.reserve(properties.size());
  for (const auto& [name, value] : properties) {
    table.columns.push_back({name, value.type(), static_cast<uint32_t>(CellSize(value.type()))});
  }
  return last->second = candidates.back();
}

InstanceId DocumentBuilder::Add(InstanceId parent, std::string_view class_name,
                                std::span<const NamedValue> properties) {
  const InstanceId id = instance_count();
  const uint32_t table_index = TableFor(class_name, properties);
  GrowingTable& table = tables_[table_index];
  const auto row = static_cast<uint32_t>(table.instances.size());
  parents_.push_back(parent);
  document_.locations.push_back({table_index, row});
  table.instances.push_back(id);
  for (size_t i = 0; i < properties.size(); ++i) {
    GrowingColumn& column = table.columns[i];
    const Value value = properties[i].value;
    if (row > 0 && column.uniform) {
      if (Identical(value, Value(column.type, column.cells.data()))) continue;
      column.uniform = false;
      column.cells.resize(size_t{row} * column.cell_size);
      for (size_t at = column.cell_size; at < column.cells.size(); at += column.cell_size) {
        std::copy_n(column.cells.data(), column.cell_size, column.cells.data() + at);
      }
    }
    const auto* cell = static_cast<const std::byte*>(value.cell());
    column.cells.insert(column.cells.end(), cell, cell + column.cell_size);
  }
  return id;
}

Table DocumentBuilder::FinishTable(GrowingTable table) {
  const std::span<InstanceId> instances = arena().Allocate<InstanceId>(table.instances.size());
  std::ranges::copy(table.instances, instances.begin());
  Table result{table.class_name, instances};
  result.columns.reserve(table.columns.size());
  if (!std::ranges::is_sorted(table.columns, {}, &GrowingColumn::name)) {
    std::ranges::stable_sort(table.columns, {}, &GrowingColumn::name);
  }
  for (const GrowingColumn& column : table.columns) {
    if (!result.columns.empty() && result.columns.back().name == column.name) {
      result.columns.pop_back();
    }
    std::byte* const cells = arena().AllocateBytes(column.cells.size());
    std::memcpy(cells, column.cells.data(), column.cells.size());
    result.columns.push_back(
        {column.name, cells, column.uniform ? 0 : column.cell_size, column.type});
  }
  return result;
}

Document DocumentBuilder::Finish() && {
  document_.tree = Tree(std::move(parents_));
  document_.tables.reserve(tables_.size());
  for (GrowingTable& table : tables_) document_.tables.push_back(FinishTable(std::move(table)));
  return std::move(document_);
}

}  // namespace gd::inline codec
