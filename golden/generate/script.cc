#include "golden/generate/script.h"

#include <cstddef>
#include <string>
#include <string_view>

#include "base/text.h"

namespace gd::inline golden {
namespace {

constexpr std::string_view kWords[] = {"speed",  "player", "door",  "score", "target", "health",
                                       "weapon", "timer",  "stage", "coins", "team",   "height"};

// `$` stands for a word and `#` for a number.
constexpr std::string_view kStatements[] = {
    "local $ = #",
    "$ += #",
    "local $ = script.Parent:WaitForChild(\"$\")",
    "$.Position = Vector3.new(#, #, #)",
    "task.wait(#)",
    "print(\"$ is now\", $)",
    "$:SetAttribute(\"$\", math.min($, #))",
    "-- Keep the $ in step with the $.",
};
constexpr std::string_view kBlockHeads[] = {"if $ > # then", "for _, $ in $:GetChildren() do",
                                            "local function $#($, $)", "while $ do"};

std::string Fill(std::string_view pattern, Random& random) {
  std::string line;
  for (const char c : pattern) {
    if (c == '$') {
      line += random.Pick(kWords);
    } else if (c == '#') {
      Append(line, random.Below(200));
    } else {
      line += c;
    }
  }
  return line;
}

}  // namespace

std::string GenerateStatement(Random& random) { return Fill(random.Pick(kStatements), random); }

std::string GenerateScript(Random& random, int line_count) {
  std::string source;
  int depth = 0;
  const auto add_line = [&](std::string_view line) {
    source.append(static_cast<size_t>(depth), '\t').append(line) += '\n';
  };
  for (int left = line_count; left > 0; --left) {
    if (depth > 0 && (depth == left || random.Percent(20))) {
      --depth;
      add_line("end");
    } else if (depth + 2 < left && depth < 5 && random.Percent(20)) {
      add_line(Fill(random.Pick(kBlockHeads), random));
      ++depth;
    } else if (random.Percent(12)) {
      source += '\n';
    } else {
      add_line(GenerateStatement(random));
    }
  }
  return source;
}

}  // namespace gd::inline golden
