#ifndef GOLDENDIFF_CODEC_MODEL_BUILDER_H_
#define GOLDENDIFF_CODEC_MODEL_BUILDER_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "base/arena.h"
#include "base/hash_table.h"
#include "codec/model/document.h"
#include "codec/model/value.h"

namespace gd::inline codec {

struct NamedValue {
  std::string_view name;
  Value value;
};

// Turns instances, given one at a time, into a Document's columns.
class DocumentBuilder {
 public:
  // The Document so far. Put the bytes that names and cells view in its arena, and fill in what
  // is not about instances. Finish() sets the tree, the tables and the locations.
  Document& document() { return document_; }
  Arena& arena() { return document_.arena; }
  uint32_t instance_count() const { return static_cast<uint32_t>(parents_.size()); }

  // Adds the next instance in pre-order: `parent` is the last instance added, one of its
  // ancestors, or kNoInstance. Cells are copied, but not the bytes that they or the names view.
  // Of two properties with one name, the last wins.
  InstanceId Add(InstanceId parent, std::string_view class_name,
                 std::span<const NamedValue> properties);

  Document Finish() &&;

 private:
  struct GrowingColumn {
    std::string_view name;
    Type type;
    uint32_t cell_size;
    bool uniform = true;
    std::vector<std::byte> cells;  // One cell for as long as the column is uniform.
  };
  struct GrowingTable {
    std::string_view class_name;
    std::vector<InstanceId> instances;
    std::vector<GrowingColumn> columns;  // In the order in which Add() was given them.
  };

  uint32_t TableFor(std::string_view class_name, std::span<const NamedValue> properties);
  Table FinishTable(GrowingTable table);

  Document document_;
  std::vector<InstanceId> parents_;
  std::vector<GrowingTable> tables_;
  HashMap<std::string_view, uint32_t> last_table_of_class_;
  HashMap<size_t, std::vector<uint32_t>> tables_by_shape_;
};

}  // namespace gd::inline codec

#endif  // GOLDENDIFF_CODEC_MODEL_BUILDER_H_
