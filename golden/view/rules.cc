#include "golden/view/rules.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "base/status.h"
#include "base/text.h"
#include "golden/path/path.h"
#include "golden/path/quoting.h"

namespace gd::inline golden {
namespace {

using Step = PathPatterns::Step;
constexpr size_t kNotFound = std::string_view::npos;

// `*` stands for any run of bytes.
bool MatchesGlob(std::string_view glob, std::string_view text) {
  size_t star = glob.find('*');
  if (star == kNotFound) return glob == text;
  if (!text.starts_with(glob.substr(0, star))) return false;
  text.remove_prefix(star);
  glob.remove_prefix(star + 1);
  while ((star = glob.find('*')) != kNotFound) {
    const size_t at = text.find(glob.substr(0, star));
    if (at == kNotFound) return false;
    text.remove_prefix(at + star);
    glob.remove_prefix(star + 1);
  }
  return text.ends_with(glob);
}

// An empty `wanted` stands for every class. One that the schema lacks matches only itself.
bool IsOfClass(std::string_view class_name, std::string_view wanted) {
  return wanted.empty() || wanted == class_name || ClassSchema(class_name).IsA(wanted);
}

constexpr std::string_view kClassPrefix = "[class=";

// Narrows the last step to a class. At the start, or after `**`, it stands for any name.
absl::Status ConsumeClass(std::string_view& text, std::vector<Step>& steps) {
  text.remove_prefix(kClassPrefix.size());
  const size_t end = text.find(']');
  const std::string_view class_name = text.substr(0, end);
  if (end == kNotFound || !IsIdentifier(class_name) ||
      (!steps.empty() && !steps.back().class_name.empty())) {
    return absl::InvalidArgumentError(
        "name one class, as in [class=Script] or Workspace.*[class=Part]");
  }
  text.remove_prefix(end + 1);
  if (steps.empty()) steps.push_back({Step::kAnyDepth});
  if (steps.back().kind == Step::kAnyDepth) steps.push_back({Step::kGlob, "*"});
  steps.back().class_name = class_name;
  return absl::OkStatus();
}

absl::StatusOr<std::vector<Step>> ParseSteps(std::string_view text) {
  std::vector<Step> steps;
  std::string buffer;
  do {
    if (text.starts_with(kClassPrefix)) {
      GD_RETURN_IF_ERROR(ConsumeClass(text, steps));
      continue;
    }
    if (text.starts_with('[')) {
      GD_ASSIGN_OR_RETURN(const std::string_view name, ConsumePathStep(text, false, buffer));
      steps.push_back({Step::kName, std::string(name)});
      continue;
    }
    const bool has_dot = text.starts_with('.');
    if (has_dot) text.remove_prefix(1);
    const std::string_view name = text.substr(0, text.find_first_of(".["));
    if (has_dot == steps.empty() || name.empty() || name.find_first_of("/\\]\"") != kNotFound) {
      return absl::InvalidArgumentError(
          R"(join names with dots, and put odd ones in brackets, as in Workspace.*["Door 1"])");
    }
    text.remove_prefix(name.size());
    const Step::Kind kind = name.find('*') == kNotFound ? Step::kName : Step::kGlob;
    steps.push_back({name == "**" ? Step::kAnyDepth : kind, std::string(name)});
  } while (!text.empty());
  return steps;
}

// Paths pasted from a script start with `game` or `workspace`. A model's root may have either name.
absl::Status AddPath(std::string_view pattern, PathPatterns& patterns) {
  GD_ASSIGN_OR_RETURN(std::vector<Step> steps, ParseSteps(pattern));
  patterns.Add(steps);
  if (steps[0].text == "workspace") {
    steps[0].text = "Workspace";
    patterns.Add(std::move(steps));
  } else if (steps[0].text == "game" && steps.size() > 1) {
    patterns.Add({steps.begin() + 1, steps.end()});
  }
  return absl::OkStatus();
}

// An old or saved name, such as SoundId, stands for the property that the view shows.
bool NamesProperty(const ClassSchema& schema, std::string_view given, std::string_view property) {
  if (given == property) return true;
  const std::optional<PropertySchema> found = schema.Find(given);
  return found && (found->name == property || std::ranges::count(found->successors, property) > 0);
}

bool IsSavedProperty(const ClassSchema& schema, std::string_view name) {
  const std::optional<PropertySchema> found = schema.Find(name);
  return found && (found->saved || found->migration != Migration::kNone);
}

absl::Status InPattern(const absl::Status& status, std::string_view option,
                       std::string_view pattern) {
  return WithPrefix(status, Concat(option, " pattern `", Printable(pattern), "`"));
}

}  // namespace

void PathPatterns::Add(std::vector<Step> steps) {
  const auto first = static_cast<uint32_t>(steps_.size());
  steps.push_back({Step::kEnd});
  bool after_literals = true;
  for (Step& step : steps) {
    after_literals_.push_back(after_literals && step.kind != Step::kAnyDepth);
    after_literals = after_literals && step.kind == Step::kName && step.class_name.empty();
    steps_.push_back(std::move(step));
  }
  Enter(first, start_);
}

void PathPatterns::Enter(uint32_t position, State& state) const {
  state.push_back(position);
  while (steps_[position].kind == Step::kAnyDepth) state.push_back(++position);
}

void PathPatterns::Advance(const State& state, std::string_view name, std::string_view class_name,
                           State& next) const {
  next.clear();
  for (const uint32_t position : state) {
    const Step& step = steps_[position];
    if (step.kind == Step::kAnyDepth) {
      Enter(position, next);
    } else if (((step.kind == Step::kName && step.text == name) ||
                (step.kind == Step::kGlob && MatchesGlob(step.text, name))) &&
               IsOfClass(class_name, step.class_name)) {
      Enter(position + 1, next);
    }
  }
  std::ranges::sort(next);
  next.erase(std::unique(next.begin(), next.end()), next.end());
}

bool PathPatterns::IsMatch(const State& state) const {
  return std::ranges::any_of(state, [&](uint32_t at) { return steps_[at].kind == Step::kEnd; });
}

bool PathPatterns::IsLiteralPrefix(const State& state) const {
  return std::ranges::any_of(state, [&](uint32_t at) { return after_literals_[at]; });
}

absl::Status Rules::AddIgnore(std::string_view pattern) {
  const size_t dot = pattern.starts_with('@') ? kNotFound : pattern.find('.');
  const std::string_view class_name = dot == kNotFound ? "" : pattern.substr(0, dot);
  const std::string_view property = dot == kNotFound ? pattern : pattern.substr(dot + 1);
  if (dot != kNotFound && !IsIdentifier(class_name)) return AddPath(pattern, ignored_paths_);
  if (property.starts_with('@')) {
    std::string_view name = property.substr(1);
    std::string buffer;
    if (std::string_view rest = name; rest.starts_with('[')) {
      GD_ASSIGN_OR_RETURN(name, ConsumePathStep(rest, false, buffer));
    }
    if (name.empty()) return absl::InvalidArgumentError("an attribute's name must follow the @");
    properties_.push_back({std::string(class_name), Concat("@", name)});
    return absl::OkStatus();
  }
  if (IsIdentifier(property)) {
    properties_.push_back({std::string(class_name), std::string(property)});
    const ClassSchema schema(class_name);
    const bool is_known = class_name.empty()
                              ? IsSavedPropertyName(property) && !ClassSchema(property).is_service()
                              : schema.known() && IsSavedProperty(schema, property);
    if (is_known) return absl::OkStatus();
  }
  return AddPath(pattern, ignored_paths_);
}

absl::StatusOr<Rules> Rules::Parse(const ViewOptions& options) {
  Rules rules;
  for (const std::string& pattern : options.ignore) {
    GD_RETURN_IF_ERROR(InPattern(rules.AddIgnore(pattern), "ignore", pattern));
  }
  for (const std::string& pattern : options.only) {
    GD_RETURN_IF_ERROR(InPattern(AddPath(pattern, rules.only_paths_), "only", pattern));
  }
  return rules;
}

bool Rules::Ignores(std::string_view class_name, std::string_view property) const {
  const bool is_attribute = property.starts_with('@');
  return std::ranges::any_of(properties_, [&](const PropertyRule& rule) {
    if (rule.property.starts_with('@') != is_attribute) return false;
    if (is_attribute ? !MatchesGlob(rule.property, property)
                     : !NamesProperty(ClassSchema(class_name), rule.property, property)) {
      return false;
    }
    return IsOfClass(class_name, rule.class_name);
  });
}

}  // namespace gd::inline golden
