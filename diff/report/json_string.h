#ifndef GOLDENDIFF_DIFF_REPORT_JSON_STRING_H_
#define GOLDENDIFF_DIFF_REPORT_JSON_STRING_H_

#include <string>
#include <string_view>

namespace gd {

// Appends any bytes as a JSON string that is safe on a terminal. Invalid UTF-8 becomes U+FFFD.
void AppendJsonString(std::string& text, std::string_view bytes);

}  // namespace gd

#endif  // GOLDENDIFF_DIFF_REPORT_JSON_STRING_H_
