#include "golden/view/similar_plan.h"

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <utility>

#include "base/hash_table.h"

namespace gd::inline golden {
namespace {

// A finished plan lacks the fields of a column that holds the default in every row. So it only
// fits if each column that had one value still has that value.
bool PlanFits(const Table& planned, const Table& table) {
  return std::ranges::equal(planned.columns, table.columns, [](const Column& a, const Column& b) {
    return a.type == b.type && a.name == b.name &&
           (!a.uniform() || (b.uniform() && Identical(a[0], b[0])));
  });
}

// Only `similar_table` views the other document.
TablePlan CopyOfPlan(TablePlan copy, const Table& planned, const Table& table, Arena& arena) {
  const auto move = [&](const Column*& column) {
    if (column != nullptr) column = &table.columns[column - planned.columns.data()];
  };
  for (const Column** column : {&copy.names, &copy.unique_ids, &copy.placements, &copy.sizes}) {
    move(*column);
  }
  for (Field& field : copy.fields) {
    move(field.source.column);
    move(field.other.column);
    field.name = arena.Copy(field.name);
    field.default_value = CopyDeep(arena, field.default_value);
  }
  copy.similar_table = copy.is_self_contained ? &planned : nullptr;
  return copy;
}

}  // namespace

void PlanTables(ViewPlan& plan, const ViewPlan* similar) {
  // A text file can have several tables of one class.
  const auto key_of = [](const Table& table) {
    return std::pair(table.class_name, table.columns.size());
  };
  const auto is_golden = [](const ViewPlan& each) {
    return each.document->encoding == Encoding::kGolden;
  };
  HashMap<std::pair<std::string_view, size_t>, size_t> indexes;
  if (similar != nullptr && is_golden(*similar) == is_golden(plan)) {
    indexes.reserve(similar->tables.size());
    for (size_t index = 0; index < similar->tables.size(); ++index) {
      indexes.try_emplace(key_of(similar->document->tables[index]), index);
    }
  }
  plan.tables.reserve(plan.document->tables.size());
  for (const Table& table : plan.document->tables) {
    const auto found = indexes.find(key_of(table));
    const Table* const planned =
        found != indexes.end() ? &similar->document->tables[found->second] : nullptr;
    plan.tables.push_back(
        planned != nullptr && PlanFits(*planned, table)
            ? CopyOfPlan(similar->tables[found->second], *planned, table, plan.arena)
            : PlanTable(table, plan, plan.arena));
  }
}

}  // namespace gd::inline golden
