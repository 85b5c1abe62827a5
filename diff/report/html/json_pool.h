#ifndef GOLDENDIFF_DIFF_REPORT_HTML_JSON_POOL_H_
#define GOLDENDIFF_DIFF_REPORT_HTML_JSON_POOL_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "base/hash_table.h"
#include "base/json_writer.h"
#include "diff/report/entries/entry.h"

namespace gd::inline diff {

// A writer of the page's data, which has no white space, with an array already open.
JsonWriter OpenArray();

// An array of strings in which every second one is emphasized: paths, and words that changed.
JsonWriter& WritePhrase(JsonWriter& json, const Phrase& phrase);

// Bytes as a string in Base64.
JsonWriter& WriteBytes(JsonWriter& json, std::span<const std::byte> bytes);

// Holds each distinct JSON value once. A place repeats most of its names, values and scripts.
class JsonPool {
 public:
  // These return the value's index.
  uint32_t Intern(const std::string& json);
  uint32_t InternText(std::string_view bytes);  // What is unsafe to show becomes visible escapes.

  size_t size() const { return size_; }
  std::string Finish() { return values_.EndArray().Finish(); }

 private:
  HashMap<std::string, uint32_t> indexes_;
  JsonWriter values_ = OpenArray();
  size_t size_ = 0;  // In bytes.
};

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_REPORT_HTML_JSON_POOL_H_
