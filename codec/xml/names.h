#ifndef GOLDENDIFF_CODEC_XML_NAMES_H_
#define GOLDENDIFF_CODEC_XML_NAMES_H_

#include <string>
#include <string_view>
#include <vector>

#include "base/arena.h"
#include "codec/model/document.h"
#include "codec/model/shared_strings.h"
#include "codec/model/value.h"

namespace gd::inline codec {

// The names by which an XML file refers to its instances and its shared strings.
class XmlNames {
 public:
  // Keeps the Document's referents. An instance that has none, or a repeated one, gets one from
  // its UniqueId, which outlasts edits, or else from its id.
  XmlNames(const Document& document, SharedStrings shared_strings);

  std::string_view Referent(InstanceId id) const {
    return id == kNoInstance ? "null" : referents_[id];
  }
  std::string_view Key(std::string_view blob) const { return keys_[shared_strings_.IndexOf(blob)]; }

  // Whether an XML file is being written again, so that its lines should change as little as can
  // be.
  bool rewrites_xml() const { return rewrites_xml_; }

  // The <SharedStrings> element, if there are any.
  void AppendSharedStrings(std::string& out) const;

 private:
  bool rewrites_xml_;
  Arena arena_;
  std::vector<std::string_view> referents_;
  SharedStrings shared_strings_;
  std::vector<std::string> hashes_, keys_;
};

}  // namespace gd::inline codec

#endif  // GOLDENDIFF_CODEC_XML_NAMES_H_
