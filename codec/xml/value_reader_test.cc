#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <utility>

#include "base/text.h"
#include "codec/xml/reader.h"
#include "codec/xml/scalars.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "testing/support/status_matchers.h"

namespace gd::inline codec {
namespace {

// A model with one property, and the text that it views.
struct OneProperty {
  OneProperty(std::string_view tag, std::string_view content)
      : text(Concat("<roblox><Item class='A'><Properties><", tag, " name='P'>", content, "</", tag,
                    "></Properties></Item></roblox>")),
        document(Must(DecodeXml(text))) {}

  Value value() const { return document.Find(0, "P"); }

  std::string text;
  Document document;
};

std::string Tagged(std::string_view tag, std::string_view content) {
  return Concat("<", tag, ">", content, "</", tag, ">");
}

TEST(XmlValueTest, FieldsComeInAnyOrderAndWhatDoesNotFitIsKeptAsText) {
  const struct {
    std::string_view tag, first, last, content = "7";
  } structs[] = {{"UDim", "S", "O"},
                 {"UDim2", "XS", "YO"},
                 {"Vector2", "X", "Y"},
                 {"Vector3", "X", "Z"},
                 {"Vector2int16", "X", "Y"},
                 {"Vector3int16", "X", "Z"},
                 {"Color3", "R", "B"},
                 {"Color3uint8", "R", "B"},
                 {"CoordinateFrame", "X", "R22"},
                 {"Ray", "origin", "direction", "<X>7</X>"},
                 {"Rect2D", "min", "max", "<X>7</X>"},
                 {"Font", "Family", "CachedFaceId", "<url>7</url>"}};
  for (const auto& [tag, first, last, content] : structs) {
    SCOPED_TRACE(tag);
    const std::string a = Tagged(first, content), b = Tagged(last, content);
    const OneProperty usual(tag, a + b), repeated(tag, Concat(a, b, Tagged(first, "9")));
    ASSERT_NE(usual.value().type(), Type::kUnknownXml);
    EXPECT_FALSE(Identical(usual.value(), OneProperty(tag, a).value()));
    EXPECT_TRUE(Identical(usual.value(), OneProperty(tag, b + a).value()));
    EXPECT_TRUE(Identical(usual.value(), repeated.value()));
    EXPECT_THAT(repeated.document.warnings, testing::ElementsAre(testing::HasSubstr("a second")));
    for (const std::string& odd :
         {Concat(a, b, "<W>1</W>"), Tagged(first, "<W>1</W>") + b, a + Tagged(last, "<W>1</W>")}) {
      const OneProperty unknown(tag, odd);
      ASSERT_EQ(unknown.value().type(), Type::kUnknownXml) << odd;
      EXPECT_EQ(unknown.value().as<UnknownXml>().markup, odd);
    }
  }
}

TEST(XmlValueTest, AnInvalidScalarIsAbsentAndOneWithMarkupIsKeptAsText) {
  for (const std::string_view tag : {"bool", "int", "int64", "float", "double", "token",
                                     "BrickColor", "SecurityCapabilities", "UniqueId"}) {
    for (const std::string_view text : {"x", "1x", "--1", "1.x"}) {
      const OneProperty invalid(tag, text);
      EXPECT_FALSE(invalid.value()) << tag << " " << text;
      EXPECT_EQ(invalid.document.warnings.size(), 1) << tag << " " << text;
    }
    EXPECT_EQ(OneProperty(tag, "<a/>").value().type(), Type::kUnknownXml) << tag;
  }
  for (const std::string_view tag : {"NumberRange", "NumberSequence", "ColorSequence"}) {
    for (const std::string_view text : {"<a/>", "1 x", "1"}) {
      EXPECT_EQ(OneProperty(tag, text).value().type(), Type::kUnknownXml) << tag << " " << text;
    }
  }
}

template <typename Integer>
void ExpectClamping() {
  using Range = std::numeric_limits<Integer>;
  const auto parse = [](const std::string& text) {
    Integer value = 3;
    const Parsed parsed = ParseScalar(text, value);
    return std::pair(parsed, value);
  };
  EXPECT_EQ(parse(Concat(Range::max())), std::pair(Parsed::kExact, Range::max()));
  EXPECT_EQ(parse(Concat(Range::max(), "0")), std::pair(Parsed::kClamped, Range::max()));
  EXPECT_EQ(parse(std::string(30, '9')), std::pair(Parsed::kClamped, Range::max()));
  EXPECT_EQ(parse("-1"), std::pair(Parsed::kExact, static_cast<Integer>(-1)));
  EXPECT_EQ(parse("x"), std::pair(Parsed::kInvalid, Integer{3}));
  EXPECT_EQ(parse("1x"), std::pair(Parsed::kInvalid, Integer{3}));
}

TEST(XmlValueTest, IntegersOfEachWidthAreClamped) {
  ExpectClamping<int16_t>();
  ExpectClamping<uint16_t>();
  ExpectClamping<int32_t>();
  ExpectClamping<uint32_t>();
  ExpectClamping<int64_t>();
  ExpectClamping<uint64_t>();
}

}  // namespace
}  // namespace gd::inline codec
