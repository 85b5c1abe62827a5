#ifndef GOLDENDIFF_CODEC_BINARY_WRITER_H_
#define GOLDENDIFF_CODEC_BINARY_WRITER_H_

#include <string>

#include "absl/status/statusor.h"
#include "codec/model/class_catalog.h"
#include "codec/model/document.h"
#include "codec/model/write_options.h"

namespace gd::inline codec {

// The bytes of a binary file. An instance's referent is its id. A column covers its whole class, so
// instances that lack the property get the catalog's default, or else the commonest value in the
// class. Fails with InvalidArgument, naming it, at the first thing that the encoding cannot hold.
absl::StatusOr<std::string> EncodeBinary(const Document& document, const ClassCatalog& catalog,
                                         const WriteOptions& options = {});

}  // namespace gd::inline codec

#endif  // GOLDENDIFF_CODEC_BINARY_WRITER_H_
