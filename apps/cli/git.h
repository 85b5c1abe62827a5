#ifndef GOLDENDIFF_APPS_CLI_GIT_H_
#define GOLDENDIFF_APPS_CLI_GIT_H_

#include <array>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "lib/goldendiff.hpp"

// Asking git. Each of these throws if it fails.
//
//   const std::string branch = GitAnswer({"symbolic-ref", "--short", "--quiet", "HEAD"});
//   Git({"add", "--", LiteralPathspec(path)});
namespace gd::cli {

inline constexpr std::array<std::string_view, 4> kRobloxPatterns{"*.rbxm", "*.rbxl", "*.rbxmx",
                                                                 "*.rbxlx"};

// What the git command prints.
std::string Git(std::vector<std::string> arguments, std::string_view input = {});
// The same without its last line feed.
std::string GitLine(std::vector<std::string> arguments);
// The same for a question that git may answer by failing, which gives an empty string.
std::string GitAnswer(std::vector<std::string> arguments);

// The id of the object that git knows by this name, or an empty string.
std::string ObjectId(const std::string& name);
// Where a file of git's own, such as "MERGE_HEAD" or "hooks", is in this working tree's repository.
std::string GitPath(const std::string& name);
// Names this one path, whatever characters it has.
std::string LiteralPathspec(const std::string& path);

// The top of the working tree, as a path from the working folder.
std::string TopFolder();

// While one lives, the working folder is the top of the working tree, where git's paths start.
class InTopFolder {
 public:
  InTopFolder();
  InTopFolder(const InTopFolder&) = delete;
  InTopFolder& operator=(const InTopFolder&) = delete;
  ~InTopFolder();

 private:
  std::filesystem::path start_ = std::filesystem::current_path();
};

bool IsLfsPointer(std::string_view bytes);
// The content that a pointer into Git LFS stands for. Other bytes come back as they are.
std::string FollowLfsPointer(std::string bytes, const std::string& path);

// Decodes one revision of the file that git calls `path`, following a pointer into Git LFS.
goldendiff::Document DecodeRevision(std::string bytes, const std::string& path,
                                    const goldendiff::Options& options);

}  // namespace gd::cli

#endif  // GOLDENDIFF_APPS_CLI_GIT_H_
