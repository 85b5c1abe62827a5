#include "testing/invariants/check_document.h"

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <vector>

#include "base/status.h"
#include "base/text.h"
#include "codec/model/attributes.h"
#include "codec/read/decode_model.h"

namespace gd::inline harness {
namespace {

absl::Status Expect(bool holds, const char* promise) {
  return holds ? absl::OkStatus() : absl::InternalError(Concat("broken promise: ", promise));
}

void Touch(std::string_view bytes) {
  if (bytes.empty()) return;
  [[maybe_unused]] const volatile int ends = bytes.front() + bytes.back();
}

absl::Status CheckTree(const Tree& tree) {
  std::vector<InstanceId> open;
  for (InstanceId id = 0; id < tree.size(); ++id) {
    for (; !open.empty() && open.back() != tree.parent(id); open.pop_back()) {
      GD_RETURN_IF_ERROR(Expect(tree.end(open.back()) == id, "a subtree is a range of ids"));
    }
    GD_RETURN_IF_ERROR(
        Expect(!open.empty() || tree.parent(id) == kNoInstance, "ids are in pre-order"));
    open.push_back(id);
  }
  return absl::OkStatus();
}

absl::Status CheckValue(std::string_view property, Value value, uint32_t instance_count,
                        Arena& arena) {
  bool targets_exist = true;
  const auto check_target = [&](InstanceId id) {
    targets_exist &= id == kNoInstance || id < instance_count;
    return id;
  };
  if (IsString(value.type())) {
    Touch(value.bytes());
    if (property == kAttributesProperty) MapAttributeReferences(value.bytes(), check_target, arena);
  } else if (value.type() == Type::kUnknownBinary) {
    Touch(value.as<UnknownBinary>().column);
  } else if (HasViews(value.type())) {
    CopyDeep(arena, value);
  }
  if (value.type() == Type::kRef) check_target(value.as<InstanceId>());
  if (value.type() == Type::kContent) check_target(value.as<Content>().object);
  GD_RETURN_IF_ERROR(
      Expect(value.type() != Type::kBool || value.as<uint8_t>() <= 1, "a bool is 0 or 1"));
  return Expect(targets_exist, "a reference is an InstanceId");
}

absl::Status CheckTable(const Document& document, uint32_t index) {
  const Table& table = document.tables[index];
  Touch(table.class_name);
  GD_RETURN_IF_ERROR(Expect(!table.instances.empty(), "a table has rows"));
  for (uint32_t row = 0; row < table.instances.size(); ++row) {
    const InstanceId id = table.instances[row];
    GD_RETURN_IF_ERROR(Expect(id < document.instance_count() &&
                                  document.locations[id].table == index &&
                                  document.locations[id].row == row,
                              "rows and locations agree"));
  }
  GD_RETURN_IF_ERROR(Expect(std::ranges::adjacent_find(table.columns, std::ranges::greater_equal(),
                                                       &Column::name) == table.columns.end(),
                            "columns are sorted by name, with no name twice"));
  Arena arena;
  for (const Column& column : table.columns) {
    GD_RETURN_IF_ERROR(Expect(
        column.cells != nullptr && (column.uniform() || column.stride == CellSize(column.type)),
        "a column has one cell, or one for each row"));
    for (uint32_t row = 0; row < (column.uniform() ? 1 : table.instances.size()); ++row) {
      const absl::Status status =
          CheckValue(column.name, column[row], document.instance_count(), arena);
      if (!status.ok()) return WithPrefix(status, column.name);
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status CheckDocument(const Document& document) {
  const size_t count = document.instance_count();
  GD_RETURN_IF_ERROR(CheckTree(document.tree));
  GD_RETURN_IF_ERROR(
      Expect(document.locations.size() == count &&
                 (document.service_marks.empty() || document.service_marks.size() == count) &&
                 (document.xml_referents.empty() || document.xml_referents.size() == count),
             "what goes by InstanceId covers every instance"));
  size_t row_count = 0;
  for (uint32_t table = 0; table < document.tables.size(); ++table) {
    GD_RETURN_IF_ERROR(WithPrefix(CheckTable(document, table), document.tables[table].class_name));
    row_count += document.tables[table].instances.size();
  }
  std::ranges::for_each(document.xml_referents, Touch);
  std::ranges::for_each(document.unknown_chunks, Touch, &UnknownChunk::bytes);
  return Expect(row_count == count, "every instance has a row");
}

bool SameInstances(const Document& a, const Document& b) {
  if (a.instance_count() != b.instance_count()) return false;
  for (InstanceId id = 0; id < a.instance_count(); ++id) {
    const auto same = [&](const Column& x, const Column& y) {
      return x.name == y.name && Identical(x[a.locations[id].row], y[b.locations[id].row]);
    };
    if (a.tree.parent(id) != b.tree.parent(id) || a.class_name(id) != b.class_name(id) ||
        !std::ranges::equal(a.table_of(id).columns, b.table_of(id).columns, same)) {
      return false;
    }
  }
  return true;
}

absl::Status CheckDamagedCopies(std::string_view file) {
  // Each copy has an allocation of its exact size, so that a sanitizer sees a read past its end.
  for (size_t size = 1; size < file.size(); ++size) {
    const std::vector<char> cut(file.begin(), file.begin() + size);
    if (DecodeModel({cut.data(), size}, nullptr).ok()) {
      return absl::InternalError(Concat("the first ", size, " bytes pass for a whole file"));
    }
  }
  std::vector<char> changed(file.begin(), file.end());
  for (size_t at = 0; at < file.size(); ++at) {
    for (const int byte :
         {file[at] ^ 1, file[at] ^ 0x80, file[at] + 2, 0, 0xFF, int{'<'}, int{'&'}}) {
      changed[at] = static_cast<char>(byte);
      const absl::StatusOr<Document> document =
          DecodeModel({changed.data(), changed.size()}, nullptr);
      if (document.ok())
        GD_RETURN_IF_ERROR(
            WithPrefix(CheckDocument(*document), Concat("byte ", at, " set to ", byte)));
    }
    changed[at] = file[at];
  }
  return absl::OkStatus();
}

}  // namespace gd::inline harness
