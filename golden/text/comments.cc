#include "golden/text/comments.h"

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/hash_table.h"
#include "base/text.h"
#include "golden/path/quoting.h"
#include "golden/text/first_line.h"
#include "golden/text/lines.h"

namespace gd::inline golden {
namespace {

// A header's text, and how many equal headers stand above it.
using BlockKey = std::pair<std::string_view, uint32_t>;

struct BlockComments {
  std::string above, inside;
};

struct PlacedComments {
  std::string first, last;  // Above and below every block.
  std::map<BlockKey, BlockComments> by_block;
};

PlacedComments PlaceComments(std::string_view text) {
  PlacedComments placed;
  HashMap<std::string_view, uint32_t> header_counts;
  BlockKey block;
  std::string pending;
  for (LineReader lines(text); lines.Next();) {
    if (lines.is_comment()) {
      if (!IsFirstLine(lines.line())) Append(pending, Printable(lines.line()), "\n");
    } else if (header_counts.empty() && lines.line().empty()) {
      placed.first += std::exchange(pending, {});
    } else if (lines.is_header()) {
      block = {lines.line(), header_counts[lines.line()]++};
      if (!pending.empty()) placed.by_block[block].above = std::exchange(pending, {});
    } else if (!lines.line().empty() && !pending.empty()) {
      placed.by_block[block].inside += std::exchange(pending, {});
    }
  }
  (header_counts.empty() ? placed.first : placed.last) += pending;
  return placed;
}

}  // namespace

std::vector<Document::Comment> AllComments(std::string_view text) {
  std::vector<Document::Comment> comments;
  for (LineReader lines(text); lines.Next();) {
    if (lines.is_comment()) comments.push_back({lines.line(), lines.number()});
  }
  return comments;
}

std::vector<Document::Comment> LeadingComments(std::string_view text) {
  std::vector<Document::Comment> comments;
  for (LineReader lines(text); lines.Next() && (lines.is_comment() || lines.line().empty());) {
    if (lines.is_comment()) comments.push_back({lines.line(), lines.number()});
  }
  return comments;
}

std::string CarryComments(std::string_view old_text, std::string_view new_text) {
  PlacedComments placed = PlaceComments(old_text);
  HashMap<std::string_view, uint32_t> header_counts;
  std::string blocks;
  LineReader lines(new_text);
  lines.Next();
  const std::string_view first_line = lines.line();
  while (lines.Next()) {
    if (lines.is_comment()) continue;
    BlockComments comments;
    if (lines.is_header() && !placed.by_block.empty()) {
      auto node = placed.by_block.extract({lines.line(), header_counts[lines.line()]++});
      if (node) comments = std::move(node.mapped());
    }
    Append(blocks, comments.above, lines.line(), "\n", comments.inside);
  }
  for (const auto& [block, comments] : placed.by_block) {
    Append(placed.first, comments.above, comments.inside);
  }
  return Concat(first_line, "\n", placed.first, blocks, placed.last.empty() ? "" : "\n",
                placed.last);
}

}  // namespace gd::inline golden
