#include <cstdint>
#include <limits>
#include <new>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/execution.h"
#include "base/json_writer.h"
#include "base/text.h"
#include "gtest/gtest.h"

namespace gd {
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

}  // namespace
}  // namespace gd
