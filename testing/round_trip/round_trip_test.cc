#include "testing/round_trip/round_trip.h"

#include <string>
#include <utility>
#include <vector>

#include "golden/generate/model.h"
#include "golden/generate/place.h"
#include "golden/generate/property.h"
#include "gtest/gtest.h"
#include "testing/support/shared_files.h"
#include "testing/support/trials.h"

namespace gd::inline harness {
namespace {

// Through each encoding, and from there through the other.
std::string ConversionDifferences(const SharedDocument& original) {
  const SharedDocument binary = Reread(*original, Encoding::kBinary);
  const SharedDocument xml = Reread(*original, Encoding::kXml);
  std::string problems;
  const auto check = [&](const std::string& route, const SharedDocument& copy) {
    const std::string differences = RawDifferences(original, copy);
    if (!differences.empty()) problems += route + ":\n" + differences;
  };
  check("binary", binary);
  check("XML", xml);
  if (original->encoding != Encoding::kBinary)
    check("binary, XML", Reread(*binary, Encoding::kXml));
  if (original->encoding != Encoding::kXml) check("XML, binary", Reread(*xml, Encoding::kBinary));
  return problems;
}

void ExpectRoundTrips(const std::string& folder) {
  const std::vector<std::string> paths = SharedModels(folder);
  ASSERT_FALSE(paths.empty());
  for (const std::string& path : paths) {
    SCOPED_TRACE(path);
    EXPECT_NO_THROW({
      const SharedDocument original = Decode(ReadTestFile(path));
      const SharedDocument same = Reread(*original, original->encoding);
      EXPECT_EQ(LostBits(*original, *same), "");
      EXPECT_EQ(original->service_marks, same->service_marks);
      EXPECT_EQ(ConversionDifferences(original), "");
    });
  }
}

TEST(RoundTripTest, RealFilesSurviveBothEncodings) {
  GD_SKIP_WITHOUT_SHARED_FILES();
  ExpectRoundTrips("corpus");
}

TEST(RoundTripTest, TestVectorsSurviveBothEncodings) {
  GD_SKIP_WITHOUT_SHARED_FILES();
  ExpectRoundTrips("vectors/rbx-test-files/models");
  ExpectRoundTrips("vectors/rbx-test-files/places");
}

TEST(RoundTripTest, GeneratedModelsSurviveBothEncodings) {
  EXPECT_EQ(
      CheckProperty(Trials(1000),
                    [](Random& random) {
                      return ConversionDifferences(Share(GenerateModel(random, {.wild = true})));
                    }),
      "");
}

TEST(RoundTripTest, EdgeCasesKeepTheirBits) {
  for (auto& [name, document] : EdgeCaseModels()) {
    SCOPED_TRACE(name);
    const SharedDocument original = Share(std::move(document));
    EXPECT_EQ(LostBits(*original, *Reread(*original, Encoding::kBinary)), "");
    EXPECT_EQ(ConversionDifferences(original), "");
    // XML has no tag or no flag for some forms of these, which the view knows to be equal.
    if (name == "BrickColor" || name == "Content" || name == "PhysicalProperties") continue;
    EXPECT_EQ(LostBits(*original, *Reread(*original, Encoding::kXml)), "");
  }
}

TEST(RoundTripTest, PlaceSurvivesEachCompression) {
  const SharedDocument place = Share(GeneratePlace(1, 5000));
  for (const auto compression :
       {ChunkCompression::kLz4, ChunkCompression::kZstd, ChunkCompression::kNone}) {
    EXPECT_EQ(LostBits(*place, *Reread(*place, Encoding::kBinary, {compression})), "");
  }
  EXPECT_EQ(ConversionDifferences(place), "");
}

TEST(RoundTripTest, EmptyModelSurvives) { EXPECT_EQ(ConversionDifferences(Share({})), ""); }

}  // namespace
}  // namespace gd::inline harness
