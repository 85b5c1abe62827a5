// Finds one edit that was made in many different scripts, such as a new header line.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "diff/causes/cause.h"
#include "diff/causes/cause_search.h"
#include "diff/causes/finders.h"
#include "diff/causes/source_edits.h"
#include "diff/sequence/myers.h"

namespace gd::inline diff {
namespace {

constexpr size_t kLeastScriptCount = 3;
// Scripts share shorter edits, such as a blank line or an `end`, by chance.
constexpr size_t kLeastEditSize = 8;

std::vector<size_t> HashesOfLongEdits(const SourceEdit& source) {
  std::vector<size_t> hashes;
  for (const Edit& edit : source.lines.edits) {
    const size_t size =
        TrimmedLine(source.lines.old_lines.Range(edit.old_begin, edit.old_end)).size() +
        TrimmedLine(source.lines.new_lines.Range(edit.new_begin, edit.new_end)).size();
    if (size >= kLeastEditSize) hashes.push_back(source.HashOf(edit));
  }
  return hashes;
}

}  // namespace

void FindRepeatedEdits(CauseSearch& search) {
  const std::vector<const SourceEdit*> sources = search.OpenSourceEdits();
  if (sources.size() < kLeastScriptCount) return;
  std::vector<std::vector<size_t>> hashes;  // By source.
  ChangeBins<size_t> sources_by_edit;
  for (uint32_t source = 0; source < sources.size(); ++source) {
    hashes.push_back(HashesOfLongEdits(*sources[source]));
    for (const size_t hash : hashes.back()) {
      std::vector<uint32_t>& having = sources_by_edit[hash];
      if (having.empty() || having.back() != source) having.push_back(source);
    }
    std::ranges::sort(hashes.back());
  }

  // A script is in one cause only, so the most widespread edit chooses first.
  std::ranges::stable_sort(sources_by_edit, std::greater(),
                           [](const auto& bin) { return bin.changes.size(); });
  for (auto& [hash, having] : sources_by_edit) {
    std::erase_if(having,
                  [&](uint32_t source) { return !search.is_open(sources[source]->changes[0]); });
    if (having.size() < kLeastScriptCount) continue;
    RepeatedEdit facts{hashes[having[0]]};
    std::vector<uint32_t> changes;
    for (const uint32_t source : having) {
      std::erase_if(facts.edit_hashes, [&](size_t shared) {
        return !std::ranges::binary_search(hashes[source], shared);
      });
      changes.insert(changes.end(), sources[source]->changes.begin(),
                     sources[source]->changes.end());
    }
    search.Claim(std::move(changes), CauseTopic::kCode, std::move(facts));
  }
}

}  // namespace gd::inline diff
