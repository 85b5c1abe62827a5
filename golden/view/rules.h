#ifndef GOLDENDIFF_GOLDEN_VIEW_RULES_H_
#define GOLDENDIFF_GOLDEN_VIEW_RULES_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "golden/schema/schema.h"
#include "golden/view/view.h"

// The user's `ignore` and `only` patterns. `Part.Locked` names a property, `Workspace.*.Door` a
// path, and `[class=Script]` every script. What a pattern means never depends on a file, so both
// sides of a diff read it alike. docs/reference/equality.md has the whole syntax.
namespace gd::inline golden {

// Matches paths one name at a time, against any number of patterns at once.
class PathPatterns {
 public:
  struct Step {
    enum Kind : uint8_t { kName, kGlob, kAnyDepth, kEnd };
    Kind kind;
    std::string text;
    std::string class_name;  // Empty for every class.
  };
  // The steps that may match the next name. If there are none, nothing further down matches.
  using State = std::vector<uint32_t>;

  void Add(std::vector<Step> steps);
  bool empty() const { return steps_.empty(); }

  const State& start() const { return start_; }
  void Advance(const State& state, std::string_view name, std::string_view class_name,
               State& next) const;
  bool IsMatch(const State& state) const;
  // Whether the names so far spell out the start of a pattern, with no wildcard or class.
  bool IsLiteralPrefix(const State& state) const;

 private:
  void Enter(uint32_t position, State& state) const;

  std::vector<Step> steps_;  // Each pattern's, then a kEnd.
  std::vector<bool> after_literals_;
  State start_;
};

class Rules {
 public:
  // Fails with InvalidArgument, naming the pattern.
  static absl::StatusOr<Rules> Parse(const ViewOptions& options);

  // `property` is an API name, or an attribute as "@Name".
  bool Ignores(std::string_view class_name, std::string_view property) const;
  const PathPatterns& ignored_paths() const { return ignored_paths_; }
  const PathPatterns& only_paths() const { return only_paths_; }

 private:
  struct PropertyRule {
    std::string class_name;  // Empty for every class.
    std::string property;
  };

  absl::Status AddIgnore(std::string_view pattern);

  std::vector<PropertyRule> properties_;
  PathPatterns ignored_paths_, only_paths_;
};

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_VIEW_RULES_H_
