#include "codec/binary/reader.h"

#include <lz4.h>
#include <zstd.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/status.h"
#include "base/text.h"
#include "codec/binary/chunks.h"
#include "codec/binary/format.h"
#include "codec/model/attributes.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "testing/invariants/check_document.h"
#include "testing/support/status_matchers.h"

// These files are put together byte by byte, so that no fault of our writer can hide one here.
namespace gd::inline codec {
namespace {

using namespace std::string_literals;
using namespace std::string_view_literals;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using Numbers = std::vector<int32_t>;

template <typename... T>
std::string Raw(T... values) {
  return (std::string(reinterpret_cast<const char*>(&values), sizeof(T)) + ...);
}

std::string Sized(const std::string& text) {
  return Raw(static_cast<uint32_t>(text.size())) + text;
}

std::string Words(const Numbers& words) {
  std::string bytes;
  for (int shift = 24; shift >= 0; shift -= 8) {
    for (const int32_t word : words) bytes += static_cast<char>(word >> shift);
  }
  return bytes;
}

std::string Ints(Numbers numbers) {
  for (int32_t& number : numbers) number = number < 0 ? -2 * number - 1 : 2 * number;
  return Words(numbers);
}

std::string Floats(const std::vector<float>& floats) {
  Numbers words;
  for (const float each : floats) words.push_back(static_cast<int32_t>(WordOfFloat(each)));
  return Words(words);
}

std::string Referents(Numbers referents) {
  for (size_t i = referents.size(); i-- > 1;) referents[i] -= referents[i - 1];
  return Ints(referents);
}

class File {
 public:
  File() = default;
  // `count` roots of class id 0, whose referents count from 10.
  explicit File(int count) {
    Numbers referents;
    for (int i = 0; i < count; ++i) referents.push_back(10 + i);
    Class(0, "Thing", referents).Parents(referents, Numbers(count, -1));
  }

  File& Add(const std::string& name, const std::string& payload) {
    chunks_.emplace_back(name, payload);
    return *this;
  }
  File& Class(int id, const std::string& name, const Numbers& referents) {
    return Add("INST", Raw(id) + Sized(name) + Raw('\0', static_cast<int>(referents.size())) +
                           Referents(referents));
  }
  File& Parents(const Numbers& children, const Numbers& parents) {
    return Add("PRNT", Raw('\0', static_cast<int>(children.size())) + Referents(children) +
                           Referents(parents));
  }
  File& Property(const std::string& name, char type, const std::string& values) {
    return Add("PROP", Raw(0) + Sized(name) + type + values);
  }
  File& Shared(const std::string& bytes) {
    return Add("SSTR", Raw(0, 1) + std::string(16, 'h') + Sized(bytes));
  }

  std::string Bytes(Compression compression = Compression::kNone) const {
    std::string file = "<roblox!\x89\xff\r\n\x1a\n" + std::string(18, '\0');
    for (const auto& [name, payload] : chunks_) {
      std::string stored(payload.size() * 2 + 100, '\0');
      const auto size = static_cast<int>(payload.size());
      if (compression == Compression::kLz4) {
        stored.resize(LZ4_compress_default(payload.data(), stored.data(), size, size * 2 + 100));
      } else if (compression == Compression::kZstd) {
        stored.resize(ZSTD_compress(stored.data(), stored.size(), payload.data(), size, 1));
      } else {
        stored.clear();
      }
      file += name + Raw(static_cast<int>(stored.size()), size, 0) +
              (stored.empty() ? payload : stored);
    }
    return file + "END\0"s + Raw(0, 9, 0) + "</roblox>";
  }

  Document Read() const {
    Document document = Must(DecodeBinary(Bytes()));
    Must(CheckDocument(document));
    return document;
  }
  std::string Error(const Limits& limits = {}) const {
    return ErrorOf(DecodeBinary(Bytes(Compression::kZstd), {limits}));
  }

 private:
  std::vector<std::pair<std::string, std::string>> chunks_;
};

const std::string kPositions = Floats({1, 4}) + Floats({2, 5}) + Floats({3, 6});

// The types that the public sample files lack, or hold only in part.
File RareTypes() {
  return File(2)
      .Shared("b\0a"s)
      .Add("META", Raw(1) + Sized("Key") + Sized("Value"))
      .Add("SIGN", "signature")
      .Property("Tags", 0x1C, Words({0, 0}))
      .Property("Code", 0x1D, Sized("\x01") + Sized("\x02"))
      .Property("Cell", 0x0F, Raw<int16_t, int16_t, int16_t, int16_t>(1, -2, 3, -4))
      .Property("Frame", 0x10, "\x03\x01" + kPositions)
      .Property("Turn", 0x11, "\x02\0"s + Raw(.1F, .2F, .3F, .4F) + kPositions)
      .Property("Pivot", 0x1E, "\x10\x02\x02" + kPositions + "\x02\0\x01"s)
      .Property("Physics", 0x19, "\x02\x03" + Raw(1.F, 2.F, 3.F, 4.F, 5.F, 6.F))
      .Property("Image", 0x22,
                Ints({2, 1}) + Raw(1) + Sized("rbxassetid://1") + Raw(1) + Referents({11}) + Raw(0))
      .Property("Link", 0x13, Referents({11, 99}))
      .Property("Curve", 0x15, Raw(1, 1.F, 2.F, 3.F, 0))
      .Property("Face", 0x20,
                Sized("a") + "\xBC\x02\x01" + Sized("b") + Sized("") + "\x90\x01\0"s + Sized(""))
      .Property("AttributesSerialize", 0x01,
                Sized(Raw(1) + Sized("To") + "\x25" + Raw(11)) + Sized(""));
}

TEST(BinaryReaderTest, ReadsRareTypes) {
  const Document d = RareTypes().Read();
  EXPECT_THAT(d.warnings, ElementsAre());
  EXPECT_THAT(DecodeTags(d.Find(1, "Tags").bytes()), ElementsAre("b", "a"));
  EXPECT_TRUE(Holds(d.Find(1, "Code"), Type::kBytecode, "\x02"sv));
  EXPECT_TRUE(Holds(d.Find(1, "Cell"), Type::kVector2int16, Vector2int16{3, -4}));
  EXPECT_TRUE(
      Holds(d.Find(0, "Frame"), Type::kCFrame, CFrame{{1, 2, 3}, {1, 0, 0, 0, 0, -1, 0, 1, 0}}));
  EXPECT_EQ(d.Find(1, "Frame").as<CFrame>().undefined_rotation_id, 1);
  EXPECT_TRUE(Holds(d.Find(1, "Turn"), Type::kQuaternionCFrame,
                    QuaternionCFrame{{{4, 5, 6}}, {.1F, .2F, .3F, .4F}, 1}));
  EXPECT_TRUE(Holds(d.Find(0, "Pivot"), Type::kOptionalCFrame, OptionalCFrame{}));
  EXPECT_TRUE(Holds(d.Find(1, "Pivot"), Type::kOptionalCFrame, OptionalCFrame{{{4, 5, 6}}, 1}));
  EXPECT_TRUE(Holds(d.Find(0, "Physics"), Type::kPhysicalProperties, PhysicalProperties{2}));
  EXPECT_TRUE(Holds(d.Find(1, "Physics"), Type::kPhysicalProperties,
                    PhysicalProperties{3, 1, 2, 3, 4, 5, 6}));
  EXPECT_TRUE(Holds(d.Find(0, "Image"), Type::kContent, Content{{}, Content::kObject, 1}));
  EXPECT_TRUE(Holds(d.Find(1, "Image"), Type::kContent, Content{"rbxassetid://1", Content::kUri}));
  EXPECT_TRUE(Holds(d.Find(0, "Link"), Type::kRef, InstanceId{1}));
  EXPECT_TRUE(Holds(d.Find(1, "Link"), Type::kRef, kNoInstance));
  EXPECT_TRUE(Holds(d.Find(0, "Face"), Type::kFont, Font{"a", "b", 700, 1}));
  EXPECT_EQ(d.Find(0, "AttributesSerialize").bytes(), Raw(1) + Sized("To") + "\x25" + Raw(1));
  EXPECT_EQ(d.metadata.at(0).second, "Value");
  EXPECT_EQ(d.unknown_chunks.at(0).bytes, "signature");
}

TEST(BinaryReaderTest, ReadsAUniqueIdAsXmlSpellsIt) {
  const Document d =
      File(1)
          .Property("Id", 0x1F, "\0\x01\xb7\x86\x02\x4e\x93\xe1\xe1\x1e\x4c\x04\x09\xcf\x82\x88"s)
          .Read();
  EXPECT_TRUE(Holds(d.Find(0, "Id"), Type::kUniqueId,
                    UniqueId{0x708f260204e7c144, 0x024e93e1, 0x0001b786}));
}

TEST(BinaryReaderTest, EachCompressionGivesTheSameAndSurvivesDamage) {
  for (const Compression compression :
       {Compression::kNone, Compression::kLz4, Compression::kZstd}) {
    const std::string bytes = RareTypes().Bytes(compression);
    EXPECT_TRUE(SameInstances(Must(DecodeBinary(bytes)), RareTypes().Read()));
    EXPECT_EQ(ErrorOf(CheckDamagedCopies(bytes)), "");
  }
}

// The counts lie around the widths of the vector loops, and the odd row takes every place.
TEST(BinaryReaderTest, OneOddRowIsNeverTakenForAUniformColumn) {
  for (const int count : {1, 2, 15, 16, 17, 33, 273}) {
    for (int odd = -1; odd < count; odd += count > 100 ? 17 : 1) {
      const auto rows = [&](const std::string& usual, const std::string& other) {
        std::string bytes;
        for (int row = 0; row < count; ++row) bytes += row == odd ? other : usual;
        return bytes;
      };
      Numbers ints(count, -70000), links(count, 10);
      const std::string ones = Floats(std::vector<float>(count, 1));
      std::vector<float> floats(count, 1);
      if (odd >= 0) ints[odd] = -70001, links[odd] = -1, floats[odd] = -2.5;
      const Document d =
          File(count)
              .Property("Int", 0x03, Ints(ints))
              .Property("Ref", 0x13, Referents(links))
              .Property("Text", 0x01, rows(Sized("ab"), Sized("ac")))
              .Property("Moved", 0x10, Concat(rows("\x02", "\x02"), ones, ones, Floats(floats)))
              .Property("Turned", 0x10, Concat(rows("\x02", "\x03"), ones, ones, ones))
              .Property("Pivot", 0x1E,
                        Concat("\x10", rows("\x02", "\x02"), ones, ones, ones, "\x02",
                               rows("\x01", "\0"s)))
              .Property(
                  "Uri", 0x22,
                  Ints(Numbers(count, 1)) + Raw(count) + rows(Sized("a"), Sized("b")) + Raw(0, 0))
              .Read();
      for (const Column& column : d.tables[0].columns)
        EXPECT_EQ(column.uniform(), odd < 0 || count == 1) << column.name;
      for (int row = 0; row < count; ++row) {
        ASSERT_EQ(d.Find(row, "Int").as<int32_t>(), ints[row]);
        ASSERT_EQ(d.Find(row, "Ref").as<InstanceId>(), row == odd ? kNoInstance : 0);
        ASSERT_EQ(d.Find(row, "Text").bytes(), row == odd ? "ac" : "ab");
        ASSERT_EQ(d.Find(row, "Moved").as<CFrame>().position.z, floats[row]);
        ASSERT_EQ(d.Find(row, "Turned").as<CFrame>().rotation[4], row == odd ? 0 : 1);
        ASSERT_EQ(d.Find(row, "Pivot").as<OptionalCFrame>().present, row != odd);
        ASSERT_EQ(d.Find(row, "Uri").as<Content>().uri, row == odd ? "b" : "a");
      }
    }
  }
}

TEST(BinaryReaderTest, TakesSiblingOrderFromParentsAndAnyLabels) {
  const Document d = File()
                         .Parents({-7, 900000, 5, 2}, {5, 5, -1, -1})
                         .Class(3, "Unused", {})
                         .Class(77777, "A", {900000, 2})
                         .Class(1, "B", {5, -7})
                         .Read();
  std::string outline;
  for (InstanceId id = 0; id < 4; ++id)
    Append(outline, d.class_name(id), d.tree.descendant_count(id));
  EXPECT_EQ(outline, "B2B0A0A0");
}

TEST(BinaryReaderTest, SkipsAPropertyWithNoType) {
  EXPECT_FALSE(File(1).Add("PROP", Raw(0) + Sized("Empty")).Read().Find(0, "Empty"));
}

TEST(BinaryReaderTest, KeepsWhatItCannotSplitIntoRows) {
  for (const std::string& column : {"\x7F"
                                    "abc"s,
                                    "\x02\x01\x01more"s, "\x19\x04\x04"s, "\x1E\x0E"s}) {
    const Document d = File(2).Property("New", column[0], column.substr(1)).Read();
    ASSERT_EQ(d.Find(1, "New").type(), Type::kUnknownBinary);
    EXPECT_EQ(d.Find(1, "New").as<UnknownBinary>().column, column.substr(1));
    EXPECT_EQ(d.Find(1, "New").as<UnknownBinary>().row_count, 2);
    EXPECT_THAT(d.warnings, ElementsAre(HasSubstr("Thing.New")));
  }
}

TEST(BinaryReaderTest, DoesNotKeepAsBytesWhatPointsOutsideItsColumn) {
  const std::string one_object = Ints({2}) + Raw(0, 1) + Referents({10}) + Raw(0);
  for (const std::string& column :
       {"\x13" + Referents({10}), "\x1C" + Words({0}), "\x22" + one_object}) {
    File file = File(1).Shared("mesh");
    EXPECT_EQ(File(file).Property("P", column[0], column.substr(1)).Error(), "");
    EXPECT_THAT(file.Property("P", column[0], column.substr(1) + "more").Error(),
                HasSubstr("Thing.P: it points to instances or shared strings"));
  }
}

TEST(BinaryReaderTest, AColumnOfAnyTypeNeedsItsBytes) {
  for (char type = 0x01; type <= 0x22; ++type) {
    EXPECT_THAT(File(2).Property("P", type, "").Error(), HasSubstr("Thing.P")) << int{type};
  }
}

TEST(BinaryReaderTest, ColumnsOfEachFixedSizeCountTowardsTheLimit) {
  constexpr int kRowCount = 300;
  std::string values;
  for (int i = 0; i < kRowCount * 24; ++i) values += static_cast<char>(i * 7 % 251);
  for (const char type :
       "\2\3\4\5\6\7\x08\x09\x0A\x0B\x0C\x0D\x0E\x0F\x12\x13\x14\x17\x18\x1A\x1B"s) {
    const std::string file = File(kRowCount).Property("P", type, values).Bytes();
    EXPECT_THAT(ErrorOf(DecodeBinary(file, {{.max_bytes = file.size()}})), HasSubstr("--max-bytes"))
        << int{type};
  }
}

TEST(BinaryReaderTest, WarnsOfRepeatedPropertiesAndInstancesWithNoParent) {
  const Document d = File()
                         .Class(0, "A", {1, 2})
                         .Parents({2}, {-1})
                         .Property("P", 2, "\0\0"s)
                         .Property("P", 2, "\1\1")
                         .Read();
  EXPECT_TRUE(d.Find(1, "P").as<bool>());
  EXPECT_THAT(d.warnings, ElementsAre(HasSubstr("read as roots"), HasSubstr("two PROP chunks")));
}

TEST(BinaryReaderTest, NamesThePlaceAndCauseOfDamage) {
  const auto cut = DecodeBinary(
      File(2).Property("Pivot", 0x1E, "\x10\x02\x02" + kPositions + "\x02\x01").Bytes());
  EXPECT_THAT(ErrorOf(cut), AllOf(HasSubstr("PROP chunk at file byte 111: Thing.Pivot"),
                                  HasSubstr("2 bytes of data, but 1 remain")));
  EXPECT_EQ(PlaceOf(cut.status()).offset, 111);
  EXPECT_THAT(File(1).Property("S", 0x1C, Words({4})).Error(), HasSubstr("shared string 4"));
  EXPECT_THAT(File().Property("P", 2, "").Error(), HasSubstr("no INST chunk declares class id 0"));
  EXPECT_THAT(File(1).Class(0, "B", {3}).Error(), HasSubstr("class id 0 is declared twice"));
  EXPECT_THAT(File(1).Class(1, "B", {10}).Error(), HasSubstr("referent 10 is declared twice"));
  const File two = File().Class(0, "A", {1, 2});
  EXPECT_THAT(two.Error(), HasSubstr("no PRNT chunk"));
  EXPECT_THAT(File(two).Parents({1, 2}, {2, 1}).Error(), HasSubstr("cycle"));
  EXPECT_THAT(File(two).Parents({1, 1}, {-1, 2}).Error(), HasSubstr("two parents"));
  EXPECT_THAT(File(two).Parents({1, 2}, {-1, 8}).Error(), HasSubstr("referent 8 is a parent"));
}

TEST(BinaryReaderTest, RefusesHugeDeclarationsInATinyFile) {
  constexpr int kHuge = 2'000'000'000;
  EXPECT_THAT(File().Add("INST", Raw(0) + Sized("A") + Raw('\0', kHuge)).Error(),
              HasSubstr("0 remain"));
  EXPECT_THAT(File().Add("SSTR", Raw(0, kHuge)).Error(), HasSubstr("0 remain"));
  EXPECT_THAT(File(1).Property("S", 0x15, Raw(kHuge)).Error(), HasSubstr("0 remain"));
  EXPECT_THAT(ErrorOf(DecodeBinary(File(1).Bytes().replace(20, 4, Raw(kHuge)))),
              HasSubstr("--max-instances"));
  EXPECT_THAT(ErrorOf(DecodeBinary(File(1).Bytes().replace(16, 4, Raw(kHuge)))),
              HasSubstr("the header declares"));
  for (const Compression compression : {Compression::kLz4, Compression::kZstd}) {
    EXPECT_THAT(ErrorOf(DecodeBinary(File(1).Bytes(compression).replace(40, 4, Raw(kHuge)))),
                HasSubstr("can hold"));
  }
}

TEST(BinaryReaderTest, RefusesWhatIsPastALimit) {
  constexpr Limits kSmall{.max_bytes = 100'000};
  EXPECT_THAT(File().Add("BOMB", std::string(200'000, 0)).Error(kSmall), HasSubstr("--max-bytes"));
  EXPECT_THAT(File(200)
                  .Shared(std::string(1000, 'x'))
                  .Property("Source", 0x1C, Words(Numbers(200)))
                  .Error(kSmall),
              HasSubstr("--max-bytes"));
  EXPECT_THAT(File(4000).Property("New", 0x7F, "").Error(kSmall), HasSubstr("--max-bytes"));
  EXPECT_THAT(File(3).Error({.max_instances = 2}), HasSubstr("--max-instances"));
  EXPECT_THAT(File().Class(0, "A", {1, 2}).Parents({1, 2}, {-1, 1}).Error({.max_depth = 1}),
              HasSubstr("--max-depth"));
}

}  // namespace
}  // namespace gd::inline codec
