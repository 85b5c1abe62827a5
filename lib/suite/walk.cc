#include "lib/suite/walk.h"

#include <cerrno>
#include <filesystem>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "base/os/folders.h"
#include "base/status.h"
#include "codec/extensions/extensions.h"

namespace gd::inline lib {
namespace {

namespace fs = std::filesystem;

// Goldens of specs, which have no input file.
constexpr std::string_view kSpecGoldensFolder = "__goldens__";

// Which file of its test `name` is. Takes the suffix off `name`.
bool TestFile::* RoleOf(std::string& name) {
  for (const auto& [suffix, role] : {std::pair(GoldenPathOf(""), &TestFile::has_golden),
                                     std::pair(ConfigPathOf(""), &TestFile::has_config)}) {
    if (!name.ends_with(suffix) || name.size() == suffix.size()) continue;
    name.resize(name.size() - suffix.size());
    return role;
  }
  return &TestFile::has_input;
}

// A broken link, or a file that we may not look at, is there: it must fail, not pass for an orphan.
bool IsThere(const std::string& path) {
  std::error_code ignored;
  return fs::symlink_status(ToPath(path), ignored).type() != fs::file_type::not_found;
}

bool IsFile(const std::string& path) {
  std::error_code ignored;
  return fs::is_regular_file(ToPath(path), ignored);
}

class Walk {
 public:
  absl::Status Add(const std::string& path) {
    if (std::error_code ignored; fs::is_directory(ToPath(path), ignored)) {
      AddFolder(path);
      return absl::OkStatus();
    }
    std::string input = path == "-" ? "./-" : path;
    RoleOf(input);
    const TestFile test{input, IsThere(input), IsThere(GoldenPathOf(input)),
                        IsThere(ConfigPathOf(input))};
    if (!test.has_input && !test.has_golden) {
      return InFile(absl::ErrnoToStatus(ENOENT, "cannot open"), path);
    }
    AddOnce(test);
    return absl::OkStatus();
  }

  std::vector<TestFile> Finish() && {
    std::vector<TestFile> tests;
    tests.reserve(tests_.size());
    for (auto& [path, test] : tests_) tests.push_back(std::move(test));
    return tests;
  }

 private:
  // One file may be reached by two of the user's paths.
  void AddOnce(const TestFile& test) {
    const fs::path path = ToPath(test.path), folder = path.parent_path();
    const auto [real, is_new] = real_folders_.try_emplace(folder);
    std::error_code error;
    if (is_new) real->second = fs::canonical(folder.empty() ? "." : folder, error);
    if (error) real->second = folder;
    if (seen_.insert(real->second / path.filename()).second) tests_[test.path] = test;
  }

  void AddFolder(const std::string& folder) {
    const auto shown = [&](const std::string& path) {
      return folder == "." && path != "." ? path.substr(2) : path;
    };
    std::map<std::string, TestFile> found;
    const auto visit = [&](const fs::directory_entry& entry) {
      if (IsHidden(entry) || entry.path().filename() == kSpecGoldensFolder) return false;
      // Reading a pipe could wait for ever.
      if (std::error_code ignored; !entry.is_directory(ignored) && !entry.is_other(ignored)) {
        std::string path = shown(FromPath(entry));
        bool TestFile::* const role = RoleOf(path);
        found[path].*role = true;
      }
      return true;
    };
    for (const absl::Status& failure : WalkFolder(ToPath(folder), visit)) {
      const std::string path = shown(PlaceOf(failure).file);
      tests_[path] = {.path = path, .error = failure};
    }
    for (auto& [path, test] : found) {
      test.path = path;
      // Where letter case does not count, `Car.rbxm.golden` is the golden of `car.rbxm`.
      if (test.has_input) {
        test.has_golden = test.has_golden || IsFile(GoldenPathOf(path));
        test.has_config = test.has_config || IsFile(ConfigPathOf(path));
      } else if (IsFile(path)) {
        continue;
      }
      const bool is_test = test.has_config || HasModelExtension(path);
      if (is_test && (test.has_input || test.has_golden)) AddOnce(test);
    }
  }

  std::map<fs::path, fs::path> real_folders_;
  std::map<std::string, TestFile> tests_;
  std::set<fs::path> seen_;
};

}  // namespace

absl::StatusOr<std::vector<TestFile>> FindTests(std::span<const std::string> paths) {
  Walk walk;
  for (const std::string& path : paths) GD_RETURN_IF_ERROR(walk.Add(path));
  return std::move(walk).Finish();
}

}  // namespace gd::inline lib
