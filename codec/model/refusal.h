#ifndef GOLDENDIFF_CODEC_MODEL_REFUSAL_H_
#define GOLDENDIFF_CODEC_MODEL_REFUSAL_H_

#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "base/text.h"
#include "codec/model/document.h"
#include "codec/model/warnings.h"

namespace gd::inline codec {

inline std::string PropertyLabel(std::string_view class_name, std::string_view property) {
  return Concat(Excerpt(class_name), ".", Excerpt(property));
}

// `what` is something that only the other encoding holds.
inline absl::Status CannotHoldError(Encoding encoding, std::string_view what) {
  const bool is_xml = encoding == Encoding::kXml;
  return absl::InvalidArgumentError(Concat(is_xml ? "XML" : "a binary file", " cannot hold ", what,
                                           ". Write ",
                                           is_xml ? ".rbxm or .rbxl" : ".rbxmx or .rbxlx",
                                           " instead, or save the file again from Studio."));
}

}  // namespace gd::inline codec

#endif  // GOLDENDIFF_CODEC_MODEL_REFUSAL_H_
