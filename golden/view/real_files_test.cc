#include <algorithm>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "golden/load/load.h"
#include "golden/text/writer.h"
#include "golden/view/test_model.h"
#include "gtest/gtest.h"
#include "testing/support/shared_files.h"

namespace gd::inline golden {
namespace {

std::shared_ptr<const View> Open(const std::string& path) {
  return Must(View::Create(Must(LoadDocument(path)), {}));
}

std::vector<Hash128> SortedContent(const View& view) {
  std::vector<Hash128> hashes;
  for (InstanceId id = 0; id < view.instance_count(); ++id) {
    if (view.shown(id)) hashes.push_back(view.content_hash(id));
  }
  std::ranges::sort(hashes);
  return hashes;
}

void ExpectOneView(const std::string& binary_path, const std::string& xml_path) {
  const auto binary = Open(binary_path), xml = Open(xml_path);
  EXPECT_TRUE(SortedContent(*binary) == SortedContent(*xml)) << binary_path;
  EXPECT_EQ(Must(GoldenText(*binary)), Must(GoldenText(*xml))) << binary_path;
}

TEST(RealFilesTest, BinaryAndXmlSavesHaveOneView) {
  GD_SKIP_WITHOUT_SHARED_FILES();
  int pair_count = 0;
  for (const std::filesystem::path path : SharedModels("vectors/rbx-test-files")) {
    const auto xml_path = path.parent_path() / ("xml" + path.extension().string() + "x");
    if (path.stem() != "binary" || !exists(xml_path)) continue;
    ++pair_count;
    if (path.parent_path().filename() == "default-inserted-part") {
      // Its author inserted the part twice, in different places.
      EXPECT_EQ(Changes(*Open(path), *Open(xml_path)), "CFrame");
    } else {
      ExpectOneView(path, xml_path);
    }
  }
  EXPECT_EQ(pair_count, 54);
  const std::string folder = SharedPath("corpus/files/MaximumADHD+Roblox-File-Format");
  ExpectOneView(folder + "/Binary.rbxl", folder + "/Xml.rbxlx");
  EXPECT_TRUE(SortedContent(*Open(folder + "/Files-Binary.rbxl")) ==
              SortedContent(*Open(folder + "/Files-Xml.rbxlx")));
}

// Each pair was saved by two releases of Studio or Rojo.
TEST(RealFilesTest, ASaveByAnotherReleaseChangesNoProperty) {
  GD_SKIP_WITHOUT_SHARED_FILES();
  int pair_count = 0;
  for (const HistoryPair& pair : HistoryPairs()) {
    if (!pair.name.ends_with("Pine_Tree_1-01") && !pair.name.ends_with("Format+Binary-01"))
      continue;
    ++pair_count;
    // One of them also lost an instance.
    EXPECT_TRUE(std::ranges::includes(SortedContent(*Open(pair.old_path)),
                                      SortedContent(*Open(pair.new_path))))
        << pair.name;
  }
  EXPECT_EQ(pair_count, 2);
}

}  // namespace
}  // namespace gd::inline golden
