#include "testing/support/shared_files.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>
#include <vector>

#include "testing/support/trials.h"

namespace gd::inline harness {

namespace fs = std::filesystem;

namespace {

std::vector<std::string> AllModels(std::string_view folder) {
  std::vector<std::string> paths;
  for (const auto& entry : fs::recursive_directory_iterator(SharedPath(folder))) {
    if (entry.is_regular_file() && entry.path().extension().string().starts_with(".rbx")) {
      paths.push_back(entry.path());
    }
  }
  std::ranges::sort(paths);
  return paths;
}

bool IsTooLarge(const std::string& path) {
  constexpr uint64_t kSizePerPercent = 64 << 10;
  return !RunsEveryTrial() && path.starts_with(SharedPath("corpus")) &&
         fs::file_size(path) > TrialPercent() * kSizePerPercent;
}

}  // namespace

bool HasSharedFiles() {
  return std::getenv("GOLDENDIFF_SHARED") != nullptr && fs::is_directory(SharedPath("corpus"));
}

std::string SharedPath(std::string_view relative_path) {
  const char* root = std::getenv("GOLDENDIFF_SHARED");
  return fs::path(root != nullptr ? root : "") / relative_path;
}

std::vector<std::string> SharedModels(std::string_view folder) {
  std::vector<std::string> paths = AllModels(folder);
  std::erase_if(paths, IsTooLarge);
  return paths;
}

std::vector<HistoryPair> HistoryPairs() {
  // Each folder holds `new.*` and `old.*`, which sort in that order.
  const std::vector<std::string> paths = AllModels("corpus/history");
  std::vector<HistoryPair> pairs;
  for (size_t i = 0; i + 1 < paths.size(); i += 2) {
    if (IsTooLarge(paths[i])) continue;
    pairs.push_back({fs::path(paths[i]).parent_path().filename(), paths[i + 1], paths[i]});
  }
  return pairs;
}

std::string ReadTestFile(const std::string& path) {
  std::string bytes(fs::file_size(path), '\0');
  std::ifstream file(path, std::ios::binary);
  file.exceptions(std::ios::failbit);
  file.read(bytes.data(), std::ssize(bytes));
  return bytes;
}

}  // namespace gd::inline harness
