#include "apps/cli/revision_reader.h"

#include <cstddef>
#include <memory>
#include <set>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "apps/cli/file_history.h"
#include "lib/goldendiff.hpp"

namespace gd::cli {

DecodedRevisions RevisionReader::Read(const std::vector<size_t>& indexes) {
  DecodedRevisions result;
  std::vector<size_t> stack(indexes.rbegin(), indexes.rend());
  std::set<size_t> seen;
  while (!stack.empty()) {
    const size_t index = stack.back();
    stack.pop_back();
    if (!seen.insert(index).second) continue;
    const FileRevision& revision = history_.revisions[index];
    if (SharedDocument document = TryToDecode(revision)) {
      result.readable.push_back({index, std::move(document)});
    } else {
      result.unreadable.push_back(index);
      stack.insert(stack.end(), revision.parents.rbegin(), revision.parents.rend());
    }
  }
  return result;
}

const std::string& RevisionReader::ErrorOf(size_t index) const {
  return errors_.at(history_.revisions[index].object);
}

SharedDocument RevisionReader::TryToDecode(const FileRevision& revision) {
  if (errors_.contains(revision.object)) return nullptr;
  SharedDocument document = documents_[revision.object].lock();
  if (document) return document;
  try {
    const std::string name = revision.commit.short_id + ":" + revision.path;
    document =
        std::make_shared<goldendiff::Document>(objects_.Decode(revision.object, name, options_));
    documents_[revision.object] = document;
  } catch (const std::runtime_error& error) {
    errors_[revision.object] = error.what();
  }
  return document;
}

}  // namespace gd::cli
