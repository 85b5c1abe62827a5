#ifndef GOLDENDIFF_GOLDEN_TEXT_OUTLINE_H_
#define GOLDENDIFF_GOLDEN_TEXT_OUTLINE_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "base/arena.h"
#include "codec/model/document.h"
#include "codec/model/read_options.h"
#include "codec/model/value.h"
#include "golden/text/path_table.h"

namespace gd::inline golden {

// A golden's lines at column 0. They are read before any property, since a reference may point to a
// later block.
class Outline {
 public:
  struct Block {
    std::string_view class_name, name;
    InstanceId parent;
    uint64_t line;          // Of the header.
    std::string_view body;  // The lines up to the next header.
  };

  // Views `text`, and `arena` for names with escapes.
  absl::Status Read(std::string_view text, const ReadOptions& options, Arena& arena);

  const std::vector<Block>& blocks() const { return blocks_; }  // By InstanceId.
  const std::vector<Document::Comment>& comments() const { return comments_; }

  // Takes what follows a reference's arrow: a path, and perhaps an ordinal.
  absl::StatusOr<InstanceId> FindTarget(std::string_view text);

 private:
  struct Ancestor {
    InstanceId id;
    std::string_view path;  // As its header spells it.
  };

  absl::Status ReadComment(const Document::Comment& comment);
  absl::Status ReadHeader(std::string_view header, uint64_t line, Arena& arena);
  absl::StatusOr<std::string_view> ConsumeAncestors(std::string_view& path);
  void IndexPaths();

  std::vector<Block> blocks_;
  std::vector<Document::Comment> comments_;
  bool has_first_line_ = false;
  std::vector<Ancestor> ancestors_;  // Of the last block, which is itself the last of them.
  std::string buffer_;

  // Made for the first reference. The blocks with path p start at by_path_[path_starts_[p]].
  PathTable paths_;
  std::vector<uint32_t> path_starts_;
  std::vector<InstanceId> by_path_;
};

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_TEXT_OUTLINE_H_
