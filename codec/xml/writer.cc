#include "codec/xml/writer.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/escaping.h"
#include "base/format.h"
#include "base/hash_table.h"
#include "base/status.h"
#include "base/text.h"
#include "codec/model/attributes.h"
#include "codec/model/refusal.h"
#include "codec/xml/format.h"
#include "codec/xml/names.h"
#include "codec/xml/text_writer.h"
#include "codec/xml/value_writer.h"

namespace gd::inline codec {
namespace {

constexpr std::string_view kRootTag =
    R"(<roblox xmlns:xmime="http://www.w3.org/2005/05/xmlmime" )"
    R"(xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" )"
    R"(xsi:noNamespaceSchemaLocation="http://www.roblox.com/roblox.xsd" version="4">)";
constexpr uint32_t kInstancesPerTask = 256;
constexpr size_t kTasksPerWave = 32;
constexpr size_t kDeepestIndent = 64;  // Without a limit, deep nesting would be mostly tabs.
constexpr size_t kTypicalXmlPerInstance = 3200;

struct XmlColumn {
  Column column;  // With the type whose tag it gets.
  bool has_attribute_references = false;
};

template <typename Predicate>
bool AnyValue(const Table& table, const Column& column, Predicate predicate) {
  const size_t count = column.uniform() ? 1 : table.instances.size();
  for (uint32_t row = 0; row < count; ++row) {
    if (predicate(column[row])) return true;
  }
  return false;
}

bool HasAttributeReferences(Value blob) {
  bool found = false;
  const auto note = [&](uint32_t target) {
    found = true;
    return target;
  };
  Arena unused;
  MapAttributeReferences(blob.bytes(), note, unused);
  return found;
}

// A binary file has one type for text, blobs and URLs, and one for both kinds of shared string.
Type StringKind(const Table& table, const Column& column, const ClassCatalog& catalog) {
  const std::optional<Type> saved = catalog.SavedType(table.class_name, column.name);
  if (column.type == Type::kSharedString && saved == Type::kNetAssetRef) return *saved;
  if (column.type != Type::kString) return column.type;
  if (saved == Type::kContent) return Type::kContentId;
  if (saved && IsString(*saved)) return *saved <= Type::kContentId ? *saved : Type::kBinaryString;
  const bool is_blob = AnyValue(table, column, [](Value v) { return !IsXmlText(v.bytes()); });
  return is_blob ? Type::kBinaryString : Type::kString;
}

absl::Status CheckXmlHolds(const Table& table, const Column& column) {
  std::string problem;
  if (column.type == Type::kUnknownBinary) {
    problem = Formatted("the unknown type 0x%02X", column[0].as<UnknownBinary>().type_id);
  } else if (column.type != Type::kUnknownXml && XmlTagOf(column.type).empty()) {
    problem = Concat("the type ", TypeName(column.type));
  } else if (column.type == Type::kFont &&
             AnyValue(table, column, [](Value font) { return font.as<Font>().style > 1; })) {
    problem = "an unknown font style";
  } else {
    return absl::OkStatus();
  }
  return CannotHoldError(Encoding::kXml, Concat(PropertyLabel(table.class_name, column.name),
                                                ", which has ", problem));
}

absl::StatusOr<std::vector<XmlColumn>> PlanTable(const Table& table, const ClassCatalog& catalog,
                                                 SharedStrings& shared_strings, Arena& arena) {
  std::vector<XmlColumn> plan;
  for (const Column& saved : table.columns) {
    const Column column = catalog.Loadable(table, saved, arena);
    GD_RETURN_IF_ERROR(CheckXmlHolds(table, column));
    XmlColumn& planned = plan.emplace_back(XmlColumn{column});
    if (!IsString(column.type)) continue;
    planned.has_attribute_references =
        column.name == kAttributesProperty && AnyValue(table, column, HasAttributeReferences);
    const Type kind =
        planned.has_attribute_references ? Type::kBinaryString : StringKind(table, column, catalog);
    planned.column.type = kind;
    if (kind != Type::kSharedString && kind != Type::kNetAssetRef) continue;
    const size_t count = column.uniform() ? 1 : table.instances.size();
    for (uint32_t row = 0; row < count; ++row) shared_strings.Add(column[row].bytes());
  }
  return plan;
}

// Writes runs of instances. Use one for each thread.
class ItemWriter {
 public:
  ItemWriter(const Document& document, std::span<const std::vector<XmlColumn>> plans,
             const XmlNames& names)
      : document_(document), plans_(plans), names_(names) {}

  void Write(InstanceId first, InstanceId last, std::string& out) {
    const Tree& tree = document_.tree;
    size_t depth = 0;
    for (InstanceId at = tree.parent(first); at != kNoInstance; at = tree.parent(at)) ++depth;
    for (InstanceId id = first; id < last; ++id) {
      OpenItem(id, std::min(++depth, kDeepestIndent), out);
      for (InstanceId at = id; at != kNoInstance && tree.end(at) == id + 1; at = tree.parent(at)) {
        out.append(std::min(depth--, kDeepestIndent), '\t') += "</Item>\n";
      }
    }
  }

 private:
  // The text of some uniform columns, and then a column that varies, if one follows.
  struct Piece {
    std::string text;
    const XmlColumn* varying = nullptr;
  };

  void OpenItem(InstanceId id, size_t depth, std::string& out) {
    out.append(depth, '\t') += "<Item class=\"";
    AppendXmlAttribute(document_.class_name(id), out);
    out += "\" referent=\"";
    AppendXmlAttribute(names_.Referent(id), out);
    out += "\">\n";
    const auto [table, row] = document_.locations[id];
    for (const Piece& piece : PiecesOf(table, depth + 1)) {
      out += piece.text;
      if (piece.varying != nullptr) WriteProperty(*piece.varying, row, depth + 2, out);
    }
  }

  const std::vector<Piece>& PiecesOf(uint32_t table, size_t depth) {
    std::vector<Piece>& pieces = pieces_[{table, depth}];
    if (!pieces.empty()) return pieces;
    pieces.emplace_back().text.append(depth, '\t') += "<Properties>\n";
    for (const XmlColumn& planned : plans_[table]) {
      if (planned.column.uniform()) {
        WriteProperty(planned, 0, depth + 1, pieces.back().text);
      } else {
        pieces.back().varying = &planned;
        pieces.emplace_back();
      }
    }
    pieces.back().text.append(depth, '\t') += "</Properties>\n";
    return pieces;
  }

  void WriteProperty(const XmlColumn& planned, uint32_t row, size_t depth, std::string& out) {
    const Column& column = planned.column;
    if (!planned.has_attribute_references || !HasAttributeReferences(column[row])) {
      return AppendXmlProperty(column.name, column[row], names_, depth, out);
    }
    // XML keeps the attributes that hold instances outside the blob.
    Arena arena;
    Attributes attributes;
    DecodeAttributes(column[row].bytes(), arena, attributes);
    const std::vector<NamedValue> entries = attributes.entries;
    const auto is_reference = [](const NamedValue& e) { return e.value.type() == Type::kRef; };
    std::erase_if(attributes.entries, is_reference);
    const std::string_view blob = EncodeAttributes(attributes, arena);
    AppendXmlProperty(column.name, {column.type, &blob}, names_, depth, out);
    HashMap<std::string_view, const NamedValue*> last;  // Of two with one name, the last counts.
    for (const NamedValue& entry : entries) last[entry.name] = &entry;
    for (const NamedValue& entry : entries) {
      if (!is_reference(entry) || last[entry.name] != &entry) continue;
      AppendXmlProperty(Concat(kAttributeRefPrefix, entry.name), entry.value, names_, depth, out);
    }
  }

  const Document& document_;
  std::span<const std::vector<XmlColumn>> plans_;
  const XmlNames& names_;
  HashMap<std::pair<uint32_t, size_t>, std::vector<Piece>> pieces_;  // By table, depth.
};

// Works in waves, so that little more than the result is held at once.
absl::Status AppendItems(const Document& document, std::span<const std::vector<XmlColumn>> plans,
                         const XmlNames& names, const Execution& execution, std::string& out) {
  const size_t count = document.instance_count();
  const size_t task_count = (count + kInstancesPerTask - 1) / kInstancesPerTask;
  std::vector<ItemWriter> writers(execution.WorkersFor(task_count, count * kTypicalXmlPerInstance),
                                  ItemWriter(document, plans, names));
  std::vector<std::string> texts(kTasksPerWave);
  for (size_t done = 0; done < task_count; done += kTasksPerWave) {
    const size_t wave = std::min(kTasksPerWave, task_count - done);
    GD_RETURN_IF_ERROR(ParallelFor(wave, writers.size(), [&](size_t task, unsigned worker) {
      const size_t first = (done + task) * kInstancesPerTask;
      texts[task].clear();
      writers[worker].Write(first, std::min(first + kInstancesPerTask, count), texts[task]);
      return execution.Report("write", first, count);
    }));
    for (size_t task = 0; task < wave; ++task) out += texts[task];
    if (done == 0 && wave < task_count) {
      // The rest is likely to be much the same, unless this wave held the terrain.
      const size_t bytes_each = out.size() / (wave * kInstancesPerTask) * 3 / 2;
      out.reserve(out.size() + count * std::min(bytes_each, kTypicalXmlPerInstance));
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::string> EncodeXml(const Document& document, const ClassCatalog& catalog,
                                      const WriteOptions& options) {
  std::string unknown_elements;
  for (const UnknownChunk& chunk : document.unknown_chunks) {
    if (chunk.encoding != Encoding::kXml) {
      return CannotHoldError(Encoding::kXml,
                             Concat("the unknown chunk ", absl::CHexEscape(ToAbsl(chunk.name))));
    }
    Append(unknown_elements, "\t", chunk.bytes, "\n");
  }
  Arena arena;
  SharedStrings shared_strings;
  std::vector<std::vector<XmlColumn>> plans;
  for (const Table& table : document.tables) {
    GD_ASSIGN_OR_RETURN(plans.emplace_back(), PlanTable(table, catalog, shared_strings, arena));
  }
  const XmlNames names(document, std::move(shared_strings));

  std::string out = Concat(kRootTag, "\n");
  for (const auto& [key, value] : document.metadata) {
    out += "\t<Meta name=\"";
    AppendXmlAttribute(key, out);
    out += "\">";
    AppendXmlText(value, out);
    out += "</Meta>\n";
  }
  out += "\t<External>null</External>\n\t<External>nil</External>\n";
  GD_RETURN_IF_ERROR(AppendItems(document, plans, names, options.execution, out));
  out += unknown_elements;
  names.AppendSharedStrings(out);
  out += "</roblox>";
  return out;
}

}  // namespace gd::inline codec
