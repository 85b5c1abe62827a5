#include "diff/report/html/json_pool.h"

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "diff/report/entry.h"
#include "diff/report/json_string.h"
#include "golden/path/quoting.h"

namespace gd {

std::string PrintableJson(std::string_view bytes) {
  std::string json;
  AppendJsonString(json, Printable(bytes));
  return json;
}

std::string PhraseJson(const Phrase& phrase) {
  JsonArray runs;
  std::string run;
  bool run_is_emphasized = false;
  for (const auto& [role, text] : phrase.pieces()) {
    const bool emphasized = role == PieceRole::kChangedWord || role == PieceRole::kChangedSpace ||
                            role == PieceRole::kPath;
    if (emphasized != run_is_emphasized) runs.Add(PrintableJson(std::exchange(run, {})));
    run_is_emphasized = emphasized;
    run += text;
  }
  runs.Add(PrintableJson(run));
  return runs.Finish();
}

uint32_t JsonPool::Intern(const std::string& json) {
  const auto [entry, is_new] = indexes_.try_emplace(json, indexes_.size());
  if (is_new) values_.Add(entry->first);
  return entry->second;
}

uint32_t JsonPool::InternText(std::string_view bytes) { return Intern(PrintableJson(bytes)); }

}  // namespace gd
