#include "lib/suite/git_cache.h"

#include <xxhash.h>

#include <algorithm>
#include <filesystem>
#include <initializer_list>
#include <random>
#include <string>
#include <system_error>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "base/format.h"
#include "base/os/folders.h"
#include "base/os/process.h"
#include "base/os/this_process.h"
#include "base/status.h"
#include "base/text.h"

namespace gd::inline lib {
namespace {

namespace fs = std::filesystem;

absl::StatusOr<std::string> Git(std::initializer_list<std::string> arguments,
                                const Execution& execution) {
  constexpr ProcessLimits kLimits{.timeout_seconds = 3600, .max_output_size = 64 << 20};
  // In a hook these variables name the user's own repository. A stranger's files must arrive as
  // they were committed, and a link among them must not lead out of the cache.
  std::vector<std::string> command = {"env", "-u", "GIT_DIR", "-u", "GIT_WORK_TREE"};
  command.insert(command.end(), {"-u", "GIT_INDEX_FILE", "GIT_TERMINAL_PROMPT=0", "git"});
  command.insert(command.end(), {"-c", "core.autocrlf=false", "-c", "core.symlinks=false"});
  command.insert(command.end(), arguments);
  return RunIsolated(command, kLimits, execution);
}

absl::StatusOr<fs::path> CacheFolder(const std::string& cache) {
  if (!cache.empty()) return ToPath(cache);
  const std::string xdg = EnvironmentVariable("XDG_CACHE_HOME"), home = HomeFolder();
  if (!xdg.empty()) return ToPath(xdg) / "goldendiff/corpus";
  if (!home.empty()) return ToPath(home) / ".cache/goldendiff/corpus";
  return absl::InvalidArgumentError("there is no home folder to clone into. Give --cache.");
}

absl::Status Fetch(const std::string& url, const std::string& revision, const std::string& folder,
                   const Execution& execution) {
  GD_RETURN_IF_ERROR(Git({"init", "-q", "--", folder}, execution).status());
  std::string commit = "FETCH_HEAD";
  if (!Git({"-C", folder, "fetch", "-q", "--depth=1", "--", url, revision}, execution).ok()) {
    // A server cannot look up a shortened hash, and may refuse a single commit, so fetch
    // everything.
    GD_RETURN_IF_ERROR(
        Git({"-C", folder, "fetch", "-q", "--", url, "+refs/*:refs/source/*"}, execution).status());
    commit = revision;
  }
  return Git({"-C", folder, "checkout", "-q", commit + "^{commit}", "--"}, execution).status();
}

}  // namespace

absl::StatusOr<std::string> CachedCheckout(const std::string& url, const std::string& revision,
                                           const std::string& cache, const Execution& execution) {
  GD_ASSIGN_OR_RETURN(const fs::path root, CacheFolder(cache));
  const std::string failure = Concat("cannot fetch ", revision, " from ", url);
  std::string key = Concat(url, "\n", revision, "\n");
  if (revision.size() < 7 || !std::ranges::all_of(revision, absl::ascii_isxdigit)) {
    const absl::StatusOr<std::string> tips = Git({"ls-remote", "--", url, revision}, execution);
    GD_RETURN_IF_ERROR(WithPrefix(tips.status(), failure));
    key += *tips;
  }
  const XXH128_hash_t hash = XXH3_128bits(key.data(), key.size());
  std::string folder = FromPath(root / Formatted("%016x%016x", hash.high64, hash.low64));
  std::error_code error;
  if (fs::exists(ToPath(folder), error)) return folder;

  // The folder appears whole or not at all, also if another run is fetching the same.
  const std::string temporary = Concat(folder, ".", absl::Hex(std::random_device()()));
  const absl::Cleanup cleanup = [&] { fs::remove_all(ToPath(temporary), error); };
  GD_RETURN_IF_ERROR(WithPrefix(Fetch(url, revision, temporary, execution), failure));
  fs::rename(ToPath(temporary), ToPath(folder), error);
  std::error_code ignored;
  if (!error || fs::exists(ToPath(folder), ignored)) return folder;
  return InFile(absl::ErrnoToStatus(error.default_error_condition().value(), "cannot write"),
                folder);
}

}  // namespace gd::inline lib
