#ifndef GOLDENDIFF_LIB_SUITE_CORPUS_H_
#define GOLDENDIFF_LIB_SUITE_CORPUS_H_

#include "absl/status/statusor.h"
#include "lib/suite/results.h"
#include "lib/suite/settings.h"

namespace gd::inline lib {

// Runs the sources of the list that is the settings' one path. Filters and shards choose among
// sources, so that each is judged whole. With `update`, the record then loses the files that no
// longer fail, and gains the sources that are new.
absl::StatusOr<SuiteResults> RunCorpus(const SuiteSettings& settings, bool update);

}  // namespace gd::inline lib

#endif  // GOLDENDIFF_LIB_SUITE_CORPUS_H_
