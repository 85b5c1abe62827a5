#ifndef GOLDENDIFF_GOLDEN_SAVE_SAVE_H_
#define GOLDENDIFF_GOLDEN_SAVE_SAVE_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "codec/model/document.h"
#include "codec/model/write_options.h"

namespace gd::inline golden {

// The encoding that a file name's extension asks for, in any letter case: kBinary for .rbxm and
// .rbxl, kXml for .rbxmx and .rbxlx. The error for any other name lists those four.
absl::StatusOr<Encoding> EncodingForPath(std::string_view path);

// The bytes of a file that Studio opens, the same for any platform and thread count. `encoding` is
// kBinary or kXml. Fails, naming the cause, for a Document read from a golden, and for one that
// holds something that the encoding cannot.
absl::StatusOr<std::string> EncodeDocument(const Document& document, Encoding encoding,
                                           const WriteOptions& options = {});

// A binary file gives each property to every instance of a class. This is one that some instances
// lack and whose default is not known, so that they get the commonest value in the class.
struct GuessedValue {
  std::string class_name, property;
  std::vector<InstanceId> instances;  // Those that lack it. Never empty.
  bool unanimous;                     // All the others have the same value.
  std::string warning;                // The same for people.
};

// What EncodeDocument() would guess for a binary file. Nothing, if it would fail instead.
std::vector<GuessedValue> GuessedValues(const Document& document);

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_SAVE_SAVE_H_
