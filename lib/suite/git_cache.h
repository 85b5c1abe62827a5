#ifndef GOLDENDIFF_LIB_SUITE_GIT_CACHE_H_
#define GOLDENDIFF_LIB_SUITE_GIT_CACHE_H_

#include <string>

#include "absl/status/statusor.h"
#include "base/execution.h"

namespace gd::inline lib {

// The folder in `cache` that holds a repository's files at a revision. A commit is fetched once; a
// tag or a branch again whenever it has moved. An empty `cache` means the user's.
absl::StatusOr<std::string> CachedCheckout(const std::string& url, const std::string& revision,
                                           const std::string& cache, const Execution& execution);

}  // namespace gd::inline lib

#endif  // GOLDENDIFF_LIB_SUITE_GIT_CACHE_H_
