#include "golden/text/first_line.h"

#include <algorithm>
#include <array>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "base/status.h"
#include "base/text.h"
#include "golden/path/quoting.h"
#include "golden/text/lines.h"

namespace gd::inline golden {
namespace {

constexpr std::string_view kMagic = "#goldendiff";
constexpr std::string_view kVersion = "1";

constexpr std::array<std::pair<std::string_view, bool ViewOptions::*>, 3> kSwitches = {{
    {"raw", &ViewOptions::raw},
    {"ordered", &ViewOptions::ordered},
    {"scriptable", &ViewOptions::scriptable_only},
}};
using Patterns = std::vector<std::string>;
constexpr std::array<std::pair<std::string_view, Patterns ViewOptions::*>, 2> kLists = {{
    {"ignore=", &ViewOptions::ignore},
    {"only=", &ViewOptions::only},
}};

void SortAndDeduplicate(Patterns& patterns) {
  std::ranges::sort(patterns);
  patterns.erase(std::unique(patterns.begin(), patterns.end()), patterns.end());
}

std::string_view ConsumeWord(std::string_view& text) {
  const std::string_view word = text.substr(0, text.find_first_of(" \t"));
  text.remove_prefix(word.size());
  return word;
}

absl::Status ConsumeOption(std::string_view& text, ViewOptions& options) {
  for (const auto& [prefix, list] : kLists) {
    if (!text.starts_with(prefix)) continue;
    text.remove_prefix(prefix.size());
    std::string buffer;
    const absl::StatusOr<std::string_view> pattern = ConsumeQuoted(text, buffer);
    if (!pattern.ok()) return absl::DataLossError(pattern.status().message());
    (options.*list).emplace_back(*pattern);
    return absl::OkStatus();
  }
  const std::string_view word = ConsumeWord(text);
  for (const auto& [name, flag] : kSwitches) {
    if (word != name) continue;
    options.*flag = true;
    return absl::OkStatus();
  }
  return absl::UnimplementedError(Concat("unknown option ", Backticked(word),
                                         ". A later goldendiff may have written this golden."));
}

absl::Status LacksOptionError(std::string_view option) {
  return absl::FailedPreconditionError(Concat(
      "the golden was written without --", option,
      ", and does not hold what that shows. Leave it out, or write the golden again with it."));
}

}  // namespace

bool IsFirstLine(std::string_view line) {
  if (!line.starts_with(kMagic)) return false;
  line.remove_prefix(kMagic.size());
  const std::string_view version = TrimStart(line);
  return version.size() < line.size() && !version.empty() && version[0] >= '0' && version[0] <= '9';
}

std::string FirstLine(const ViewOptions& options) {
  std::string line = Concat(kMagic, " ", kVersion);
  for (const auto& [name, flag] : kSwitches) {
    if (options.*flag) Append(line, " ", name);
  }
  for (const auto& [prefix, list] : kLists) {
    Patterns patterns = options.*list;
    SortAndDeduplicate(patterns);
    for (const std::string& pattern : patterns) Append(line, " ", prefix, Quoted(pattern));
  }
  return line;
}

absl::StatusOr<ViewOptions> ParseFirstLine(std::string_view line) {
  if (!IsFirstLine(line)) return absl::DataLossError("a golden starts with `#goldendiff 1`");
  line = TrimStart(line.substr(kMagic.size()));
  if (const std::string_view version = ConsumeWord(line); version != kVersion) {
    return absl::UnimplementedError(Concat("this golden has version ", Backticked(version),
                                           ", and this goldendiff reads version ", kVersion,
                                           ". Install a later goldendiff."));
  }
  ViewOptions options;
  for (line = TrimStart(line); !line.empty(); line = TrimStart(line)) {
    GD_RETURN_IF_ERROR(ConsumeOption(line, options));
  }
  return options;
}

absl::StatusOr<ViewOptions> ResolveViewOptions(const ViewOptions& requested,
                                               std::initializer_list<const Document*> documents) {
  ViewOptions options = requested;
  bool is_first_golden = true;
  for (const Document* document : documents) {
    if (document->encoding != Encoding::kGolden) continue;
    const auto line =
        std::ranges::find_if(document->comments, IsFirstLine, &Document::Comment::text);
    if (line == document->comments.end()) continue;
    GD_ASSIGN_OR_RETURN(const ViewOptions stored, ParseFirstLine(line->text));
    if (requested.raw && !stored.raw) return LacksOptionError("raw");
    if (requested.ordered && !stored.ordered) return LacksOptionError("ordered");
    options.raw = stored.raw && (is_first_golden || options.raw);
    options.ordered = stored.ordered && (is_first_golden || options.ordered);
    options.scriptable_only |= stored.scriptable_only;
    options.ignore.insert(options.ignore.end(), stored.ignore.begin(), stored.ignore.end());
    // Two lists of `only` have no intersection that we could spell. What one golden has beyond
    // the other then shows as a change, which is safer than hiding it.
    if (requested.only.empty()) {
      options.only.insert(options.only.end(), stored.only.begin(), stored.only.end());
    }
    is_first_golden = false;
  }
  SortAndDeduplicate(options.ignore);
  SortAndDeduplicate(options.only);
  return options;
}

}  // namespace gd::inline golden
