#ifndef GOLDENDIFF_CODEC_XML_WRITER_H_
#define GOLDENDIFF_CODEC_XML_WRITER_H_

#include <string>

#include "absl/status/statusor.h"
#include "codec/model/class_catalog.h"
#include "codec/model/document.h"
#include "codec/model/write_options.h"

namespace gd::inline codec {

// The text of an XML file. It is laid out as Studio does it, and has the Document's referents, so
// that a file which is read, edited and written again differs in few lines. Fails with
// InvalidArgument, naming it, at the first thing that the encoding cannot hold.
absl::StatusOr<std::string> EncodeXml(const Document& document, const ClassCatalog& catalog,
                                      const WriteOptions& options = {});

}  // namespace gd::inline codec

#endif  // GOLDENDIFF_CODEC_XML_WRITER_H_
