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

#include "base/status.h"
#include "golden/save/save.h"

namespace gd {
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
bool IsThere(const fs::path& path) {
  std::error_code ignored;
  return fs::symlink_status(path, ignored).type() != fs::file_type::not_found;
}

class Walk {
 public:
  absl::Status Add(const std::string& path) {
    std::error_code ignored;
    if (fs::is_directory(path, ignored)) {
      for (folders_.emplace_back(path); !folders_.empty();) {
        const fs::path folder = std::move(folders_.back());
        folders_.pop_back();
        ListFolder(folder);
      }
      return absl::OkStatus();
    }
    std::string input = path == "-" ? "./-" : path;
    RoleOf(input);
    TestFile test{input, IsThere(input), IsThere(GoldenPathOf(input)),
                  IsThere(ConfigPathOf(input))};
    if (!test.has_input && !test.has_golden) {
      return InFile(absl::ErrnoToStatus(ENOENT, "cannot open"), path);
    }
    const fs::path folder = fs::path(input).parent_path();
    if (IsNew(Canonical(folder), fs::path(input).filename())) tests_[input] = std::move(test);
    return absl::OkStatus();
  }

  std::vector<TestFile> Finish() && {
    std::vector<TestFile> tests;
    tests.reserve(tests_.size());
    for (auto& [path, test] : tests_) tests.push_back(std::move(test));
    return tests;
  }

 private:
  static std::string Canonical(const fs::path& folder) {
    std::error_code error;
    const fs::path canonical = fs::canonical(folder.empty() ? "." : folder, error);
    return error ? folder : canonical;
  }

  // One file may be reached by two of the user's paths.
  bool IsNew(const std::string& canonical_folder, const std::string& name) {
    return seen_.emplace(canonical_folder + "/" + name).second;
  }

  void ListFolder(const fs::path& folder) {
    const auto path_of = [&](const std::string& name) {
      return folder == "." ? name : (folder / name).string();
    };
    std::map<std::string, TestFile> by_name;
    std::error_code error, ignored;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
      std::string name = entry->path().filename();
      if (name.starts_with('.') || name == kSpecGoldensFolder) continue;
      if (entry->is_directory(ignored)) {
        if (!entry->is_symlink(ignored)) folders_.emplace_back(path_of(name));
      } else if (!entry->is_other(ignored)) {  // Reading a pipe could wait for ever.
        bool TestFile::* const role = RoleOf(name);
        by_name[name].*role = true;
      }
    }
    if (error) {
      tests_[folder] = {
          .path = folder,
          .error = InFile(absl::ErrnoToStatus(error.value(), "cannot list the folder"),
                          folder.string())};
      return;
    }
    const std::string canonical = Canonical(folder);
    for (auto& [name, test] : by_name) {
      if (!test.has_input && !test.has_golden) continue;
      if ((!test.has_config && !EncodingForPath(name).ok()) || !IsNew(canonical, name)) continue;
      test.path = path_of(name);
      tests_[path_of(name)] = std::move(test);
    }
  }

  std::vector<fs::path> folders_;
  std::map<std::string, TestFile> tests_;
  std::set<std::string> seen_;
};

}  // namespace

absl::StatusOr<std::vector<TestFile>> FindTests(std::span<const std::string> paths) {
  Walk walk;
  for (const std::string& path : paths) GD_RETURN_IF_ERROR(walk.Add(path));
  return std::move(walk).Finish();
}

}  // namespace gd
