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

namespace gd::inline codec {

// Referents and shared strings may be used before they are defined. While a file is read, cells
// hold stand-ins for them, and Resolve() replaces those.
class XmlLinks {
 public:
  using Keys = HashSet<std::string_view>;

  // `lost_keys` are those that an earlier reading of the same text found no shared string for.
  explicit XmlLinks(const Keys& lost_keys) : lost_keys_(lost_keys) {}

  // The stand-in for a reference. `position` is where warnings point.
  InstanceId UseReferent(std::string_view referent, const char* position);

  // The stand-in for a shared string is its key. Returns false if the key is known to be lost.
  bool UseSharedString(std::string_view key);
  void DefineSharedString(std::string_view key, std::string_view bytes);
  Keys UndefinedKeys() const;

  // Also moves each `__attrRef_` property into its instance's attributes.
  absl::Status Resolve(XmlCursor& cursor, ByteBudget& budget, Document& document) const;

 private:
  struct SharedString {
    std::string_view bytes;
    bool defined = false;
  };
  struct Use {
    std::string_view referent;
    const char* position;
  };

  std::vector<InstanceId> FindTargets(XmlCursor& cursor, const Document& document) const;

  const Keys& lost_keys_;
  HashMap<std::string_view, InstanceId> stand_ins_;
  std::vector<Use> first_uses_;  // By stand-in.
  HashMap<std::string_view, SharedString> shared_strings_;
};

}  // namespace gd::inline codec

#endif  // GOLDENDIFF_CODEC_XML_LINKS_H_
