#include "diff/merge/conflict_log.h"

#include <algorithm>
#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/escaping.h"
#include "base/status.h"
#include "base/text.h"
#include "diff/merge/conflict_report.h"
#include "golden/path/path.h"
#include "golden/path/quoting.h"

namespace gd::inline diff {
namespace {

// The last name may be an attribute, as in `Car.Body.@Speed` or `Car.Wheel.@Grip #2`.
absl::StatusOr<NumberedPath> ParseWinnerPath(std::string_view text) {
  const size_t dot = text.rfind(".@");
  if (dot == std::string_view::npos || text.ends_with(']')) return ParseNumberedPath(text);
  std::string_view attribute = text.substr(dot + 1), number;
  if (const size_t mark = attribute.rfind('#'); mark != std::string_view::npos) {
    number = attribute.substr(mark);
    attribute = attribute.substr(0, attribute.find_last_not_of(' ', mark - 1) + 1);
  }
  GD_ASSIGN_OR_RETURN(NumberedPath path, ParseNumberedPath(Concat(text.substr(0, dot), number)));
  path.names.emplace_back(attribute);
  return path;
}

std::string_view VersionName(Version version) {
  constexpr std::string_view kNames[] = {"ours", "theirs", "base"};
  return kNames[static_cast<size_t>(version)];
}

// An instance's place in its file is the same on every run, and tells namesakes apart.
std::string KeyPrefix(const LoggedConflict& entry) {
  const std::string& property = entry.conflict.property;
  return Concat(ConflictKindName(entry.conflict.kind), ":", VersionName(entry.version),
                static_cast<InstanceId>(entry.id + 1), ":",
                IsIdentifier(property) ? property : absl::BytesToHexString(property), ":");
}

}  // namespace

absl::StatusOr<ConflictLog> ConflictLog::Create(const MergeOptions& options,
                                                std::array<std::shared_ptr<const View>, 3> views) {
  ConflictLog log;
  log.options_ = &options;
  log.views_ = std::move(views);
  for (size_t i = 0; i < log.views_.size(); ++i) {
    log.locators_[i] = std::make_unique<Locator>(*log.views_[i]);
  }
  for (const ConflictWinner winner : {ConflictWinner::kOurs, ConflictWinner::kTheirs}) {
    for (const std::string& text :
         winner == ConflictWinner::kOurs ? options.ours : options.theirs) {
      GD_ASSIGN_OR_RETURN(NumberedPath path, ParseWinnerPath(text));
      if (std::ranges::any_of(log.rules_, [&](const WinnerRule& rule) {
            return rule.path.names == path.names && rule.path.number == path.number &&
                   rule.winner != winner;
          })) {
        return absl::InvalidArgumentError(
            Concat(Printable(text), " is given to both --ours and --theirs. Choose one."));
      }
      log.rules_.push_back({std::move(path), winner, text});
    }
  }
  if (options.elsewhere) log.rules_.push_back({{}, *options.elsewhere});
  std::ranges::stable_sort(log.rules_, std::greater(), [](const WinnerRule& rule) {
    return std::pair(rule.path.names.size(), rule.path.number != 0);
  });
  return log;
}

LoggedConflict ConflictLog::At(ConflictKind kind, Version version, InstanceId id,
                               std::string_view property) {
  LoggedConflict entry{
      .conflict = {.kind = kind, .property = std::string(property)}, .version = version, .id = id};
  if (id == kNoInstance) return entry;
  const View& view = locator(version).view();
  entry.conflict.side = VersionName(version);
  entry.conflict.instance = id;
  entry.conflict.class_name = view.class_name(id);
  entry.conflict.document = view.shared_document();
  if (const Locator::Rank rank = locator(version).RankOf(id); rank.count > 1) {
    entry.conflict.which = Concat("#", rank.number, " of ", rank.count);
  }
  return entry;
}

std::string ConflictLog::PathOf(Version version, InstanceId id) {
  std::string text;
  locator(version).AppendTarget(text, id);
  return text;
}

bool ConflictLog::Covers(const WinnerRule& rule, const LoggedConflict& entry) {
  const Conflict& conflict = entry.conflict;
  const std::vector<std::string>& wanted = rule.path.names;
  if (wanted.empty()) return true;
  std::vector<std::string_view> names = conflict.path();
  size_t depth = names.size();
  if (!conflict.property.empty()) names.emplace_back(conflict.property);
  if (wanted.size() > names.size() || !std::equal(wanted.begin(), wanted.end(), names.begin())) {
    return false;
  }
  if (rule.path.number == 0) return true;
  InstanceId id = entry.id;
  for (; depth > wanted.size(); --depth) {
    id = locator(entry.version).view().tree().parent(id);
  }
  return locator(entry.version).RankOf(id).number == rule.path.number;
}

const std::string* ConflictLog::EditedSource(const LoggedConflict& entry) const {
  if (entry.conflict.kind != ConflictKind::kScript) return nullptr;
  const std::string prefix = KeyPrefix(entry);
  const auto& decisions = options_->decisions;
  for (auto at = decisions.lower_bound(prefix);
       at != decisions.end() && at->first.starts_with(prefix); ++at) {
    if (at->second.choice == Choice::kText) return &at->second.text;
  }
  return nullptr;
}

std::optional<Choice> ConflictLog::ChoiceFor(const LoggedConflict& entry) {
  std::optional<Choice> choice;
  for (WinnerRule& rule : rules_) {
    if (!Covers(rule, entry)) continue;
    rule.met_conflict = true;
    if (!choice) choice = rule.winner == ConflictWinner::kOurs ? Choice::kOurs : Choice::kTheirs;
  }
  if (EditedSource(entry) != nullptr) return Choice::kText;
  const auto decision = options_->decisions.find(entry.conflict.key);
  if (decision == options_->decisions.end()) return choice;
  choice = decision->second.choice;
  if (choice == Choice::kText || (choice == Choice::kBoth && !entry.conflict.offers_both)) {
    status_.Update(absl::InvalidArgumentError(
        Concat("the conflict at ", PathText(entry.conflict.path()), " cannot be settled with ",
               choice == Choice::kText ? "a text" : "both sides", ". Choose ours or theirs.")));
    return std::nullopt;
  }
  return choice;
}

Choice ConflictLog::Decide(LoggedConflict entry) {
  const std::string prefix = KeyPrefix(entry);
  entry.conflict.key = Concat(prefix, ++counts_[prefix]);
  if (const std::optional<Choice> choice = makes_base() ? std::nullopt : ChoiceFor(entry)) {
    ++resolved_count_;
    return *choice;
  }
  open_.push_back(std::move(entry));
  return makes_base() ? open_.back().choice_for_base : Choice::kOurs;
}

absl::Status ConflictLog::CheckOptions(std::vector<std::string>& warnings) const {
  for (const WinnerRule& rule : rules_) {
    if (rule.met_conflict || rule.path.names.empty() || makes_base()) continue;
    warnings.push_back(Concat("there is no conflict at or below ", Printable(rule.text),
                              ". Give a path as the list of conflicts spells it."));
  }
  return status_;
}

}  // namespace gd::inline diff
