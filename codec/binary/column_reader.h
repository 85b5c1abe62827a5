#ifndef GOLDENDIFF_CODEC_BINARY_COLUMN_READER_H_
#define GOLDENDIFF_CODEC_BINARY_COLUMN_READER_H_

#include <cstdint>
#include <span>
#include <string_view>

#include "absl/status/status.h"
#include "base/arena.h"
#include "base/byte_reader.h"
#include "codec/binary/hierarchy.h"
#include "codec/model/byte_budget.h"
#include "codec/model/document.h"

// Decodes the values of one PROP chunk, which holds one property of every instance of a class.
namespace gd::inline codec {

// What the values of any column may refer to.
struct ColumnContext {
  const LabelMap& instances;
  std::span<const std::string_view> shared_strings;
  ByteBudget& budget;
};

struct DecodedColumn {
  Column column;
  // Whether the values depend on nothing in the ColumnContext, so that they hold for another file.
  bool stands_alone = false;
};

// Decodes the rest of a PROP chunk, `count` values (one or more) of the type `type_id`, into
// `decoded`, whose name is set. The cells and all that they view go to `arena` or are shared
// strings. Values that we do not understand give a Type::kUnknownBinary column. With
// `strings_are_kept`, the reader's bytes live as long as `arena`, and strings view them.
absl::Status ReadColumn(ByteReader& reader, bool strings_are_kept, uint8_t type_id, uint32_t count,
                        const ColumnContext& context, Arena& arena, DecodedColumn& decoded);

}  // namespace gd::inline codec

#endif  // GOLDENDIFF_CODEC_BINARY_COLUMN_READER_H_
