#include "codec/xml/names.h"

#include <blake2.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/escaping.h"
#include "base/format.h"
#include "base/hash_table.h"
#include "base/text.h"
#include "codec/xml/text_writer.h"

namespace gd::inline codec {
namespace {

// Studio names a shared string by its unkeyed BLAKE2b-128. Any name would load, but another would
// change every line that uses one.
std::string Blake2b128(std::string_view bytes) {
  std::string digest(16, '\0');
  blake2b(reinterpret_cast<uint8_t*>(digest.data()), bytes.empty() ? "" : bytes.data(), nullptr,
          digest.size(), bytes.size(), 0);
  return digest;
}

std::string ReferentFrom(uint64_t high, uint64_t low) {
  return Formatted("RBX%016X%016X", high, low);
}

}  // namespace

XmlNames::XmlNames(const Document& document, SharedStrings shared_strings)
    : rewrites_xml_(document.encoding == Encoding::kXml),
      referents_(document.xml_referents),
      shared_strings_(std::move(shared_strings)) {
  referents_.resize(document.instance_count());
  HashSet<std::string_view> taken = {"", "null", "nil"};
  taken.reserve(referents_.size());
  for (std::string_view& referent : referents_) {
    if (!taken.insert(referent).second) referent = {};
  }
  for (InstanceId id = 0; id < referents_.size(); ++id) {
    const auto offer = [&](const std::string& referent) {
      if (!taken.contains(referent)) referents_[id] = *taken.insert(arena_.Copy(referent)).first;
    };
    if (!referents_[id].empty()) continue;
    if (const Value value = document.Find(id, "UniqueId"); value.type() == Type::kUniqueId) {
      const auto [random, time, index] = value.as<UniqueId>();
      if (random != 0) offer(ReferentFrom(random, uint64_t{time} << 32 | index));
    }
    for (uint64_t attempt = 0; referents_[id].empty(); ++attempt) offer(ReferentFrom(attempt, id));
  }
  for (const std::string_view blob : shared_strings_.blobs()) {
    keys_.push_back(absl::Base64Escape(hashes_.emplace_back(Blake2b128(blob))));
  }
}

void XmlNames::AppendSharedStrings(std::string& out) const {
  if (keys_.empty()) return;
  std::vector<size_t> order(keys_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](size_t index) { return std::string_view(hashes_[index]); });
  out += "\t<SharedStrings>\n";
  for (const size_t index : order) {
    Append(out, "\t\t<SharedString md5=\"", keys_[index], "\">",
           WrappedBase64(shared_strings_.blobs()[index]), "</SharedString>\n");
  }
  out += "\t</SharedStrings>\n";
}

}  // namespace gd::inline codec
