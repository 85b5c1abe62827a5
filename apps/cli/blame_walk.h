// Finds the commit that last changed each property of an instance, and each line of its source.
//
//   const Blame blame = FindBlame(history, {history.tips[0], document}, door, options);
//   for (const BlamedText& line : blame.lines)
//   Print(history.revisions[line.origin.revision].commit.id);
#ifndef GOLDENDIFF_APPS_CLI_BLAME_WALK_H_
#define GOLDENDIFF_APPS_CLI_BLAME_WALK_H_

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "apps/cli/file_history.h"
#include "apps/cli/revision_reader.h"
#include "lib/goldendiff.hpp"

namespace gd::cli {

struct BlameOrigin {
  size_t revision = 0;
  // A match on the way there was in doubt, or a revision just before it cannot be read.
  bool in_doubt = false;
};

struct BlamedText {
  std::string text;
  BlameOrigin origin;
};

struct Blame {
  // By name, with Name, Parent and ClassName. The text is the value, and is safe to print. A
  // property at its default is here only if it has not always been.
  std::map<std::string, BlamedText> properties;
  BlameOrigin creation;                  // Which also set all the other properties.
  std::vector<BlamedText> lines;         // Of `Source`, without their line feeds.
  std::map<size_t, std::string> errors;  // Of the revisions that were stepped over.
};

Blame FindBlame(const FileHistory& history, DecodedRevision start, gd_instance instance,
                const goldendiff::Options& options);

}  // namespace gd::cli

#endif  // GOLDENDIFF_APPS_CLI_BLAME_WALK_H_
