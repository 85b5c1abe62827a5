#ifndef GOLDENDIFF_DIFF_REPORT_TEST_DIFFS_H_
#define GOLDENDIFF_DIFF_REPORT_TEST_DIFFS_H_

#include <memory>
#include <string>
#include <string_view>

#include "absl/strings/str_replace.h"
#include "base/text.h"
#include "diff/report/report.h"
#include "diff/script/diff.h"
#include "golden/load/load.h"
#include "golden/view/view.h"
#include "testing/support/status_matchers.h"

// Tests write their models as goldens, without the first line.
namespace gd::inline diff {

inline Diff DiffOfGoldens(std::string_view old_text, std::string_view new_text,
                          const ViewOptions& options = {}) {
  const auto view_of = [&](std::string_view text) {
    const auto bytes = std::make_shared<std::string>(Concat("#goldendiff 1 raw ordered\n", text));
    return Must(View::Create(Must(LoadDocumentFromBytes(*bytes, bytes, "")), options));
  };
  return Must(DiffViews(view_of(old_text), view_of(new_text)));
}

// Repeats the text, with each "$" as the numbers from 1.
inline std::string Numbered(std::string_view text, int count) {
  std::string result;
  for (int i = 1; i <= count; ++i) result += absl::StrReplaceAll(ToAbsl(text), {{"$", Concat(i)}});
  return result;
}

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_REPORT_TEST_DIFFS_H_
