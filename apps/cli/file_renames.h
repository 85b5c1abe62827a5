// Finds the name that a file had before a commit renamed it.
//
// Git knows a rename by similar bytes. It misses one if the commit also edited a compressed file or
// one in LFS, or converted it between binary and XML. Then we compare the instances.
#ifndef GOLDENDIFF_APPS_CLI_FILE_RENAMES_H_
#define GOLDENDIFF_APPS_CLI_FILE_RENAMES_H_

#include <string>

#include "lib/goldendiff.hpp"

namespace gd::cli {

// For a path that `commit` has and `parent` lacks. Gives `path` itself if the file is new. The
// working folder must be the top of the repository.
std::string NameBefore(const std::string& parent, const std::string& commit,
                       const std::string& path, const goldendiff::Options& options);

}  // namespace gd::cli

#endif  // GOLDENDIFF_APPS_CLI_FILE_RENAMES_H_
