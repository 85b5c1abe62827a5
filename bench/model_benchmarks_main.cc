// model_benchmarks [FILE]: each stage apart, in memory, on a file or on a generated place. A stage
// runs once to have its answer checked before it is timed. Its argument is the thread count, 0
// being every core.

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "base/os/files.h"
#include "bench/or_exit.h"
#include "bench/variants.h"
#include "benchmark/benchmark.h"
#include "codec/binary/chunks.h"
#include "codec/model/builder.h"
#include "codec/read/decode_model.h"
#include "diff/merge/merge.h"
#include "golden/generate/place.h"
#include "golden/save/save.h"
#include "golden/text/reader.h"
#include "golden/text/writer.h"
#include "pugixml.hpp"

namespace gd {
namespace {

constexpr uint32_t kGeneratedCount = 100'000;

Execution ExecutionOf(const benchmark::State& state) {
  return {.threads = static_cast<unsigned>(state.range(0))};
}

SharedDocument Decode(std::string_view file, const Execution& execution = {}) {
  return std::make_shared<Document>(OrExit(DecodeModel(file, nullptr, {.execution = execution})));
}

// A Document holds every value in its final form, so there is no later work to count.
void BM_Decode(benchmark::State& state, std::string_view file) {
  state.counters["instances"] = Decode(file)->instance_count();
  while (state.KeepRunning()) benchmark::DoNotOptimize(Decode(file, ExecutionOf(state)));
}

// Decompressing each chunk into one reused buffer, or pugixml's parse, and nothing else.
void BM_Floor(benchmark::State& state, std::string_view file) {
  if (Decode(file)->encoding == Encoding::kXml) {
    std::string copy;
    while (state.KeepRunning()) {
      state.PauseTiming();
      copy = file;
      pugi::xml_document document;
      state.ResumeTiming();
      if (!document.load_buffer_inplace(copy.data(), copy.size())) {
        return state.SkipWithError("pugixml refuses the file");
      }
    }
    return;
  }
  const ChunkList list = OrExit(ListChunks(file));
  state.counters["decompressed_bytes"] = static_cast<double>(list.decompressed_size);
  Decompressor decompressor;
  while (state.KeepRunning()) {
    for (const Chunk& chunk : list.chunks) benchmark::DoNotOptimize(decompressor.Borrow(chunk));
  }
}

void BM_Dump(benchmark::State& state, std::string_view file) {
  const SharedDocument document = Decode(file);
  const std::string golden = OrExit(GoldenText(*OrExit(View::Create(document, {}))));
  if (!DiffOf(document, std::make_shared<Document>(OrExit(ReadGolden(golden)))).equal()) {
    return state.SkipWithError("the file differs from its golden");
  }
  const Execution execution = ExecutionOf(state);
  while (state.KeepRunning()) {
    OrExit(WriteGolden(
        *OrExit(View::Create(document, {}, execution)),
        [](std::string_view) { return absl::OkStatus(); }, execution));
  }
}

void BM_Encode(benchmark::State& state, std::string_view file) {
  const SharedDocument document = Decode(file);
  if (!DiffOf(document, Decode(OrExit(EncodeDocument(*document, document->encoding)))).equal()) {
    return state.SkipWithError("the file differs from its copy");
  }
  const WriteOptions options = {.execution = ExecutionOf(state)};
  while (state.KeepRunning()) {
    benchmark::DoNotOptimize(EncodeDocument(*document, document->encoding, options));
  }
}

void TimeDiff(benchmark::State& state, const SharedDocument& base, const Variant& variant) {
  const uint64_t count = DiffOf(base, variant.document).changes.size();
  if (count < variant.operation_count) return state.SkipWithError("the diff lacks an edit");
  state.counters["extra_operations"] = static_cast<double>(count - variant.operation_count);
  while (state.KeepRunning()) {
    benchmark::DoNotOptimize(DiffOf(base, variant.document, ExecutionOf(state)));
  }
}

void BM_DiffHundredEdits(benchmark::State& state, std::string_view file) {
  const SharedDocument base = Decode(file);
  TimeDiff(state, base, WithHundredEdits(base, Author::kOurs, /*shuffle=*/true));
}

void BM_DiffEveryPartMoved(benchmark::State& state, std::string_view file) {
  const SharedDocument base = Decode(file);
  TimeDiff(state, base, WithEveryPartMoved(base));
}

// The hardest shapes for matching: namesakes with no ids, side by side or in deep chains.
void TimeNamesakes(benchmark::State& state, uint32_t depth) {
  DocumentBuilder builder;
  for (InstanceId id = 0; id < kGeneratedCount; ++id) {
    const uint32_t row = id / 300;
    const CFrame frame{{static_cast<float>(id % 300) * 4, 0, static_cast<float>(row) * 4}};
    const NamedValue properties[] = {{"CFrame", {Type::kCFrame, &frame}}};
    builder.Add(id % depth == 0 ? kNoInstance : id - 1, "Part", properties);
  }
  const auto base = std::make_shared<const Document>(std::move(builder).Finish());
  TimeDiff(state, base, WithEveryPartMoved(base));
}

void BM_Merge(benchmark::State& state, std::string_view file) {
  const SharedDocument base = Decode(file);
  const Variant ours = WithHundredEdits(base, Author::kOurs);
  const Variant theirs = WithHundredEdits(base, Author::kTheirs);
  const MergeOptions options = {.execution = ExecutionOf(state)};
  const auto merge = [&] {
    return OrExit(MergeDocuments(base, ours.document, theirs.document, options));
  };
  const auto merged = std::make_shared<const Document>(merge().document);
  if (DiffOf(ours.document, merged).changes.size() != theirs.operation_count) {
    return state.SkipWithError("the merge does not add exactly their edits to ours");
  }
  while (state.KeepRunning()) benchmark::DoNotOptimize(merge());
}

void RegisterAll(std::string_view file) {
  const auto add = [](const char* name, auto function, auto argument) {
    return benchmark::RegisterBenchmark(name, function, argument)
        ->Unit(benchmark::kMillisecond)
        ->UseRealTime()
        ->Arg(1);
  };
  add("floor", BM_Floor, file);
  add("decode", BM_Decode, file)->Arg(0);
  add("dump", BM_Dump, file)->Arg(0);
  add("encode", BM_Encode, file)->Arg(0);
  add("diff_hundred_edits", BM_DiffHundredEdits, file)->Arg(0);
  add("diff_every_part_moved", BM_DiffEveryPartMoved, file)->Arg(0);
  add("diff_wide", TimeNamesakes, 1U);
  add("diff_deep", TimeNamesakes, 2000U);
  add("merge", BM_Merge, file)->Arg(0);
}

}  // namespace
}  // namespace gd

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  const std::string file =
      argc > 1 ? std::string(gd::OrExit(gd::ReadInput(argv[1])).bytes)
               : gd::OrExit(gd::EncodeDocument(gd::GeneratePlace(1, gd::kGeneratedCount),
                                               gd::Encoding::kBinary));
  gd::RegisterAll(file);
  benchmark::RunSpecifiedBenchmarks();
}
