#include "codec/read/decode_model.h"

#include <string>
#include <string_view>

#include "absl/strings/str_replace.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "testing/invariants/check_document.h"
#include "testing/support/status_matchers.h"

namespace gd::inline codec {
namespace {

using namespace std::string_literals;
using ::testing::HasSubstr;

const std::string kXml =
    "<roblox>\n<Item class='A'><Properties>\n<string "
    "name='Name'>é↓😀</string>\n</Properties></Item></roblox>\n";
const std::string kBinary =
    "<roblox!\x89\xff\r\n\x1a\n" + std::string(18, 0) + "END" + std::string(13, 0);

std::string ErrorFor(const std::string& bytes) { return ErrorOf(DecodeModel(bytes, nullptr)); }

std::string Utf16(bool big_endian, std::u16string_view mark) {
  const std::u16string text = std::u16string(mark) +
                              u"<roblox><Item class='A'><Properties><string "
                              u"name='Name'>é↓😀</string></Properties></Item></roblox>";
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += {static_cast<char>(big_endian ? unit >> 8 : unit),
              static_cast<char>(big_endian ? unit : unit >> 8)};
  }
  return bytes;
}

TEST(DecodeModelTest, TheContentDecidesTheEncoding) {
  EXPECT_EQ(Must(DecodeModel("", nullptr)).encoding, Encoding::kNone);
  EXPECT_EQ(Must(DecodeModel(kXml, nullptr)).encoding, Encoding::kXml);
  EXPECT_EQ(Must(DecodeModel(kBinary, nullptr)).encoding, Encoding::kBinary);
}

TEST(DecodeModelTest, XmlReadsTheSameHoweverItWasSaved) {
  for (const std::string& saved :
       {"\xEF\xBB\xBF" + kXml, absl::StrReplaceAll(kXml, {{"\n", "\r\n  "}}),
        Utf16(false, u"\uFEFF"), Utf16(true, u"\uFEFF"), Utf16(false, u""), Utf16(true, u""),
        "<?xml version='1.0'?>\n<!DOCTYPE roblox>\n<!-- a -->" + kXml + "<!-- b -->"}) {
    EXPECT_TRUE(SameInstances(Must(DecodeModel(saved, nullptr)), Must(DecodeModel(kXml, nullptr))))
        << saved;
  }
}

TEST(DecodeModelTest, NamesWrongInputs) {
  EXPECT_THAT(ErrorFor("version https://git-lfs.github.com/spec/v1\noid sha256:ab\nsize 3\n"),
              HasSubstr("git lfs pull"));
  EXPECT_THAT(ErrorFor("<roblox>\n<<<<<<< HEAD\n=======\n>>>>>>> b\n</roblox>"),
              HasSubstr("line 2: the file has conflict markers"));
  EXPECT_THAT(ErrorFor(absl::StrReplaceAll(kBinary, {{"\r\n", "\n"}})),
              HasSubstr("line-ending conversion"));
  EXPECT_THAT(ErrorFor(absl::StrReplaceAll(kBinary, {{"\x1a\n", "\x1a\r\n"}})),
              HasSubstr("line-ending conversion"));
  EXPECT_THAT(ErrorFor(absl::StrReplaceAll(kBinary, {{"\x89\xff", "\uFFFD\uFFFD"}})),
              HasSubstr("saved as text"));
  for (const size_t size : {3, 10, 32, 40}) {
    EXPECT_THAT(ErrorFor(kBinary.substr(0, size)), HasSubstr("cut short"));
    EXPECT_THAT(ErrorFor(kXml.substr(0, size)), HasSubstr("cut short"));
  }
  EXPECT_THAT(ErrorFor("local part = script.Parent\n"), HasSubstr("Lua"));
  EXPECT_THAT(ErrorFor("\n<!DOCTYPE html>\n<html><body>404"), HasSubstr("web page"));
  EXPECT_THAT(ErrorFor("<?xml version='1.0'?><Error/>"), HasSubstr("root is not <roblox>"));
  EXPECT_THAT(ErrorFor("{\"name\": \"game\"}"), HasSubstr("JSON"));
  EXPECT_THAT(ErrorFor("\x1f\x8b\x08"), HasSubstr("gzip"));
  EXPECT_THAT(ErrorFor(std::string(99, 0)), HasSubstr("zeros"));
  EXPECT_THAT(ErrorFor("\x1b[2J"), HasSubstr("`\\x1b[2J`"));
  EXPECT_THAT(ErrorFor("\xFF\xFE\0\0"s), HasSubstr("UTF-32"));
  EXPECT_THAT(ErrorFor(Utf16(false, u"\uFEFF") + "x"), HasSubstr("UTF-16"));
}

TEST(DecodeModelTest, CanBeCancelled) {
  const ReadOptions options{.execution = {.progress = [](auto...) { return false; }}};
  EXPECT_TRUE(absl::IsCancelled(DecodeModel(kXml, nullptr, options).status()));
  EXPECT_TRUE(absl::IsCancelled(DecodeModel(kBinary, nullptr, options).status()));
}

}  // namespace
}  // namespace gd::inline codec
