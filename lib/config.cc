// `.goldendiff.toml`: the options that a team shares.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include "base/arena.h"
#include "base/format.h"
#include "base/os/files.h"
#include "base/os/folders.h"
#include "base/status.h"
#include "base/text.h"
#include "codec/read/text_input.h"
#include "golden/path/quoting.h"
#include "lib/call.h"
#include "lib/goldendiff.h"
#include "lib/options.h"
#include "lib/suite/toml.h"

namespace gd::inline lib {
namespace {

constexpr std::string_view kConfigName = ".goldendiff.toml";
constexpr uint64_t kMaxConfigSize = 1 << 20;

struct Key {
  std::string_view name;
  bool is_list = false;
};
constexpr std::array<Key, 10> kKeys{{{"ignore", true},
                                     {"only", true},
                                     {"either-side", true},
                                     {"tolerance"},
                                     {"ordered"},
                                     {"raw"},
                                     {"context"},
                                     {"max-bytes"},
                                     {"max-instances"},
                                     {"max-depth"}}};

absl::Status UnknownKeyError(std::string_view name) {
  std::string names;
  for (const Key& key : kKeys) Append(names, names.empty() ? "" : ", ", key.name);
  return absl::InvalidArgumentError(
      Concat("unknown key ", Quoted(name), ". The keys are ", names, "."));
}

absl::Status SetItem(gd_options& options, const Key& key, const toml::node& node) {
  if (const auto* text = node.as_string()) return SetOption(options, key.name, text->get());
  if (key.is_list) {
    return absl::InvalidArgumentError(Concat(key.name, ": expected a list of strings in quotes"));
  }
  if (const auto* on = node.as_boolean()) {
    return SetOption(options, key.name, on->get() ? "true" : "false");
  }
  if (const auto* count = node.as_integer()) {
    return SetOption(options, key.name, Concat(count->get()));
  }
  if (const auto* number = node.as_floating_point()) {
    return SetOption(options, key.name, Formatted("%.17g", number->get()));
  }
  return absl::InvalidArgumentError(Concat(key.name, ": expected a single number, true or false"));
}

absl::Status SetKey(gd_options& options, std::string_view name, const toml::node& node) {
  const auto* key = std::ranges::find(kKeys, name, &Key::name);
  if (key == kKeys.end()) return UnknownKeyError(name);
  if (!key->is_list || !node.is_array()) return SetItem(options, *key, node);
  for (const toml::node& item : *node.as_array()) GD_RETURN_IF_ERROR(SetItem(options, *key, item));
  return absl::OkStatus();
}

// After a failure the options are as they were.
absl::Status ReadConfig(gd_options& options, const std::string& path) {
  const absl::StatusOr<Input> input = ReadInput(path, kMaxConfigSize);
  if (absl::IsResourceExhausted(input.status())) {
    return absl::InvalidArgumentError("at over 1 MiB, this is no config file");
  }
  GD_RETURN_IF_ERROR(input.status());
  Arena arena;
  GD_ASSIGN_OR_RETURN(const std::string_view text, ToUtf8(input->bytes, arena));
  GD_ASSIGN_OR_RETURN(const toml::table table, ParseToml(text));
  gd_options changed = options;
  for (const auto& [key, node] : table) {
    GD_RETURN_IF_ERROR(AtLine(SetKey(changed, key.str(), node), key.source().begin.line));
  }
  options = std::move(changed);
  return absl::OkStatus();
}

std::optional<std::string> NearestConfig(const std::string& start) {
  std::error_code ignored;
  std::filesystem::path folder =
      std::filesystem::absolute(ToPath(start), ignored).lexically_normal();
  for (;; folder = folder.parent_path()) {
    const std::filesystem::path candidate = folder / kConfigName;
    if (!folder.empty() && std::filesystem::exists(candidate, ignored)) return FromPath(candidate);
    if (!folder.has_relative_path()) return std::nullopt;
  }
}

}  // namespace
}  // namespace gd::inline lib

gd_status gd_options_read_config(gd_options* options, const char* path, size_t path_size,
                                 gd_error** error) {
  return gd::RunCall(error, [&]() -> absl::Status {
    GD_RETURN_IF_ERROR(gd::Require(options));
    GD_ASSIGN_OR_RETURN(const std::string file, gd::PathArgument(path, path_size));
    return gd::InFile(gd::ReadConfig(*options, file), file);
  });
}

gd_status gd_options_find_config(gd_options* options, const char* path, size_t path_size,
                                 gd_error** error) {
  return gd::RunCall(error, [&]() -> absl::Status {
    GD_RETURN_IF_ERROR(gd::Require(options));
    GD_ASSIGN_OR_RETURN(const std::string start, gd::PathArgument(path, path_size));
    std::optional<std::string> file = gd::NearestConfig(start);
    if (!file) file = gd::NearestConfig(".");
    return file ? gd::InFile(gd::ReadConfig(*options, *file), *file) : absl::OkStatus();
  });
}
