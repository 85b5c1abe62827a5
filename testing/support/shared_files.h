#ifndef GOLDENDIFF_TESTING_SUPPORT_SHARED_FILES_H_
#define GOLDENDIFF_TESTING_SUPPORT_SHARED_FILES_H_

#include <string>
#include <string_view>
#include <vector>

// Real files lie outside the repository, in the folder that GOLDENDIFF_SHARED names.
namespace gd::inline harness {

bool HasSharedFiles();
std::string SharedPath(std::string_view relative_path);

// The models and places anywhere under a shared folder, sorted. A run of only some trials gets only
// the smaller files of the corpus.
std::vector<std::string> SharedModels(std::string_view folder);

struct HistoryPair {
  std::string name, old_path, new_path;
};
std::vector<HistoryPair> HistoryPairs();

// Throws if the file cannot be read.
std::string ReadTestFile(const std::string& path);

}  // namespace gd::inline harness

#define GD_SKIP_WITHOUT_SHARED_FILES() \
  if (!::gd::HasSharedFiles()) GTEST_SKIP() << "needs the real files in ../shared"

#endif  // GOLDENDIFF_TESTING_SUPPORT_SHARED_FILES_H_
