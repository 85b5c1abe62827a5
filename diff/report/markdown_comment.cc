#include "diff/report/markdown_comment.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_replace.h"
#include "base/text.h"
#include "diff/report/entries/wording.h"

namespace gd::inline diff {
namespace {

constexpr size_t kFrameSize = 120;   // Bounds a section's tags and its line about a cut.
constexpr size_t kFooterSize = 180;  // Bounds the comment's last line about a cut.
constexpr size_t kLeastBodySize = 200;
constexpr size_t kRankCount = 4;
constexpr size_t kLeftOut = ~size_t{0};

// Longer than any run of backticks inside.
size_t FenceSize(std::string_view body) {
  size_t longest = 2, run = 0;
  for (const char c : body) {
    run = c == '`' ? run + 1 : 0;
    longest = std::max(longest, run);
  }
  return longest + 1;
}

size_t FrameSize(const CommentSection& section) {
  return section.title.size() + kFrameSize + 2 * FenceSize(section.body);
}

// Lowers the largest wishes until all fit the room together, so that a long one starves no other.
void ShareRoom(std::span<size_t> wishes, size_t room) {
  std::vector<size_t> order(wishes.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](size_t i) { return wishes[i]; });
  for (size_t i = 0; i < order.size(); ++i) {
    wishes[order[i]] = std::min(wishes[order[i]], room / (order.size() - i));
    room -= wishes[order[i]];
  }
}

// The size allowed for the body of each section, or kLeftOut.
std::vector<size_t> AllowedSizes(std::span<const CommentSection> sections, size_t room) {
  std::array<size_t, kRankCount> rooms{};
  for (const CommentSection& section : sections) {
    rooms[static_cast<size_t>(section.rank)] += FrameSize(section) + section.body.size();
  }
  ShareRoom(rooms, room);
  std::vector<size_t> allowed(sections.size(), kLeftOut);
  for (size_t rank = 0; rank < kRankCount; ++rank) {
    std::vector<size_t> members, wishes;
    size_t reserved = 0;
    for (size_t i = 0; i < sections.size(); ++i) {
      if (static_cast<size_t>(sections[i].rank) != rank) continue;
      reserved += std::min(sections[i].body.size(), kLeastBodySize);
      if (FrameSize(sections[i]) + reserved > rooms[rank]) break;
      rooms[rank] -= FrameSize(sections[i]);
      members.push_back(i);
      wishes.push_back(sections[i].body.size());
    }
    ShareRoom(wishes, rooms[rank]);
    for (size_t i = 0; i < members.size(); ++i) allowed[members[i]] = wishes[i];
  }
  return allowed;
}

// Returns whether it is whole.
bool AppendCommentSection(std::string& text, const CommentSection& section, size_t allowed) {
  if (section.body.empty()) {
    Append(text, "\n<p>", section.title, "</p>\n");
    return true;
  }
  std::string_view shown = std::string_view(section.body).substr(0, allowed);
  shown = shown.substr(0, shown.rfind('\n') + 1);
  const uint64_t cut_count =
      std::ranges::count(std::string_view(section.body).substr(shown.size()), '\n') +
      section.omitted_count;
  const std::string fence(FenceSize(shown), '`');
  Append(text, section.rank == CommentSection::Rank::kNotices ? "\n<details open>" : "\n<details>",
         "\n<summary>", section.title, "</summary>\n\n", fence, "diff\n", shown);
  if (cut_count > 0) {
    Append(text, "… ", section.omitted_count > 0 ? "at least " : "",
           Counted(cut_count, "more line"), "\n");
  }
  Append(text, fence, "\n\n</details>\n");
  return cut_count == 0;
}

}  // namespace

std::string HtmlCode(std::string_view text) {
  return Concat("<code>",
                absl::StrReplaceAll(ToAbsl(text), {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}}),
                "</code>");
}

std::string MarkdownComment(std::string_view summary, std::span<const CommentSection> sections,
                            size_t size_limit) {
  std::string text = Concat(summary, "\n");
  const std::vector<size_t> allowed =
      AllowedSizes(sections, size_limit - std::min(size_limit, text.size() + kFooterSize));
  const uint64_t missing_count = std::ranges::count(allowed, kLeftOut);
  bool whole = missing_count == 0;
  for (size_t i = 0; i < sections.size(); ++i) {
    if (allowed[i] != kLeftOut)
      whole = AppendCommentSection(text, sections[i], allowed[i]) && whole;
  }
  if (!whole) {
    Append(text, "\nThis report is cut to fit a comment",
           missing_count > 0 ? Concat(", and leaves out ", Counted(missing_count, "section")) : "",
           ". Run `goldendiff` with `--verbose` in place of `--format markdown` to see it all.\n");
  }
  return text;
}

}  // namespace gd::inline diff
