#ifndef GOLDENDIFF_DIFF_REPORT_HTML_JSON_POOL_H_
#define GOLDENDIFF_DIFF_REPORT_HTML_JSON_POOL_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "base/hash_table.h"
#include "base/text.h"
#include "diff/report/entry.h"

namespace gd {

// Any bytes as a JSON string, with what is unsafe to show turned into visible escapes.
std::string PrintableJson(std::string_view bytes);

// An array of strings in which every second one is emphasized: paths, and words that changed.
std::string PhraseJson(const Phrase& phrase);

class JsonArray {
 public:
  // Takes a number, or text that is JSON already.
  template <typename Element>
  void Add(const Element& element) {
    Append(json_, json_.size() > 1 ? "," : "", element);
  }
  size_t size() const { return json_.size(); }
  std::string Finish() { return std::move(json_ += ']'); }

 private:
  std::string json_ = "[";
};

// Holds each distinct JSON value once. A place repeats most of its names, values and scripts.
class JsonPool {
 public:
  // These return the value's index.
  uint32_t Intern(const std::string& json);
  uint32_t InternText(std::string_view bytes);

  size_t size() const { return values_.size(); }
  std::string Finish() { return values_.Finish(); }

 private:
  HashMap<std::string, uint32_t> indexes_;
  JsonArray values_;
};

}  // namespace gd

#endif  // GOLDENDIFF_DIFF_REPORT_HTML_JSON_POOL_H_
