// Older places keep each union's meshes once, in a dictionary service. The union's own property
// then holds only a key: "CSGK" and the MD5 of the entry's `Value`.
//
//   const Value physics = place.Find(union_id, "PhysicsData");
//   if (IsCsgKey(physics)) entry = CsgDictionary(place).Find(physics.bytes());
#ifndef GOLDENDIFF_CODEC_MODEL_CSG_DICTIONARY_H_
#define GOLDENDIFF_CODEC_MODEL_CSG_DICTIONARY_H_

#include <string>
#include <string_view>

#include "base/hash_table.h"
#include "codec/model/document.h"
#include "codec/model/value.h"

namespace gd::inline codec {

bool IsCsgKey(Value value);

// The entries of CSGDictionaryService and NonReplicatedCSGDictionaryService. Making one hashes
// them all.
class CsgDictionary {
 public:
  explicit CsgDictionary(const Document& document);

  // The BinaryStringValue that the key names, or kNoInstance.
  InstanceId Find(std::string_view key) const;

 private:
  HashMap<std::string, InstanceId> entries_;
};

}  // namespace gd::inline codec

#endif  // GOLDENDIFF_CODEC_MODEL_CSG_DICTIONARY_H_
