#ifndef GOLDENDIFF_TESTING_TRIALS_MERGE_TRIALS_H_
#define GOLDENDIFF_TESTING_TRIALS_MERGE_TRIALS_H_

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "testing/trials/corpus_trials.h"

// Makes one to three builders' edits on each of two branches of a corpus file, merges them, and
// judges the result. With an odd seed, both builders aim at one instance. In one trial of four,
// one side's save drifts. IdMode::kRenewed renews the ids of one side.
//
//   std::cout << RunMergeTrials({.mode = IdMode::kAbsent, .count = 500}).Text();
namespace gd::inline harness {

struct MergeCounts {
  uint64_t trials = 0, clean = 0;
  uint64_t wrong = 0;     // Clean, but not a model that both sides meant. Or the merge failed.
  uint64_t unjudged = 0;  // Clean, but no rule says where the parts should be.
  // The builders did not disagree, by the oracle. Of these, some had a conflict all the same.
  uint64_t agreed = 0, agreed_conflicts = 0;
  // They did not disagree, and no instance took part in the edits of both.
  uint64_t independent = 0, independent_conflicts = 0;
};

struct MergeResults {
  MergeCounts total;
  std::map<std::string_view, MergeCounts> by_kind;  // A trial counts for each kind that it has.
  std::string failures;

  std::string Text() const;
};

MergeResults RunMergeTrials(const TrialOptions& options);

}  // namespace gd::inline harness

#endif  // GOLDENDIFF_TESTING_TRIALS_MERGE_TRIALS_H_
