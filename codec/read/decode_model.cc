#include "codec/read/decode_model.h"

#include <memory>
#include <string_view>
#include <utility>

#include "codec/binary/format.h"
#include "codec/binary/reader.h"
#include "codec/read/text_input.h"
#include "codec/read/wrong_input.h"
#include "codec/status.h"
#include "codec/xml/reader.h"

namespace gd {

absl::StatusOr<Document> DecodeModel(std::string_view bytes, std::shared_ptr<const void> owner,
                                     const ReadOptions& options) {
  Arena converted;
  GD_ASSIGN_OR_RETURN(const std::string_view content, ToUtf8(bytes, converted));
  if (content.empty()) return Document();
  const bool is_binary = content.starts_with(kBinaryPrefix);
  absl::StatusOr<Document> document =
      is_binary ? DecodeBinary(content, options) : DecodeXml(content, options);
  if (!document.ok()) return ExplainFailure(content, document.status());
  if (!is_binary) {
    document->arena.KeepAlive(std::move(owner));
    document->arena.Absorb(std::move(converted));
  }
  return document;
}

}  // namespace gd
