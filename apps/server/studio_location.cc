#include "apps/server/studio_location.h"

#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <system_error>
#include <vector>

#include "base/os/folders.h"
#include "base/os/this_process.h"

namespace gd::server {
namespace {

namespace fs = std::filesystem;

// A place where Studio may be: its own folder, a macOS bundle, or a folder of versions.
struct Candidate {
  fs::path root, plugins;
};

struct Installation {
  fs::path content, plugins;
  fs::file_time_type time;
};

fs::path Variable(const char* name, const fs::path& fallback = {}) {
  const std::string value = EnvironmentVariable(name);
  return value.empty() ? fallback : ToPath(value);
}

// A folder that is missing or closed to us has no children.
std::vector<fs::path> Children(const fs::path& folder) {
  std::vector<fs::path> children;
  WalkFolder(folder, [&](const fs::directory_entry& entry) {
    children.push_back(entry);
    return false;
  });
  return children;
}

bool IsFolder(const fs::path& path) {
  std::error_code error;
  return fs::is_directory(path, error);
}

void AddWindows(const fs::path& local_app_data, const std::vector<fs::path>& program_folders,
                std::vector<Candidate>& candidates) {
  const fs::path plugins = local_app_data / "Roblox/Plugins";
  candidates.push_back({local_app_data / "Roblox", plugins});
  // An installation for all users still loads each user's own plugins.
  if (!IsFolder(local_app_data / "Roblox")) return;
  for (const fs::path& folder : program_folders) candidates.push_back({folder / "Roblox", plugins});
}

// Windows as WSL or Wine shows it.
void AddDrive(const fs::path& drive, const char* users, std::vector<Candidate>& candidates) {
  const std::vector<fs::path> homes = Children(drive / users);
  if (homes.empty()) candidates.push_back({drive / users / "*/AppData/Local/Roblox", {}});
  for (const fs::path& home : homes) {
    AddWindows(home / "AppData/Local", {drive / "Program Files (x86)", drive / "Program Files"},
               candidates);
  }
}

std::vector<Candidate> UsualPlaces() {
  std::vector<Candidate> candidates;
  if (const fs::path local_app_data = Variable("LOCALAPPDATA"); !local_app_data.empty()) {
    AddWindows(local_app_data,
               {Variable("ProgramFiles(x86)", "C:/Program Files (x86)"),
                Variable("ProgramFiles", "C:/Program Files")},
               candidates);
    return candidates;
  }
  const fs::path home = Variable("HOME", "~");
  for (const fs::path& applications : {fs::path("/Applications"), home / "Applications"}) {
    candidates.push_back({applications / "RobloxStudio.app", home / "Documents/Roblox/Plugins"});
  }
  AddDrive("/mnt/c", "Users", candidates);
  for (const fs::path& data : {Variable("XDG_DATA_HOME", home / ".local/share"),
                               home / ".var/app/org.vinegarhq.Vinegar/data"}) {
    candidates.push_back({data / "vinegar", data / "vinegar/appdata/Roblox/Plugins"});
  }
  AddDrive(Variable("WINEPREFIX", home / ".wine") / "drive_c", "users", candidates);
  return candidates;
}

// The newest Studio in any of these places. The player's versions lie beside Studio's.
std::optional<Installation> Newest(const std::vector<Candidate>& candidates) {
  std::optional<Installation> newest;
  for (const auto& [root, plugins] : candidates) {
    const auto consider = [&, &plugins = plugins](const fs::path& content, const fs::path& dated) {
      std::error_code error;
      const fs::file_time_type time = fs::last_write_time(dated, error);
      if (!error && IsFolder(content) && (!newest || time > newest->time)) {
        newest = {content, plugins, time};
      }
    };
    consider(root / "content", root);
    consider(root / "Contents/Resources/content", root);
    for (const fs::path& versions : {root, root / "Versions", root / "versions"}) {
      for (const fs::path& version : Children(versions)) {
        consider(version / "content", version / "RobloxStudioBeta.exe");
      }
    }
  }
  return newest;
}

Installation Find(const std::vector<Candidate>& candidates, const char* advice) {
  if (const std::optional<Installation> found = Newest(candidates)) return *found;
  std::string message = "Roblox Studio was not found. Looked in:\n";
  for (const Candidate& candidate : candidates) message += "  " + FromPath(candidate.root) + "\n";
  throw std::runtime_error(message + advice);
}

}  // namespace

fs::path FindStudioContent(const fs::path& named) {
  const fs::path root = named.empty() ? Variable("ROBLOX_STUDIO_PATH") : named;
  return Find(root.empty() ? UsualPlaces() : std::vector<Candidate>{{root, {}}},
              "Name the folder that holds Studio's `content` with --studio or ROBLOX_STUDIO_PATH.")
      .content;
}

fs::path FindStudioPlugins() {
  if (const fs::path root = Variable("ROBLOX_STUDIO_PATH"); !root.empty()) {
    // Only in a user's AppData does the plugins folder lie beside the versions.
    const std::optional<Installation> named = Newest({{root, {}}});
    const fs::path roblox = named ? named->content.parent_path().parent_path().parent_path() : "";
    if (roblox.parent_path().filename() == "Local") return roblox / "Plugins";
  }
  return Find(UsualPlaces(),
              "Name the plugins folder with --to. Studio shows it under Plugins > Plugins Folder.")
      .plugins;
}

}  // namespace gd::server
