#include "apps/server/mirror.h"

#include <cstdint>
#include <exception>
#include <filesystem>
#include <set>
#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "absl/strings/match.h"
#include "apps/server/suite_folder.h"
#include "base/os/folders.h"
#include "codec/extensions/extensions.h"

namespace gd::server {
namespace {

namespace fs = std::filesystem;

// Fills one folder. It never follows a link there, so nothing outside can change.
class Copy {
 public:
  explicit Copy(const fs::path& root) : root_(root) { AddFolder(root); }

  void AddFolder(const fs::path& target) {
    if (!Claim(target, fs::file_type::directory)) fs::create_directory(target);
  }

  void AddBytes(const fs::path& target, std::string_view bytes) {
    if (Claim(target, fs::file_type::regular) && fs::file_size(target) == bytes.size() &&
        ReadBytes(target) == bytes) {
      return;
    }
    fs::remove(target);  // It may be read-only.
    WriteBytes(target, bytes);
  }

  // Size and time decide, as in rsync, only for what is too large to compare on every sync.
  void AddFile(const fs::path& target, const fs::path& source) {
    constexpr uintmax_t kMaxComparedSize = 1 << 20;
    const fs::file_time_type time = fs::last_write_time(source);
    if (HasModelExtension(FromPath(source)) || fs::file_size(source) <= kMaxComparedSize) {
      AddBytes(target, ReadForStudio(source));
    } else if (!Claim(target, fs::file_type::regular) || fs::last_write_time(target) != time ||
               fs::file_size(target) != fs::file_size(source)) {
      fs::remove(target);
      fs::copy_file(source, target);
    }
    if (fs::last_write_time(target) != time) fs::last_write_time(target, time);
    const fs::perms permissions = fs::status(source).permissions();
    std::error_code unsupported;  // As on a Windows drive under WSL.
    if (fs::status(target).permissions() != permissions) {
      fs::permissions(target, permissions, unsupported);
    }
  }

  void AddLink(const fs::path& target, const fs::path& destination) {
    if (Claim(target, fs::file_type::symlink) && fs::read_symlink(target) == destination) return;
    fs::remove(target);
    fs::create_symlink(destination, target);
  }

  // Returns whether there was anything to remove.
  bool RemoveTheRest() const {
    std::vector<fs::path> unwanted;
    WalkWhole(root_, [&](const fs::directory_entry& entry) {
      const bool is_wanted = wanted_.contains(entry);
      if (!is_wanted) unwanted.push_back(entry);
      return is_wanted;
    });
    for (const fs::path& path : unwanted) fs::remove_all(path);
    return !unwanted.empty();
  }

 private:
  // Keeps `target`, and says whether it exists with this type. Anything else there is removed.
  bool Claim(const fs::path& target, fs::file_type type) {
    wanted_.insert(target);
    if (fs::symlink_status(target).type() == type) return true;
    fs::remove_all(target);
    return false;
  }

  fs::path root_;
  std::set<fs::path> wanted_;
};

void AddEntry(const SuiteFolder& suite, const fs::directory_entry& entry, const fs::path& target,
              Copy& copy) {
  const fs::path& source = entry.path();
  if (entry.is_symlink()) {
    if (!suite.Holds(source)) {
      throw std::runtime_error(FromPath(source) + " is a link that leaves the served folder");
    }
    // Relative and direct, so that it stays inside the copy as well.
    const fs::path folder = source.parent_path();
    const fs::path destination = fs::weakly_canonical(folder / fs::read_symlink(source));
    copy.AddLink(target, destination.lexically_relative(folder));
  } else if (entry.is_directory()) {
    copy.AddFolder(target);
  } else if (entry.is_regular_file()) {
    copy.AddFile(target, source);
  }
}

// Returns a line for each entry that it left out.
std::string AddSuite(const SuiteFolder& suite, const fs::path& tests, Copy& copy) {
  std::string problems;
  WalkWhole(suite.root(), [&](const fs::directory_entry& entry) {
    try {
      AddEntry(suite, entry, tests / entry.path().lexically_relative(suite.root()), copy);
      return true;
    } catch (const std::exception& error) {
      problems += std::string("\n  ") + error.what();
      return false;
    }
  });
  return problems;
}

}  // namespace

void Mirror(const SuiteFolder& suite, const fs::path& content, bool hashed) {
  const fs::path tests = fs::canonical(content) / "tests";
  if (suite.Holds(tests) || IsWithin(suite.root(), tests)) {
    throw std::runtime_error(FromPath(suite.root()) + " and " + FromPath(tests) +
                             " overlap. Serve a folder that is outside Studio's own.");
  }
  // A junction of Windows is no symbolic link, but it too has another real path.
  if (fs::is_symlink(tests) ||
      !absl::EqualsIgnoreCase(FromPath(fs::weakly_canonical(tests)), FromPath(tests))) {
    throw std::runtime_error(FromPath(tests) + " is a link, and a sync would change what it " +
                             "leads to. Remove the link.");
  }

  Copy copy(tests);
  std::string problems = AddSuite(suite, tests, copy);
  if (hashed && problems.empty()) {
    for (const std::string& input : suite.Inputs()) {
      const std::string bytes = ReadForStudio(suite.root() / ToPath(input));
      const fs::path target = tests / HashedPath(ToPath(input), bytes);
      copy.AddFolder(target.parent_path());
      copy.AddBytes(target, bytes);
    }
  }
  // Where letter case does not count, the old `Car.rbxm` that went was also the new `car.rbxm`.
  if (copy.RemoveTheRest()) problems = AddSuite(suite, tests, copy);
  if (!problems.empty()) throw std::runtime_error("the sync left out some files:" + problems);
}

}  // namespace gd::server
