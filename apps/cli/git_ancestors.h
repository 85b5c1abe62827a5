#ifndef GOLDENDIFF_APPS_CLI_GIT_ANCESTORS_H_
#define GOLDENDIFF_APPS_CLI_GIT_ANCESTORS_H_

#include <optional>
#include <string>

#include "apps/cli/git_objects.h"
#include "lib/goldendiff.hpp"

// The base of a merge in a criss-cross history, where two branches have merged each other and so
// have several latest common ancestors. The base must be the merge of those. Unless git has our
// driver for that, it takes an older version, and what one side has since removed comes back.
//
//   base = CrissCrossBase("MERGE_HEAD", path, objects, options).value_or(base);
namespace gd::cli {

// Whether the two sides each added the file and differ. Nothing then says that they are versions of
// one model, so no merge of them is clean.
bool AreUnrelated(const goldendiff::Document& base, const goldendiff::Document& ours,
                  const goldendiff::Document& theirs);

// Makes one base of two ancestors. A merge on it conflicts where they did, unless its sides agree.
// It is an empty file if they are unrelated.
goldendiff::Document MergeAncestors(const goldendiff::Document& base,
                                    const goldendiff::Document& first,
                                    const goldendiff::Document& second,
                                    const goldendiff::Options& options);

// The base of `path` for merging the commit `other` into HEAD. Gives nothing if they have only one
// latest common ancestor, since git's own base is then right. The working folder must be the top.
std::optional<goldendiff::Document> CrissCrossBase(const std::string& other,
                                                   const std::string& path, GitObjects& objects,
                                                   const goldendiff::Options& options);

}  // namespace gd::cli

#endif  // GOLDENDIFF_APPS_CLI_GIT_ANCESTORS_H_
