#ifndef GOLDENDIFF_LIB_SUITE_CORPUS_FILES_H_
#define GOLDENDIFF_LIB_SUITE_CORPUS_FILES_H_

#include <map>
#include <set>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

// The two TOML files of a corpus: the list that people write, and the record that we do.
namespace gd::inline lib {

struct CorpusSource {
  std::string name;
  std::string git, revision;  // Both, or neither.
  std::string path;           // A folder: ready to open, or within the repository.
};

absl::StatusOr<std::vector<CorpusSource>> ReadCorpusList(const std::string& path);

// The files that are known to fail, as Printable() spells them, by the name of their source.
using CorpusRecord = std::map<std::string, std::set<std::string>>;

std::string RecordPathOf(const std::string& list_path);
absl::StatusOr<CorpusRecord> ReadCorpusRecord(const std::string& path);  // It need not exist.
absl::Status WriteCorpusRecord(const std::string& path, const CorpusRecord& record);

}  // namespace gd::inline lib

#endif  // GOLDENDIFF_LIB_SUITE_CORPUS_FILES_H_
