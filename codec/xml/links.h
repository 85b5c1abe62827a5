#ifndef GOLDENDIFF_CODEC_XML_LINKS_H_
#define GOLDENDIFF_CODEC_XML_LINKS_H_

#include <cstdint>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "base/hash_table.h"
#include "codec/model/byte_budget.h"
#include "codec/model/document.h"
#include "codec/xml/cursor.h"

namespace gd {

// Referents and shared strings may be used before they are defined. While a file is read, cells
// hold stand-ins for them, and Resolve() replaces those.
class XmlLinks {
 public:
  // The stand-in for a reference. `position` is where warnings point.
  InstanceId UseReferent(std::string_view referent, const char* position);

  // The stand-in for a shared string is its key.
  void UseSharedString(std::string_view key, const char* position);
  void DefineSharedString(std::string_view key, std::string_view bytes);

  // Also moves each `__attrRef_` property into its instance's attributes.
  absl::Status Resolve(XmlCursor& cursor, ByteBudget& budget, Document& document) const;

 private:
  struct SharedString {
    std::string_view bytes;
    bool defined = false;
    const char* first_use = nullptr;
  };
  struct Use {
    std::string_view referent;
    const char* position;
  };

  std::vector<InstanceId> FindTargets(XmlCursor& cursor, const Document& document) const;
  absl::Status CheckSharedStrings(XmlCursor& cursor) const;

  HashMap<std::string_view, InstanceId> stand_ins_;
  std::vector<Use> first_uses_;  // By stand-in.
  HashMap<std::string_view, SharedString> shared_strings_;
};

}  // namespace gd

#endif  // GOLDENDIFF_CODEC_XML_LINKS_H_
