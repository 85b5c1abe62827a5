#include <cstddef>
#include <new>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/str_replace.h"
#include "base/text.h"
#include "golden/path/path.h"
#include "golden/path/quoting.h"
#include "lib/suite/results.h"
#include "pugixml.hpp"

namespace gd::inline lib {
namespace {

// Builds XML. pugixml reports a failed allocation only by its results.
class XmlNode {
 public:
  explicit XmlNode(pugi::xml_node node) : node_(node) {}

  XmlNode Child(const char* tag) { return XmlNode(node_.append_child(tag)); }
  XmlNode& Set(const char* name, std::string_view printable) {
    if (!node_.append_attribute(name).set_value(Allowed(printable).c_str())) throw std::bad_alloc();
    return *this;
  }
  void SetText(std::string_view printable) {
    if (!node_.text().set(Allowed(printable).c_str())) throw std::bad_alloc();
  }

 private:
  // XML also forbids the last two code points of the first plane.
  static std::string Allowed(std::string_view printable) {
    return absl::StrReplaceAll(ToAbsl(printable),
                               {{"\xEF\xBF\xBE", "\\u{FFFE}"}, {"\xEF\xBF\xBF", "\\u{FFFF}"}});
  }

  pugi::xml_node node_;
};

// A corpus's results as CI should count them: what fails the run fails, and nothing else.
SuiteResults AsPlainTests(const SuiteResults& corpus) {
  SuiteResults plain;
  for (const SourceResult& source : corpus.sources) {
    if (!source.error.empty()) {
      plain.tests.push_back(Failed(source.name, failure::kUnreadable, source.error));
    }
    for (TestResult test : corpus.TestsOf(source)) {
      if (test.outcome == Outcome::kFailed && !source.IsRegression(test)) {
        test = Skipped(test.file, Concat("known to fail: ", test.first_line()));
      }
      test.file = Concat(source.name, "/", test.file);
      plain.tests.push_back(std::move(test));
    }
  }
  return plain;
}

struct TextCollector : pugi::xml_writer {
  void write(const void* data, size_t size) override {
    text.append(static_cast<const char*>(data), size);
  }
  std::string text;
};

}  // namespace

std::string JunitReport(const SuiteResults& results) {
  if (!results.sources.empty()) return JunitReport(AsPlainTests(results));
  pugi::xml_document document;
  XmlNode(document.append_child(pugi::node_declaration))
      .Set("version", "1.0")
      .Set("encoding", "UTF-8");
  XmlNode suite(document);
  for (const char* tag : {"testsuites", "testsuite"}) {
    suite = suite.Child(tag);
    suite.Set("name", "goldendiff").Set("tests", Concat(results.tests.size()));
    suite.Set("failures", Concat(results.Count(Outcome::kFailed))).Set("errors", "0");
    suite.Set("skipped", Concat(results.Count(Outcome::kSkipped)));
  }
  for (const TestResult& test : results.tests) {
    const std::string file = Printable(test.file), message = WithoutColors(test.message);
    XmlNode entry = suite.Child("testcase");
    entry.Set("classname", file).Set("file", file);
    entry.Set("name", test.unit.empty() ? file : Concat("unit ", PathText(test.unit)));
    if (test.outcome == Outcome::kFailed) {
      entry.Child("failure")
          .Set("type", test.kind)
          .Set("message", WithoutColors(test.first_line()))
          .SetText(message);
    } else if (test.outcome == Outcome::kSkipped) {
      entry.Child("skipped").Set("message", message);
    }
  }
  TextCollector collector;
  document.save(collector, "  ");
  return std::move(collector.text);
}

}  // namespace gd::inline lib
