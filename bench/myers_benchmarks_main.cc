// myers_benchmarks [OLD_FOLDER NEW_FOLDER]: line diffs of two folders of texts, or of generated
// scripts. A plain LCS table judges each script before it is timed.

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "bench/or_exit.h"
#include "bench/text_pairs.h"
#include "benchmark/benchmark.h"
#include "diff/sequence/lines.h"
#include "diff/sequence/oracle/lcs_table.h"
#include "golden/generate/changed_value.h"
#include "golden/generate/script.h"

namespace gd {
namespace {

uint64_t ShortestCost(const Lines& old_lines, const Lines& new_lines) {
  absl::flat_hash_map<std::string_view, uint32_t> numbers;
  const auto number_each = [&](const Lines& lines) {
    std::vector<uint32_t> tokens(lines.size());
    for (uint32_t i = 0; i < lines.size(); ++i) {
      tokens[i] = numbers.try_emplace(lines[i], numbers.size()).first->second;
    }
    return tokens;
  };
  std::vector<uint32_t> a = number_each(old_lines), b = number_each(new_lines);
  // Equal ends are part of some longest common subsequence, and the table can do without them.
  while (!a.empty() && !b.empty() && a.back() == b.back()) a.pop_back(), b.pop_back();
  const auto [a_rest, b_rest] = std::ranges::mismatch(a, b);
  return DistanceByLcsTable({a_rest, a.end()}, {b_rest, b.end()});
}

std::string Applied(const LineDiff& diff) {
  std::string text;
  uint32_t kept_from = 0;
  for (const Edit& edit : diff.edits) {
    text += diff.old_lines.Range(kept_from, edit.old_begin);
    text += diff.new_lines.Range(edit.new_begin, edit.new_end);
    kept_from = edit.old_end;
  }
  return text += diff.old_lines.Range(kept_from, diff.old_lines.size());
}

void Register(const std::string& name, const std::vector<TextPair>& pairs) {
  uint64_t total_cost = 0;
  for (const auto& [old_text, new_text] : pairs) {
    const LineDiff diff = OrExit(DiffLines(old_text.bytes, new_text.bytes));
    const uint64_t cost = RemovedCount(diff.edits) + AddedCount(diff.edits);
    if (Applied(diff) != new_text.bytes || cost != ShortestCost(diff.old_lines, diff.new_lines)) {
      OrExit(absl::InternalError(name + ": the script is wrong, or not the shortest"));
    }
    total_cost += cost;
  }
  benchmark::RegisterBenchmark(name.c_str(), [=](benchmark::State& state) {
    while (state.KeepRunning()) {
      for (const auto& [old_text, new_text] : pairs) {
        benchmark::DoNotOptimize(DiffLines(old_text.bytes, new_text.bytes, {.threads = 1}));
      }
    }
    state.counters["cost"] = static_cast<double>(total_cost);
  })->Unit(benchmark::kMillisecond);
}

TextPair EditedScript(int line_count, int edit_count) {
  Random random(1);
  const auto arena = std::make_shared<Arena>();
  const std::string_view old_text = arena->Copy(GenerateScript(random, line_count));
  std::string new_text(old_text);
  for (int edit = 0; edit < edit_count; ++edit) {
    Arena scratch;
    new_text = ChangedSource(new_text, random, scratch);
  }
  return {{old_text, arena}, {arena->Copy(new_text), arena}};
}

}  // namespace
}  // namespace gd

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (argc == 3) {
    gd::Register("myers", gd::ReadTextPairs(argv[1], argv[2]));
  } else {
    gd::Register("myers/10_edits", {gd::EditedScript(10'000, 10)});
    gd::Register("myers/3000_edits", {gd::EditedScript(10'000, 3000)});
  }
  benchmark::RunSpecifiedBenchmarks();
}
