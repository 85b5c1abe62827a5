// The readers' own sweeps stop at a valid Document. These go on to its golden and its files.

#include <cstddef>
#include <string>
#include <string_view>

#include "golden/load/load.h"
#include "golden/save/save.h"
#include "golden/text/writer.h"
#include "gtest/gtest.h"
#include "testing/fuzz/blob_checks.h"
#include "testing/fuzz/checks.h"
#include "testing/fuzz/reader_checks.h"
#include "testing/fuzz/targets.h"
#include "testing/support/status_matchers.h"
#include "testing/support/trials.h"

namespace gd::inline harness {
namespace {

constexpr std::string_view kSweptXml = R"(#+unit: Car
<roblox version="4"><Meta name="a">b</Meta><Item class="Model"><Properties>
<string name="Name">Car</string><Ref name="PrimaryPart">p</Ref>
<SharedString name="ModelMeshData">k</SharedString></Properties>
<Item class="Part" referent="p"><Properties><float name="Transparency">0.25</float>
<BinaryString name="AttributesSerialize">AQAAAAEAAABBAwE=</BinaryString></Properties></Item>
<Item class="Script"><Properties><ProtectedString name="Source"><![CDATA[a
bc]]></ProtectedString></Properties></Item></Item>
<SharedStrings><SharedString md5="k">bWVzaA==</SharedString></SharedStrings></roblox>)";

SharedDocument SweptModel() { return Must(LoadDocumentFromBytes(kSweptXml, nullptr, "")); }

void ExpectEveryChangeIsSound(std::string file, void (*check)(std::string_view)) {
  for (size_t at = 0; at < file.size(); at += 100 / Trials(100)) {
    const char original = file[at];
    for (const int byte : {original ^ 1, original ^ 0x80, 0, 0xFF}) {
      file[at] = static_cast<char>(byte);
      ASSERT_EQ(FaultOf({.check = check}, file), "") << "byte " << at << " set to " << byte;
    }
    file[at] = original;
  }
}

void ExpectDamageIsSeen(const std::string& file) {
  for (size_t size = 1; size < file.size(); ++size) {
    ASSERT_FALSE(LoadDocumentFromBytes(file.substr(0, size), nullptr, "").ok()) << size;
  }
  ExpectEveryChangeIsSound(file, CheckModelReader);
}

TEST(SweepTest, BinaryOfEachCompression) {
  for (const auto compression :
       {ChunkCompression::kNone, ChunkCompression::kLz4, ChunkCompression::kZstd}) {
    ExpectDamageIsSeen(Must(EncodeDocument(*SweptModel(), Encoding::kBinary, {compression})));
  }
}

TEST(SweepTest, Xml) { ExpectDamageIsSeen(std::string(kSweptXml)); }

// Some blobs have no end mark, so a cut one may decode. It must then keep the invariants.
TEST(SweepTest, BlobsOfEachKind) {
  for (const FuzzTarget& target : {FuzzTarget{"terrain", CheckTerrainBlob, TerrainSeeds},
                                   {"mesh", CheckMeshBlob, MeshSeeds},
                                   {"parts", CheckPartsBlob, PartsSeeds},
                                   {"fields", CheckFieldsBlob, FieldsSeeds}}) {
    SCOPED_TRACE(target.name);
    for (const std::string& blob : target.seeds()) {
      for (size_t size = 0; size < blob.size(); ++size) {
        ASSERT_EQ(FaultOf(target, blob.substr(0, size)), "") << size;
      }
      ExpectEveryChangeIsSound(blob, target.check);
    }
  }
}

// It has no end mark. Only its final newline can go unnoticed.
TEST(SweepTest, ACutGoldenIsAnErrorOrDiffersFromItsFile) {
  const SharedDocument model = SweptModel();
  const std::string golden = Must(GoldenText(*Must(View::Create(model, {}))));
  for (size_t size = 0; size + 1 < golden.size(); ++size) {
    const std::string cut = golden.substr(0, size);
    ASSERT_EQ(FaultOf({.check = CheckGoldenReader}, cut), "") << cut;
    const auto document = LoadDocumentFromBytes(cut, nullptr, "");
    ASSERT_TRUE(!document.ok() || !DiffOf(*document, model, {}).equal()) << cut;
  }
  ExpectEveryChangeIsSound(golden, CheckGoldenReader);
}

}  // namespace
}  // namespace gd::inline harness
