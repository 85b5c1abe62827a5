#ifndef GOLDENDIFF_CODEC_WRITE_ENCODE_H_
#define GOLDENDIFF_CODEC_WRITE_ENCODE_H_

#include <string>

#include "absl/status/statusor.h"
#include "codec/model/document.h"
#include "codec/write/class_catalog.h"
#include "codec/write/write_options.h"

// Each fails with InvalidArgument, naming it, at the first thing that its encoding cannot hold.
namespace gd {

// An instance's referent is its id. A column covers its whole class, so instances that lack the
// property get the catalog's default, or else the commonest value in the class.
absl::StatusOr<std::string> EncodeBinary(const Document& document, const ClassCatalog& catalog,
                                         const WriteOptions& options = {});

// Laid out as Studio does it, and with the Document's referents, so that a file which is read,
// edited and written again differs in few lines.
absl::StatusOr<std::string> EncodeXml(const Document& document, const ClassCatalog& catalog,
                                      const WriteOptions& options = {});

}  // namespace gd

#endif  // GOLDENDIFF_CODEC_WRITE_ENCODE_H_
