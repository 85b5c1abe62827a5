#ifndef GOLDENDIFF_APPS_SERVER_MIRROR_H_
#define GOLDENDIFF_APPS_SERVER_MIRROR_H_

#include <filesystem>

#include "apps/server/suite_folder.h"

namespace gd::server {

// Makes `content`/tests a copy of the suite, writing only what changed and nothing elsewhere. With
// `hashed`, each input also gets a copy at its HashedPath. A file that cannot be copied, or a link
// that leaves the suite, is left out; once the rest is done, an exception names it.
void Mirror(const SuiteFolder& suite, const std::filesystem::path& content, bool hashed);

}  // namespace gd::server

#endif  // GOLDENDIFF_APPS_SERVER_MIRROR_H_
