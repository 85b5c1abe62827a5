// Decodes the revisions of a FileHistory, and steps over those that cannot be read.
//
//   RevisionReader reader(history, options);
//   for (const auto& [index, document] : reader.Read(revision.parents).readable) ...
#ifndef GOLDENDIFF_APPS_CLI_REVISION_READER_H_
#define GOLDENDIFF_APPS_CLI_REVISION_READER_H_

#include <cstddef>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "apps/cli/file_history.h"
#include "apps/cli/git_objects.h"
#include "lib/goldendiff.hpp"

namespace gd::cli {

using SharedDocument = std::shared_ptr<const goldendiff::Document>;

struct DecodedRevision {
  size_t index;
  SharedDocument document;  // An empty model if the commit deleted the file.
};

struct DecodedRevisions {
  std::vector<DecodedRevision> readable;
  std::vector<size_t> unreadable;
};

// It holds no document itself, but decodes none again for as long as the caller holds it.
class RevisionReader {
 public:
  RevisionReader(const FileHistory& history, const goldendiff::Options& options)
      : history_(history), options_(options) {}

  // Keeps the order, but puts the parents of a revision that cannot be read in its place.
  DecodedRevisions Read(const std::vector<size_t>& indexes);

  // Why a revision is unreadable. It starts with REV:FILE.
  const std::string& ErrorOf(size_t index) const;

 private:
  SharedDocument TryToDecode(const FileRevision& revision);

  const FileHistory& history_;
  const goldendiff::Options& options_;
  GitObjects objects_;
  std::map<std::string, std::weak_ptr<const goldendiff::Document>> documents_;  // By object.
  std::map<std::string, std::string> errors_;                                   // By object.
};

}  // namespace gd::cli

#endif  // GOLDENDIFF_APPS_CLI_REVISION_READER_H_
