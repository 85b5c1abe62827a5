#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <new>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "base/execution.h"
#include "base/format.h"
#include "base/hash_table.h"
#include "base/json_writer.h"
#include "base/text.h"
#include "gtest/gtest.h"

namespace {

thread_local bool memory_is_short = false;

}  // namespace

void* operator new(size_t size) {
  void* const memory = memory_is_short ? nullptr : std::malloc(size);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}
void* operator new(size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return std::malloc(size);
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, size_t /*size*/) noexcept { std::free(memory); }

namespace gd::inline base {
namespace {

TEST(ParallelForTest, RunsEachTaskOnceAndReportsTheLowestFailure) {
  for (const unsigned workers : {1, 4}) {
    std::vector<int> runs(1000);
    const absl::Status status = ParallelFor(runs.size(), workers, [&](size_t task, unsigned) {
      ++runs[task];
      return task < 900 ? absl::OkStatus() : absl::DataLossError(Concat(task));
    });
    EXPECT_EQ(status.message(), "900");
    runs.resize(901);
    EXPECT_EQ(runs, std::vector<int>(901, 1));
  }
}

TEST(ParallelForTest, ThrowsOnTheCallingThread) {
  const auto fail = [](size_t, unsigned) -> absl::Status { throw std::bad_alloc(); };
  EXPECT_THROW(ParallelFor(8, 4, fail).IgnoreError(), std::bad_alloc);
}

TEST(ExecutionTest, SmallWorkGetsOneWorker) {
  EXPECT_EQ(Execution{8}.WorkersFor(100, 1000), 1);
  EXPECT_EQ(Execution{8}.WorkersFor(100, 1 << 30), 8);
  EXPECT_EQ(Execution{8}.WorkersFor(3, 1 << 30), 3);
}

std::string SampleJson(JsonWriter::Style style) {
  JsonWriter json(style);
  json.BeginObject().Key("a").BeginArray().Number(uint8_t{1}).Number(0.1F).EndArray();
  std::string streamed = std::exchange(json.text(), "");
  json.Key("b").BeginObject().EndObject().Key("c").Number(std::numeric_limits<double>::infinity());
  return streamed + json.EndObject().Finish();
}

TEST(JsonWriterTest, HasThreeStyles) {
  EXPECT_EQ(SampleJson(JsonWriter::kCompact), R"({"a":[1,0.1],"b":{},"c":null})");
  EXPECT_EQ(SampleJson(JsonWriter::kSpaced), R"({"a": [1, 0.1], "b": {}, "c": null})");
  EXPECT_EQ(SampleJson(JsonWriter::kIndented),
            "{\n\t\"a\": [\n\t\t1,\n\t\t0.1\n\t],\n\t\"b\": {},\n\t\"c\": null\n}");
  EXPECT_EQ(JsonWriter().BeginLines().Bool(true).BeginLines().EndArray().EndArray().Finish(),
            "[\n  true,\n  []\n]");
}

TEST(JsonWriterTest, StringsAreSafeOnATerminal) {
  EXPECT_EQ(JsonWriter().String("caf\xC3\xA9").Finish(), "\"caf\xC3\xA9\"");
  EXPECT_EQ(JsonWriter().String("\"\x1B\xC2\x9B\xFF").Finish(), R"("\"\u001b\u009b\ufffd")");
}

template <typename Work>
bool RunsOutOfMemory(const Work& work) {
  const absl::Cleanup restorer = [] { memory_is_short = false; };
  memory_is_short = true;
  try {
    work();
    return false;
  } catch (const std::bad_alloc&) {
    return true;
  }
}

// These two show why we wrap Abseil. When the first check of one fails, that wrapper can go.

TEST(OutOfMemoryDeathTest, FormattingThrowsWhereAbseilEndsTheProcess) {
  EXPECT_DEATH(RunsOutOfMemory([] { return absl::StrFormat("%99d", 1); }), "");
  EXPECT_TRUE(RunsOutOfMemory([] { return Formatted("%99d", 1); }));
}

TEST(OutOfMemoryTest, OurTableStaysUsableWhereAbseilsIsCorrupt) {
  // It claims room that it never got, so it must not be destroyed.
  static auto& plain = *new absl::flat_hash_set<int>;
  EXPECT_TRUE(RunsOutOfMemory([] { plain.reserve(100); }));
  EXPECT_GT(plain.capacity(), 0);

  HashSet<int> ours;
  EXPECT_TRUE(RunsOutOfMemory([&] { ours.reserve(100); }));
  EXPECT_TRUE(ours.insert(1).second && ours.size() == 1);
}

}  // namespace
}  // namespace gd::inline base
