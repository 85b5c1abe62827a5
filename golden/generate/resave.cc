#include "golden/generate/resave.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "codec/model/attributes.h"

namespace gd::inline golden {
namespace {

constexpr std::string_view kIdProperties[] = {"UniqueId", "HistoryId", "ScriptGuid",
                                              "OriginalScriptGuid"};
constexpr float kDriftInStuds = 3e-5f;

// The copy shares its cells with the source, and has no XML referents.
std::shared_ptr<Document> ShallowCopy(const std::shared_ptr<const Document>& source) {
  auto copy = std::make_shared<Document>(Document{.encoding = source->encoding,
                                                  .tree = source->tree,
                                                  .tables = source->tables,
                                                  .locations = source->locations,
                                                  .service_marks = source->service_marks,
                                                  .metadata = source->metadata,
                                                  .unknown_chunks = source->unknown_chunks});
  copy->arena.KeepAlive(source);
  return copy;
}

// Gives the column new cells, one from `cell_at` for each row.
template <typename Cell, typename CellAt>
void Refill(Column& column, const Table& table, Arena& arena, CellAt cell_at) {
  const std::span<Cell> cells = arena.Allocate<Cell>(table.instances.size());
  for (uint32_t row = 0; row < cells.size(); ++row) std::construct_at(&cells[row], cell_at(row));
  column.cells = std::as_bytes(cells).data();
  column.stride = sizeof(Cell);
}

std::string_view WithoutRojoIds(std::string_view blob, Arena& arena) {
  if (blob.find("Rojo_") == std::string_view::npos) return blob;
  Attributes attributes;
  DecodeAttributes(blob, arena, attributes);
  std::erase_if(attributes.entries, [](const NamedValue& entry) {
    return entry.name == "Rojo_Id" || entry.name.starts_with("Rojo_Target_");
  });
  return EncodeAttributes(attributes, arena);
}

std::shared_ptr<Document> CopyWithoutIds(const std::shared_ptr<const Document>& document) {
  const std::shared_ptr<Document> copy = ShallowCopy(document);
  for (Table& table : copy->tables) {
    std::erase_if(table.columns,
                  [](const Column& c) { return std::ranges::count(kIdProperties, c.name) > 0; });
    for (Column& column : table.columns) {
      if (column.name != kAttributesProperty || !IsString(column.type)) continue;
      if (column.uniform() && column[0].bytes().empty()) continue;
      Refill<std::string_view>(column, table, copy->arena, [&](uint32_t row) {
        return WithoutRojoIds(column[row].bytes(), copy->arena);
      });
    }
  }
  return copy;
}

float AFewStepsFrom(float x, Random& random) {
  const int steps = random.Between(-2, 2);
  return std::isnormal(x) ? std::bit_cast<float>(std::bit_cast<int32_t>(x) + steps) : x;
}

Vector3 Drifted(const Vector3& v, Random& random) {
  return {AFewStepsFrom(v.x, random), AFewStepsFrom(v.y, random), AFewStepsFrom(v.z, random)};
}

CFrame Drifted(CFrame frame, Random& random) {
  if (random.Percent(50)) {
    (random.Percent(50) ? frame.position.x : frame.position.y) += kDriftInStuds;
    return frame;
  }
  frame.position = Drifted(frame.position, random);
  for (float& entry : frame.rotation) entry = AFewStepsFrom(entry, random);
  return frame;
}

Color3uint8 Drifted(Color3uint8 color, Random& random) {
  uint8_t& channel = random.Percent(50) ? color.r : color.b;
  channel = static_cast<uint8_t>(channel == 0 ? 1 : channel - 1);
  return color;
}

template <typename Cell>
void DriftColumn(Column& column, const Table& table, unsigned percent, Random& random,
                 Arena& arena) {
  Refill<Cell>(column, table, arena, [&](uint32_t row) {
    const Cell& cell = column[row].as<Cell>();
    return random.Percent(percent) ? Drifted(cell, random) : cell;
  });
}

}  // namespace

UniqueId NewUniqueId(Random& random) { return {random.Bits() >> 1, 1, 1}; }

std::shared_ptr<const Document> WithoutIds(const std::shared_ptr<const Document>& document) {
  return CopyWithoutIds(document);
}

std::shared_ptr<const Document> WithNewIds(const std::shared_ptr<const Document>& document,
                                           Random& random) {
  const std::shared_ptr<Document> copy = CopyWithoutIds(document);
  for (Table& table : copy->tables) {
    Column ids{.name = "UniqueId", .type = Type::kUniqueId};
    Refill<UniqueId>(ids, table, copy->arena, [&](uint32_t) { return NewUniqueId(random); });
    table.columns.insert(std::ranges::lower_bound(table.columns, ids.name, {}, &Column::name), ids);
  }
  return copy;
}

std::shared_ptr<const Document> WithDrift(const std::shared_ptr<const Document>& document,
                                          Random& random) {
  const std::shared_ptr<Document> copy = ShallowCopy(document);
  const unsigned percent = random.Percent(50) ? 100 : 20;
  for (Table& table : copy->tables) {
    if (table.class_name == "Terrain") continue;
    for (Column& column : table.columns) {
      if (column.type == Type::kCFrame && column.name == "CFrame") {
        DriftColumn<CFrame>(column, table, percent, random, copy->arena);
      } else if (column.type == Type::kVector3 && column.name == "size") {
        DriftColumn<Vector3>(column, table, percent, random, copy->arena);
      } else if (column.type == Type::kColor3uint8) {
        DriftColumn<Color3uint8>(column, table, percent / 4, random, copy->arena);
      }
    }
  }
  return copy;
}

}  // namespace gd::inline golden
