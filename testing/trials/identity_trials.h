#ifndef GOLDENDIFF_TESTING_TRIALS_IDENTITY_TRIALS_H_
#define GOLDENDIFF_TESTING_TRIALS_IDENTITY_TRIALS_H_

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "testing/trials/corpus_trials.h"

// Makes one to three builders' edits in a corpus file, and judges the matching of its diff. One
// save in four also drifts.
//
//   std::cout << RunIdentityTrials({.mode = IdMode::kAbsent, .count = 1000}).Text();
namespace gd::inline harness {

struct IdentityCounts {
  uint64_t trials = 0;
  uint64_t wrong = 0;           // Trials with a false pair. Unless ids last, doubt excuses one.
  uint64_t wrong_in_doubt = 0;  // Trials whose false pairs are all excused by doubt.
  uint64_t missed = 0;          // Trials with a true pair that is removed and added, not in doubt.
  uint64_t other_history = 0;   // Trials matched as a history that the files cannot tell apart.
  uint64_t distinct_edited = 0, distinct_in_doubt = 0;  // Edited instances with no look-alike.
};

struct IdentityResults {
  IdentityCounts total;
  std::map<std::string_view, IdentityCounts> by_kind;  // A trial counts for each kind that it has.
  std::string failures;

  std::string Text() const;
};

IdentityResults RunIdentityTrials(const TrialOptions& options);

}  // namespace gd::inline harness

#endif  // GOLDENDIFF_TESTING_TRIALS_IDENTITY_TRIALS_H_
