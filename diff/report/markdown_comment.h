#ifndef GOLDENDIFF_DIFF_REPORT_MARKDOWN_COMMENT_H_
#define GOLDENDIFF_DIFF_REPORT_MARKDOWN_COMMENT_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

// Fits a summary and folded sections into a pull request comment of limited size.
//
//   MarkdownComment("1 failed", {{HtmlCode("door.rbxm"), "- Part Door.Knob\n"}}, 65'000)
namespace gd::inline diff {

struct CommentSection {
  // Each rank gets a fair share of the room, however much the others want.
  enum class Rank : uint8_t { kNotices, kOverview, kAddedCode, kHunks };

  std::string title;  // HTML.
  std::string body;   // Printable lines, which are shown as a diff.
  Rank rank = Rank::kOverview;
  uint64_t omitted_count = 0;  // Entries that are not in the body, since no comment has the room.
};

// Any printable text as HTML, in which none of it can become markup or a mention.
std::string HtmlCode(std::string_view text);

// The summary is Markdown, and is never cut, even under a limit too small for it.
std::string MarkdownComment(std::string_view summary, std::span<const CommentSection> sections,
                            size_t size_limit);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_REPORT_MARKDOWN_COMMENT_H_
