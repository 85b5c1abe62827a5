#include "diff/report/json_string.h"

#include <algorithm>
#include <string>
#include <string_view>

#include "golden/path/quoting.h"
#include "nlohmann/json.hpp"

namespace gd {

void AppendJsonString(std::string& text, std::string_view bytes) {
  // A large report has tens of millions of names, and the library allocates for each.
  if (std::ranges::all_of(bytes,
                          [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; })) {
    text += '"';
    text += bytes;
    text += '"';
    return;
  }
  text += nlohmann::json(bytes).dump(-1, ' ', /*ensure_ascii=*/!IsPrintable(bytes),
                                     nlohmann::json::error_handler_t::replace);
}

}  // namespace gd
