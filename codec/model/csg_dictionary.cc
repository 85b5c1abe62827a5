#include "codec/model/csg_dictionary.h"

#include <cstddef>
#include <string>
#include <string_view>

#include "base/md5.h"
#include "base/text.h"

namespace gd::inline codec {
namespace {

constexpr std::string_view kCsgKeyPrefix = "CSGK";
constexpr size_t kCsgKeySize = kCsgKeyPrefix.size() + 32;

}  // namespace

bool IsCsgKey(Value value) {
  return value && IsString(value.type()) && value.bytes().size() == kCsgKeySize &&
         value.bytes().starts_with(kCsgKeyPrefix);
}

CsgDictionary::CsgDictionary(const Document& document) {
  for (const InstanceId service : document.tree.children(kNoInstance)) {
    if (!document.class_name(service).ends_with("CSGDictionaryService")) continue;
    for (const InstanceId entry : document.tree.children(service)) {
      const Value value = document.Find(entry, "Value");
      if (!value || !IsString(value.type())) continue;
      entries_.try_emplace(Concat(kCsgKeyPrefix, Md5Hex(value.bytes())), entry);
    }
  }
}

InstanceId CsgDictionary::Find(std::string_view key) const {
  const auto entry = entries_.find(std::string(key));
  return entry != entries_.end() ? entry->second : kNoInstance;
}

}  // namespace gd::inline codec
