#ifndef GOLDENDIFF_TESTING_ORACLES_MERGE_ORACLE_H_
#define GOLDENDIFF_TESTING_ORACLES_MERGE_ORACLE_H_

#include <array>
#include <memory>
#include <string>

#include "codec/model/document.h"
#include "testing/oracles/meant_merge.h"

// Judges the result of a merge that reported no conflict.
//
//   EXPECT_EQ(FaultInCleanMerge(base, {ours, theirs}, merged), "");
//
// The result must be one of the models that MergeByTrueIdentity() allows, apart from rounding and
// ids, with its siblings in order. A diff compares the two. That is safe, because a poor matching
// can only make a diff longer, never empty.
namespace gd::inline harness {

// Empty if the result is right. Otherwise it says what is wrong, for people.
std::string FaultInCleanMerge(const std::shared_ptr<const Document>& base,
                              const std::array<TrueBranch, 2>& branches,
                              const std::shared_ptr<const Document>& merged);

}  // namespace gd::inline harness

#endif  // GOLDENDIFF_TESTING_ORACLES_MERGE_ORACLE_H_
