#include "apps/cli/marked_block.h"

#include <cstddef>
#include <string>
#include <string_view>

#include "apps/cli/command.h"

namespace gd::cli {
namespace {

constexpr std::string_view kBlockStart = "# goldendiff: begin";
constexpr std::string_view kBlockEnd = "# goldendiff: end";

}  // namespace

std::string ReplaceBlock(std::string text, const std::string& block, const std::string& path,
                         size_t first_place) {
  std::string marked;
  if (!block.empty()) {
    const std::string_view ending = text.find("\r\n") != std::string::npos ? "\r\n" : "\n";
    marked.append(kBlockStart).append(ending);
    for (const std::string_view line : Split(block, '\n')) marked.append(line).append(ending);
    marked.append(kBlockEnd).append(ending);
  }
  const size_t start = text.find(kBlockStart);
  if (start == std::string::npos) {
    if (first_place < text.size()) return text.insert(first_place, marked);
    if (!marked.empty() && !text.empty() && !text.ends_with('\n')) text += '\n';
    return text + marked;
  }
  const size_t end = text.find(kBlockEnd, start);
  if (end == std::string::npos) {
    throw Failure(path + ": the line `" + std::string(kBlockEnd) +
                  "` is missing. Put it back after goldendiff's lines.");
  }
  const size_t line_feed = text.find('\n', end);
  return text.replace(start, line_feed == std::string::npos ? line_feed : line_feed + 1 - start,
                      marked);
}

}  // namespace gd::cli
