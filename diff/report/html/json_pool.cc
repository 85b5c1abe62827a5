#include "diff/report/html/json_pool.h"

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/escaping.h"
#include "base/json_writer.h"
#include "diff/report/entries/entry.h"
#include "golden/path/quoting.h"

namespace gd::inline diff {

JsonWriter OpenArray() {
  JsonWriter json(JsonWriter::kCompact);
  json.BeginArray();
  return json;
}

JsonWriter& WritePhrase(JsonWriter& json, const Phrase& phrase) {
  json.BeginArray();
  std::string run;
  bool run_is_emphasized = false;
  for (const auto& [role, text] : phrase.pieces()) {
    const bool emphasized = role == PieceRole::kChangedWord || role == PieceRole::kChangedSpace ||
                            role == PieceRole::kPath;
    if (emphasized != run_is_emphasized) json.String(Printable(std::exchange(run, {})));
    run_is_emphasized = emphasized;
    run += text;
  }
  return json.String(Printable(run)).EndArray();
}

JsonWriter& WriteBytes(JsonWriter& json, std::span<const std::byte> bytes) {
  return json.String(
      absl::Base64Escape({reinterpret_cast<const char*>(bytes.data()), bytes.size()}));
}

uint32_t JsonPool::Intern(const std::string& json) {
  const auto [entry, is_new] = indexes_.try_emplace(json, indexes_.size());
  if (is_new) size_ = values_.Raw(json).text().size();
  return entry->second;
}

uint32_t JsonPool::InternText(std::string_view bytes) {
  return Intern(JsonWriter().String(Printable(bytes)).Finish());
}

}  // namespace gd::inline diff
