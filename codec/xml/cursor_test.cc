#include "codec/xml/cursor.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/numbers.h"
#include "base/text.h"
#include "gtest/gtest.h"
#include "pugixml.hpp"
#include "testing/support/shared_files.h"
#include "testing/support/status_matchers.h"

// Holds the tokenizer against pugixml. They differ by design in three ways, which the oracle
// undoes:
// `&#128;` to `&#255;` are single bytes, line ends stay as they are, and the indentation round
// CDATA is no part of the text.
namespace gd::inline codec {
namespace {

std::string WithByteReferencesExpanded(std::string_view xml) {
  std::string expanded;
  size_t copied = 0, cdata = xml.find("<![CDATA[");
  for (size_t at = 0; (at = xml.find("&#", at)) != std::string_view::npos; ++at) {
    while (cdata < at) {
      const size_t end = xml.find("]]>", cdata);
      if (at < end) at = xml.find("&#", end);
      cdata = xml.find("<![CDATA[", end);
    }
    if (at == std::string_view::npos) break;
    int code = 0;
    if (xml.substr(at, 6).ends_with(';') &&
        absl::SimpleAtoi(ToAbsl(xml.substr(at + 2, 3)), &code) && code >= 128 && code < 256) {
      expanded.append(xml.substr(copied, at - copied)).push_back(static_cast<char>(code));
      copied = at + 6;
    }
  }
  return expanded.append(xml.substr(copied));
}

std::string TextOf(pugi::xml_node element) {
  std::string text;
  for (const pugi::xml_node piece : element) {
    const std::string_view value = piece.value();
    const bool is_indent = piece.type() == pugi::node_pcdata &&
                           std::ranges::all_of(value, IsXmlSpace) &&
                           value.find('\n') != std::string_view::npos;
    const bool is_first =
        !piece.previous_sibling() && piece.next_sibling().type() == pugi::node_cdata;
    const bool is_last =
        !piece.next_sibling() && piece.previous_sibling().type() == pugi::node_cdata;
    if (!is_indent || !(is_first || is_last)) text += value;
  }
  return text;
}

// The first difference in an element whose start tag the cursor has read, or nothing.
std::string FirstDifference(XmlCursor& cursor, const XmlElement& element, pugi::xml_node expected) {
  const auto problem = [&](std::string_view what) {
    return Concat("line ", cursor.LineOf(element.start()), ": ", what);
  };
  if (element.tag != expected.name()) return problem("the tag");
  size_t attribute_count = 0;
  for (const pugi::xml_attribute attribute : expected.attributes()) {
    if (cursor.Attribute(element, attribute.name()) != attribute.value())
      return problem(attribute.name());
    ++attribute_count;
  }
  if (XmlCursor::AttributeCount(element) != attribute_count) return problem("too many attributes");
  const auto is_element = [](pugi::xml_node node) { return node.type() == pugi::node_element; };
  if (!expected.find_child(is_element)) {
    return cursor.ReadText(element) == TextOf(expected) ? "" : problem("the text");
  }
  XmlElement child;
  for (const pugi::xml_node node : expected) {
    if (!is_element(node)) continue;
    if (!cursor.NextChild(element, child)) return problem("too few children");
    if (std::string found = FirstDifference(cursor, child, node); !found.empty()) return found;
  }
  return cursor.NextChild(element, child) ? problem("too many children") : "";
}

// Returns false for text that is not well-formed. No XML has a NUL.
bool CompareWithPugixml(std::string_view xml) {
  if (!xml.starts_with('<') || xml.starts_with("<roblox!") ||
      xml.find("&#0;") != std::string_view::npos)
    return false;
  const std::string expanded = WithByteReferencesExpanded(xml);
  pugi::xml_document expected;
  constexpr unsigned kOptions = pugi::parse_cdata | pugi::parse_escapes | pugi::parse_ws_pcdata;
  if (!expected.load_buffer(expanded.data(), expanded.size(), kOptions, pugi::encoding_utf8))
    return false;
  Document document;
  XmlCursor cursor(xml, /*max_depth=*/1000, document);
  XmlElement root;
  cursor.SkipMisc();
  EXPECT_TRUE(cursor.ReadStartTag(root));
  EXPECT_EQ(FirstDifference(cursor, root, expected.document_element()), "");
  EXPECT_EQ(ErrorOf(cursor.status()), "");
  return true;
}

void AppendRandomElement(std::mt19937& random, int depth, std::string& xml) {
  const auto pick = [&](const std::vector<std::string>& from) {
    return from[random() % from.size()];
  };
  const auto space = [&] { return pick({"", "", " ", "\n\t", "\r\n"}); };
  const auto text = [&] {
    return pick({"a", " b ", "x\r\ny", "&lt;&amp;amp;&gt;", "&quot;&apos;", "&#10;z", "&#200;",
                 "&#x41;", "&#8595;", "&#x1F600;", "\xC3\xA9", ">", "/", "="});
  };
  const std::string tag = pick({"Item", "a", "x:y", "b-c.d_1"});
  xml += "<" + tag;
  for (size_t count = random() % 3; count > 0; --count) {
    const std::string quote = pick({"\"", "'"});
    for (const std::string& piece : {Concat(" ", space(), "n", count), space() + "=", space(),
                                     quote, text(), std::string(quote == "'" ? "\"" : "'"), quote})
      xml += piece;
  }
  xml += space();
  if (random() % 6 == 0) return void(xml += "/>");
  xml += ">";
  const bool has_children = depth > 0 && random() % 3 != 0;
  for (size_t count = random() % 5; count > 0; --count) {
    if (random() % 4 == 0) xml += pick({"<!-- <a> - & -->", "<?pi <b> ?>"});
    if (has_children) {
      AppendRandomElement(random, depth - 1, xml += space());
    } else {
      xml += random() % 3 == 0
                 ? pick({"<![CDATA[ <a>&#200;]]]>", "<![CDATA[]]>", "<![CDATA[\r\n]]>"})
                 : text();
    }
  }
  xml += "</" + tag + space() + ">";
}

TEST(XmlCursorTest, ReadsGeneratedXmlAsPugixmlDoes) {
  for (uint32_t seed = 0; seed < 500 && !HasFailure(); ++seed) {
    std::mt19937 random(seed);
    std::string xml = seed % 2 == 0 ? "<?xml version='1.0'?>\n<!DOCTYPE roblox>\n<!-- c -->" : "";
    AppendRandomElement(random, /*depth=*/3, xml);
    SCOPED_TRACE(xml);
    EXPECT_TRUE(CompareWithPugixml(xml));
  }
}

TEST(XmlCursorTest, ReadsRealFilesAsPugixmlDoes) {
  GD_SKIP_WITHOUT_SHARED_FILES();
  int compared_count = 0;
  for (const char* folder : {"corpus/files", "vectors"}) {
    for (const std::string& path : SharedModels(folder)) {
      SCOPED_TRACE(path);
      compared_count += CompareWithPugixml(ReadTestFile(path)) ? 1 : 0;
    }
  }
  RecordProperty("compared", compared_count);
  EXPECT_GT(compared_count, 50);
}

}  // namespace
}  // namespace gd::inline codec
