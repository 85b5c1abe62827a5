#ifndef GOLDENDIFF_APPS_SERVER_SUITE_FOLDER_H_
#define GOLDENDIFF_APPS_SERVER_SUITE_FOLDER_H_

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "base/os/folders.h"

namespace gd::server {

// The folder that is served. Every path from outside goes through it, and failures throw.
class SuiteFolder {
 public:
  explicit SuiteFolder(const std::filesystem::path& root);

  const std::filesystem::path& root() const { return root_; }  // With no link in it.

  // Whether `path` is still inside once every link is followed. It need not exist.
  bool Holds(const std::filesystem::path& path) const;
  // The full path of one that is relative to the root. Refuses one that leaves the folder.
  std::filesystem::path Resolve(std::string_view relative) const;
  // The models and places that are not hidden: relative, with `/`, sorted.
  std::vector<std::string> Inputs() const;

 private:
  std::filesystem::path root_;
};

// As WalkFolder, but it throws if a folder cannot be listed.
void WalkWhole(const std::filesystem::path& folder, VisitEntry visit);

void RequireFolder(const std::filesystem::path& path);

// Whether `inner` is `outer` or lies below it, going by their text.
bool IsWithin(const std::filesystem::path& inner, const std::filesystem::path& outer);

std::string ReadBytes(const std::filesystem::path& path);
// Does not wait for the disk, which would make a first sync outlast Studio's patience.
void WriteBytes(const std::filesystem::path& path, std::string_view bytes);

// A file as Studio can load it: an XML model loses its leading `#` lines.
std::string ReadForStudio(const std::filesystem::path& path);

// Where a sync puts a second copy of these bytes. Studio may remember a model by its address, so
// the address has to change with the content.
std::string HashedPath(const std::filesystem::path& path, std::string_view bytes);

}  // namespace gd::server

#endif  // GOLDENDIFF_APPS_SERVER_SUITE_FOLDER_H_
