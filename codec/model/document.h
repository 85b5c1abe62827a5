#ifndef GOLDENDIFF_CODEC_MODEL_DOCUMENT_H_
#define GOLDENDIFF_CODEC_MODEL_DOCUMENT_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/arena.h"
#include "codec/model/tree.h"
#include "codec/model/value.h"

namespace gd::inline codec {

// One property of every instance in a Table.
struct Column {
  std::string_view name;  // As the file spells it.
  const std::byte* cells = nullptr;
  // CellSize(type), or 0 if every row shares one cell. Most columns of a real file are like that,
  // and later stages then handle the value once.
  uint32_t stride = 0;
  Type type = Type::kString;

  bool uniform() const { return stride == 0; }
  Value operator[](uint32_t row) const { return {type, cells + size_t{row} * stride}; }
};

// The instances that share a class and a set of properties, so that no column has gaps. A binary
// file has one table for each class. A text file has one for each set of properties it uses.
struct Table {
  std::string_view class_name;
  std::span<const InstanceId> instances;  // One for each row, in no promised order. Never empty.
  std::vector<Column> columns;            // Sorted by name, and no name twice. `Name` is a column.

  const Column* Find(std::string_view name) const;
};

struct Location {
  uint32_t table;
  uint32_t row;
};

enum class Encoding : uint8_t { kNone, kBinary, kXml, kGolden };

// A binary chunk, or an XML element beside the instances, that we do not know.
struct UnknownChunk {
  std::string_view name;   // The chunk's four bytes, or the element's tag.
  std::string_view bytes;  // The decompressed payload, or the whole element's markup.
  Encoding encoding = Encoding::kBinary;
};

// Everything that a file holds, whatever its encoding, with no schema applied. Once made it is
// shared as `const`, and safe to read from any thread.
//
// References are InstanceIds: in Ref and Content cells, and inside `AttributesSerialize`, where
// the readers put an instance-valued attribute of either encoding.
struct Document {
  Encoding encoding = Encoding::kNone;  // kNone for an empty file, or one made in memory.
  Tree tree;
  std::vector<Table> tables;
  std::vector<Location> locations;  // By InstanceId.
  std::vector<bool> service_marks;  // By InstanceId, from a binary file; otherwise empty.
  // By InstanceId, from an XML file, so that rewriting it changes few lines; otherwise empty.
  // An instance may have an empty one.
  std::vector<std::string_view> xml_referents;
  std::vector<std::pair<std::string_view, std::string_view>> metadata;
  std::vector<UnknownChunk> unknown_chunks;
  // The `#` lines of a golden, or those that lead an XML file. They are no part of the model.
  struct Comment {
    std::string_view text;  // From the `#`, without the line ending.
    uint64_t line;
  };
  std::vector<Comment> comments;
  std::vector<std::string> warnings;  // What the reader ignored or coerced, each with its place.
  Arena arena;                        // Owns, or keeps alive, what the views above point to.

  uint32_t instance_count() const { return tree.size(); }
  const Table& table_of(InstanceId id) const { return tables[locations[id].table]; }
  std::string_view class_name(InstanceId id) const { return table_of(id).class_name; }
  Value Find(InstanceId id, std::string_view property) const;
  std::string_view name(InstanceId id) const;  // Empty if the instance has no `Name`.
};

}  // namespace gd::inline codec

#endif  // GOLDENDIFF_CODEC_MODEL_DOCUMENT_H_
