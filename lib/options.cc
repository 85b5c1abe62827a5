#include "lib/options.h"

#include <charconv>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "base/status.h"
#include "base/text.h"
#include "codec/binary/recent_chunks.h"
#include "golden/path/quoting.h"
#include "golden/view/rules.h"
#include "lib/call.h"
#include "lib/goldendiff.h"

namespace gd::inline lib {
namespace {

// The caller knows which option it was, and how its user spells that.
absl::Status Expected(std::string_view expected, std::string_view value) {
  return absl::InvalidArgumentError(Concat("expected ", expected, ", not ", Quoted(value)));
}

template <typename Number>
bool ParseNumber(std::string_view text, Number& number) {
  const char* last = text.data() + text.size();
  const auto [end, error] = std::from_chars(text.data(), last, number);
  return error == std::errc() && end == last;
}

template <typename Choice>
absl::Status SetChoice(Choice& option, std::string_view value,
                       const std::vector<std::pair<std::string_view, Choice>>& choices) {
  std::string words;
  for (const auto& [word, choice] : choices) {
    if (word == value) {
      option = choice;
      return absl::OkStatus();
    }
    Append(words, words.empty() ? "" : ", ", word);
  }
  return Expected(Concat("one of ", words), value);
}

absl::Status SetSwitch(bool& option, std::string_view value) {
  return SetChoice(option, value, {{"true", true}, {"false", false}});
}

absl::Status SetCount(uint32_t& option, std::string_view value) {
  uint32_t count = 0;
  if (!ParseNumber(value, count)) return Expected("a whole number up to 4294967295", value);
  option = count;
  return absl::OkStatus();
}

absl::Status SetSize(uint64_t& option, std::string_view value) {
  const size_t unit =
      value.empty() ? std::string_view::npos : std::string_view("KkMmGg").find(value.back());
  const size_t shift = unit == std::string_view::npos ? 0 : 10 * (unit / 2 + 1);
  uint64_t size = 0;
  if (!ParseNumber(value.substr(0, value.size() - (shift != 0)), size) ||
      size > std::numeric_limits<uint64_t>::max() >> shift) {
    return Expected("a size in bytes, such as 1000000 or 512M", value);
  }
  option = size << shift;
  return absl::OkStatus();
}

absl::Status SetTolerance(double& option, std::string_view value) {
  double tolerance = 0;
  if (!ParseNumber(value, tolerance) || !std::isfinite(tolerance) || tolerance < 0) {
    return Expected("a number of 0 or more, such as 0.001", value);
  }
  option = tolerance;
  return absl::OkStatus();
}

absl::Status AddRule(std::vector<std::string>& rules, std::string_view value) {
  if (value.empty()) return Expected("a name or a path", value);
  rules.emplace_back(value);
  return absl::OkStatus();
}

// Checks it now, while the caller can still say where it came from.
absl::Status AddPattern(ViewOptions& view, std::vector<std::string> ViewOptions::* list,
                        std::string_view value) {
  ViewOptions alone;
  GD_RETURN_IF_ERROR(AddRule(alone.*list, value));
  GD_RETURN_IF_ERROR(Rules::Parse(alone).status());
  return AddRule(view.*list, value);
}

absl::Status SetFormat(gd_options& options, std::string_view value) {
  std::vector<std::pair<std::string_view, ReportFormat>> choices;
  for (const ReportWriter& writer : ReportWriters())
    choices.emplace_back(writer.name, writer.format);
  return SetChoice(options.report.format, value, choices);
}

absl::Status SetReuse(gd_options& options, std::string_view value) {
  bool reuses = false;
  GD_RETURN_IF_ERROR(SetSwitch(reuses, value));
  options.recent_chunks = reuses ? std::make_shared<RecentChunks>() : nullptr;
  return absl::OkStatus();
}

absl::Status SetNamed(gd_options& options, std::string_view name, std::string_view value) {
  if (name == "max-bytes") return SetSize(options.limits.max_bytes, value);
  if (name == "max-instances") return SetCount(options.limits.max_instances, value);
  if (name == "max-depth") return SetCount(options.limits.max_depth, value);
  if (name == "reuse") return SetReuse(options, value);
  if (name == "raw") return SetSwitch(options.view.raw, value);
  if (name == "ordered") return SetSwitch(options.view.ordered, value);
  if (name == "ignore") return AddPattern(options.view, &ViewOptions::ignore, value);
  if (name == "only") return AddPattern(options.view, &ViewOptions::only, value);
  if (name == "scriptable") return SetSwitch(options.view.scriptable_only, value);
  if (name == "tolerance") return SetTolerance(options.tolerance, value);
  if (name == "format") return SetFormat(options, value);
  if (name == "color") return SetSwitch(options.report.color, value);
  if (name == "verbose") return SetSwitch(options.report.verbose, value);
  if (name == "hunks") return SetSwitch(options.report.hunks, value);
  if (name == "context") return SetCount(options.report.context_line_count, value);
  if (name == "ours") return AddRule(options.ours, value);
  if (name == "theirs") return AddRule(options.theirs, value);
  if (name == "either-side") return AddRule(options.either_side, value);
  if (name == "make-base") return SetSwitch(options.make_base, value);
  if (name == "encoding") {
    return SetChoice(
        options.encoding, value,
        {{"auto", Encoding::kNone}, {"binary", Encoding::kBinary}, {"xml", Encoding::kXml}});
  }
  if (name == "compression") {
    return SetChoice(options.compression, value,
                     {{"lz4", ChunkCompression::kLz4},
                      {"zstd", ChunkCompression::kZstd},
                      {"none", ChunkCompression::kNone}});
  }
  if (name == "threads") return SetCount(options.threads, value);
  return absl::InvalidArgumentError("there is no such option");
}

}  // namespace

const gd_options& OrDefaults(const gd_options* options) {
  static const gd_options kDefaults;
  return options != nullptr ? *options : kDefaults;
}

Execution ExecutionOf(const gd_options& options) {
  Execution execution{.threads = options.threads};
  if (options.progress == nullptr) return execution;
  struct State {
    std::mutex mutex;
    bool cancelled = false;
  };
  execution.progress = [state = std::make_shared<State>(), progress = options.progress,
                        user = options.progress_user](std::string_view stage, uint64_t done,
                                                      uint64_t total) {
    const std::lock_guard lock(state->mutex);
    if (!state->cancelled) {
      state->cancelled = progress(user, stage.data(), stage.size(), done, total) != 0;
    }
    return !state->cancelled;
  };
  return execution;
}

absl::Status SetOption(gd_options& options, std::string_view name, std::string_view value) {
  return WithPrefix(SetNamed(options, name, value), name);
}

}  // namespace gd::inline lib

gd_status gd_options_new(const gd_options* base, gd_options** options, gd_error** error) {
  return gd::CreateHandle(options, error, [&] { return gd::OrDefaults(base); });
}

void gd_options_free(gd_options* options) { delete options; }

gd_status gd_options_set(gd_options* options, const char* name, size_t name_size, const char* value,
                         size_t value_size, gd_error** error) {
  return gd::RunCall(error, [&]() -> absl::Status {
    GD_RETURN_IF_ERROR(gd::Require(options));
    GD_ASSIGN_OR_RETURN(const auto name_text, gd::StringArgument(name, name_size));
    GD_ASSIGN_OR_RETURN(const auto value_text, gd::StringArgument(value, value_size));
    return gd::SetOption(*options, name_text, value_text);
  });
}

gd_status gd_options_set_progress(gd_options* options, gd_progress_fn progress, void* user,
                                  gd_error** error) {
  return gd::RunCall(error, [&]() -> absl::Status {
    GD_RETURN_IF_ERROR(gd::Require(options));
    options->progress = progress;
    options->progress_user = user;
    return absl::OkStatus();
  });
}
