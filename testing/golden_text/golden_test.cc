#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/str_split.h"
#include "base/text.h"
#include "diff/script/diff.h"
#include "gmock/gmock.h"
#include "golden/generate/model.h"
#include "golden/generate/place.h"
#include "golden/generate/property.h"
#include "golden/load/load.h"
#include "golden/path/path.h"
#include "golden/path/quoting.h"
#include "golden/text/first_line.h"
#include "golden/text/model_json.h"
#include "golden/text/writer.h"
#include "gtest/gtest.h"
#include "testing/support/shared_files.h"
#include "testing/support/status_matchers.h"
#include "testing/support/trials.h"

namespace gd::inline harness {
namespace {

namespace fs = std::filesystem;
using SharedDocument = std::shared_ptr<const Document>;
using ::testing::HasSubstr;
using ::testing::StartsWith;

SharedDocument Share(Document document) {
  return std::make_shared<const Document>(std::move(document));
}

std::string Dump(const SharedDocument& document, const ViewOptions& options = {}) {
  return Must(GoldenText(*Must(View::Create(document, options))));
}

std::string FirstDifference(std::string_view a, std::string_view b) {
  const auto at = static_cast<size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
  const size_t start = a.rfind('\n', at == 0 ? 0 : at - 1) + 1;
  return Concat(a.substr(start, 300), "\n--- against ---\n", b.substr(start, 300));
}

// What is wrong with the document's golden, or "".
std::string FaultOfGolden(const SharedDocument& document, const ViewOptions& options) {
  const auto view = Must(View::Create(document, options));
  const std::string text = Must(GoldenText(*view));
  const auto golden = LoadDocumentFromBytes(text, nullptr, "golden");
  if (!golden.ok()) return ErrorOf(golden);
  if (options.raw && (*golden)->instance_count() != document->instance_count()) {
    return "not one block for each instance";
  }
  const auto golden_view =
      Must(View::Create(*golden, Must(ResolveViewOptions({}, {document.get(), golden->get()}))));
  const std::string again = Must(GoldenText(*golden_view));
  if (again != text) return "dumps otherwise:\n" + FirstDifference(text, again);
  const Diff diff = Must(DiffViews(golden_view, view));
  if (diff.equal()) return "";
  const Change& change = diff.changes[0];
  return Concat("differs from its file at ", PathText(*document, change.new_id), " ",
                change.property);
}

void ExpectSoundGoldens(const SharedDocument& document) {
  EXPECT_EQ(FaultOfGolden(document, {}), "");
  EXPECT_EQ(FaultOfGolden(document, {.raw = true}), "") << "raw";
}

TEST(GoldenTest, EveryRealFileEqualsItsGoldenWhichDumpsToItself) {
  GD_SKIP_WITHOUT_SHARED_FILES();
  size_t count = 0;
  for (const char* folder : {"corpus", "vectors"}) {
    for (const std::string& path : SharedModels(folder)) {
      SCOPED_TRACE(path);
      ExpectSoundGoldens(Must(LoadDocument(path)));
      ++count;
    }
  }
  EXPECT_GE(count, (RunsEveryTrial() ? 180 : 1) + 108);
}

TEST(GoldenTest, TwinsHaveTheSameBytes) {
  GD_SKIP_WITHOUT_SHARED_FILES();
  size_t same_count = 0;
  for (const std::string& path : SharedModels("vectors/rbx-test-files")) {
    const fs::path binary = path;
    const fs::path xml = binary.parent_path() / ("xml" + binary.extension().string() + "x");
    if (binary.stem() != "binary" || !fs::exists(xml)) continue;
    const std::string a = Dump(Must(LoadDocument(binary))), b = Dump(Must(LoadDocument(xml)));
    // That part was moved between the two saves.
    const bool truly_differ = binary.parent_path().filename() == "default-inserted-part";
    EXPECT_EQ(a != b, truly_differ) << path << "\n" << FirstDifference(a, b);
    same_count += a == b ? 1 : 0;
  }
  EXPECT_EQ(same_count, 53);
}

TEST(GoldenTest, ModelJsonHasTheBytesOfEveryTestfilesGolden) {
  GD_SKIP_WITHOUT_SHARED_FILES();
  const auto paths = SharedModels("vectors/testfiles");
  EXPECT_EQ(paths.size(), 9);
  for (const std::string& path : paths) {
    const SharedDocument document = Must(LoadDocument(path));
    std::string json;
    Must(WriteModelJson(*document, ModelJsonFormat(*document, path), [&](std::string_view piece) {
      json.append(piece);
      return absl::OkStatus();
    }));
    const std::string expected = ReadTestFile(path + ".golden");
    EXPECT_TRUE(json == expected) << path << "\n" << FirstDifference(json, expected);
  }
}

TEST(GoldenTest, EdgeValuesReadBackFromLinesThatSurviveEditors) {
  for (auto& [name, model] : EdgeCaseModels()) {
    SCOPED_TRACE(name);
    const SharedDocument document = Share(std::move(model));
    ExpectSoundGoldens(document);
    const std::string text = Dump(document, {.raw = true});
    for (const absl::string_view line : absl::StrSplit(text, '\n')) {
      ASSERT_TRUE(IsPrintable(ToStd(line)) && !EndsInWhiteSpace(ToStd(line))) << line;
    }
  }
}

TEST(GoldenTest, RandomModelsEqualTheirGoldensUnderAnyOptions) {
  const auto check = [](Random& random) {
    const SharedDocument document = Share(GenerateModel(random, {.wild = random.Percent(50)}));
    ViewOptions options{random.Percent(50), random.Percent(50), random.Percent(25)};
    if (!options.raw && random.Percent(50) && document->instance_count() > 0) {
      const auto id = static_cast<InstanceId>(random.Below(document->instance_count()));
      (random.Percent(50) ? options.ignore : options.only).push_back(PathText(*document, id));
    }
    const std::string fault = FaultOfGolden(document, options);
    return fault.empty() ? fault : Concat(fault, "\n", Dump(document, options));
  };
  EXPECT_EQ(CheckProperty(Trials(2000), check), "");
}

TEST(GoldenTest, AGeneratedPlaceEqualsItsGolden) {
  ExpectSoundGoldens(Share(GeneratePlace(1, Trials(20'000))));
}

TEST(GoldenTest, FrozenGoldensOfVersion1StillEqualTheirModels) {
  size_t count = 0;
  for (const fs::path& path : fs::directory_iterator("testdata/frozen/goldens")) {
    if (path.extension() != ".golden") continue;
    const SharedDocument golden = Must(LoadDocument(path));
    const SharedDocument model = Must(LoadDocument(fs::path(path).replace_extension()));
    const ViewOptions options = Must(ResolveViewOptions({}, {golden.get()}));
    const Diff diff =
        Must(DiffViews(Must(View::Create(golden, options)), Must(View::Create(model, options))));
    EXPECT_TRUE(diff.equal()) << path;
    EXPECT_EQ(Dump(golden, options), ReadTestFile(path));
    ++count;
  }
  EXPECT_GE(count, 3);
}

TEST(LoadTest, TheContentDecidesAndErrorsNameTheFile) {
  const auto encoding = [](std::string_view bytes) {
    return Must(LoadDocumentFromBytes(bytes, nullptr, "x"))->encoding;
  };
  EXPECT_EQ(encoding(""), Encoding::kNone);
  EXPECT_EQ(encoding("#+unit: A\n#goldendiff 1\n"), Encoding::kGolden);
  EXPECT_EQ(encoding("#+unit: A\n<roblox version=\"4\"></roblox>"), Encoding::kXml);
  EXPECT_THAT(ErrorOf(LoadDocumentFromBytes("#goldendiff 1\nPart", nullptr, "a.golden")),
              StartsWith("a.golden: line 2: "));
  EXPECT_THAT(ErrorOf(LoadDocument("no/such.rbxm")), HasSubstr("no/such.rbxm: "));
}

}  // namespace
}  // namespace gd::inline harness
