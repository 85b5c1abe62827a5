#include "apps/cli/log_walk.h"

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "apps/cli/command.h"
#include "lib/goldendiff.hpp"

namespace gd::cli {
namespace {

// A namesake's number means something only in one revision.
bool EndsInNumber(std::string_view path) {
  const size_t mark = path.find_last_not_of("0123456789");
  return mark != std::string_view::npos && (path[mark] == '#' || path.ends_with(')'));
}

// What a new file is compared with.
DecodedRevision NoRevision() {
  return {~size_t{0}, std::make_shared<goldendiff::Document>(goldendiff::Document::Decode({}))};
}

}  // namespace

LogWalk::LogWalk(const FileHistory& history, LogSubject subject, const goldendiff::Options& options)
    : history_(history),
      subject_(std::move(subject)),
      options_(options),
      reader_(history, options),
      oldest_in_range_(std::ranges::find(history.revisions, true, &FileRevision::in_range) -
                       history.revisions.begin()) {
  Start();
}

void LogWalk::Start() {
  waiting_.clear();
  const DecodedRevisions tips = reader_.Read(history_.tips);
  EnqueueUnreadable(tips.unreadable);
  for (const DecodedRevision& tip : tips.readable) {
    const gd_instance instance = LookUp(tip, /*was_found=*/false);
    Enqueue(tip.index, {tip.document, instance, instance != GD_NO_INSTANCE});
  }
}

// Two branches meet again where they forked, and should have found the same instance there.
void LogWalk::Enqueue(size_t index, Trace trace) {
  has_found_ |= trace.was_found;
  if (index < oldest_in_range_) return;
  if (trace.was_found && trace.instance == GD_NO_INSTANCE && EndsInNumber(subject_.path)) return;
  Trace& waiting = waiting_.try_emplace(index, trace).first->second;
  if (waiting.instance == GD_NO_INSTANCE && trace.was_found) {
    waiting = std::move(trace);
  } else if (trace.instance != GD_NO_INSTANCE && trace.instance != waiting.instance) {
    waiting.doubt = waiting.doubt.value_or(children_.contains(index) ? children_[index] : index);
  }
}

void LogWalk::EnqueueUnreadable(const std::vector<size_t>& indexes) {
  for (const size_t index : indexes) {
    if (!listed_unreadable_.contains(index)) Enqueue(index, {});
  }
}

gd_instance LogWalk::LookUp(const DecodedRevision& revision, bool was_found) {
  if (last_form_ && !was_found) {
    return revision.index == last_form_->first ? last_form_->second : GD_NO_INSTANCE;
  }
  if (subject_.path.empty() || (has_found_ && EndsInNumber(subject_.path))) return GD_NO_INSTANCE;
  try {
    return revision.document->Select(subject_.path, options_).id();
  } catch (const goldendiff::Error& error) {
    if (error.status() != GD_ERROR_ARGUMENT) throw;
    if (has_found_) return GD_NO_INSTANCE;
    const FileRevision& where = history_.revisions.at(revision.index);
    throw Failure(where.commit.short_id + ":" + where.path + ": " + error.what());
  }
}

LogWalk::Step LogWalk::StepBack(size_t index, const Trace& trace, const DecodedRevision& older) {
  Step step{.older = {older.document, GD_NO_INSTANCE, trace.was_found, trace.doubt}};
  std::optional<goldendiff::Diff> whole;
  const auto diff = [&]() -> const goldendiff::Diff& {
    return whole ? *whole : whole.emplace(*older.document, *trace.document, options_);
  };
  gd_instance &old_instance = step.older.instance, new_instance = trace.instance;
  if (new_instance != GD_NO_INSTANCE) old_instance = diff().Partner(GD_NEW, new_instance);
  bool in_doubt = new_instance != GD_NO_INSTANCE && diff().InDoubt(GD_NEW, new_instance);

  // Where there is no instance to follow, this commit may have removed one that had the path.
  const gd_instance found =
      old_instance == GD_NO_INSTANCE ? LookUp(older, trace.was_found) : GD_NO_INSTANCE;
  if (found != GD_NO_INSTANCE) {
    const gd_instance successor = diff().Partner(GD_OLD, found);
    if (successor == GD_NO_INSTANCE || !trace.was_found) {
      old_instance = found;
      step.older.was_found = true;
      step.path_was_given_up = successor != GD_NO_INSTANCE;
      if (step.path_was_given_up) new_instance = successor;
      in_doubt |= diff().InDoubt(GD_OLD, found);
    }
  }
  if (in_doubt && !trace.doubt) step.older.doubt = index;

  if (subject_.path.empty() && subject_.property.empty()) {
    step.diff = diff();
  } else if (subject_.path.empty() || old_instance != GD_NO_INSTANCE ||
             new_instance != GD_NO_INSTANCE) {
    step.diff = diff().Narrow(old_instance, new_instance, subject_.property);
  }
  if (step.diff && step.diff->equal()) step.diff.reset();
  return step;
}

// Whether one side of a merge had changed the subject since the two forked.
bool LogWalk::HadOwnChanges(size_t parent, const Trace& trace, size_t other_parent) {
  const std::optional<size_t> fork = history_.CommonAncestor(parent, other_parent);
  const DecodedRevisions base = fork ? reader_.Read({*fork}) : DecodedRevisions();
  return StepBack(parent, trace, base.readable.empty() ? NoRevision() : base.readable[0])
      .diff.has_value();
}

// The user gave a path that the instance once had. Its log starts with the last commit that changed
// it under any path, so we follow it forward first.
void LogWalk::RestartFromLastForm(size_t index, Trace trace) {
  for (auto child = children_.find(index); child != children_.end();
       child = children_.find(index)) {
    const SharedDocument newer = reader_.Read({child->second}).readable.at(0).document;
    const gd_instance successor =
        goldendiff::Diff(*trace.document, *newer, options_).Partner(GD_OLD, trace.instance);
    if (successor == GD_NO_INSTANCE) break;
    index = child->second;
    trace = {newer, successor};
  }
  last_form_ = {index, trace.instance};
  has_found_ = true;
  Start();
}

std::optional<LogEntry> LogWalk::Visit(size_t index, const Trace& trace) {
  const FileRevision& revision = history_.revisions[index];
  if (!trace.document) {
    listed_unreadable_.insert(index);
    return LogEntry{.revision = index, .error = reader_.ErrorOf(index)};
  }
  const auto [parents, unreadable] = reader_.Read(revision.parents);
  EnqueueUnreadable(unreadable);
  LogEntry entry{.revision = index,
                 .unreadable = unreadable,
                 .is_merge = parents.size() > 1,
                 .doubt = trace.doubt};
  if (parents.empty()) {
    entry.diff = StepBack(index, trace, NoRevision()).diff;
    if (!entry.diff) return std::nullopt;
    if (!unreadable.empty()) entry.diff.reset();
    return entry;
  }

  std::vector<Step> steps;
  for (const DecodedRevision& parent : parents) {
    Step step = StepBack(index, trace, parent);
    children_[parent.index] = index;
    if (step.path_was_given_up && !has_found_) {
      RestartFromLastForm(parent.index, std::move(step.older));
      return std::nullopt;
    }
    Enqueue(parent.index, step.older);
    steps.push_back(std::move(step));
  }
  // A merge that leaves the subject as one parent has it is news only if it drops another's
  // changes.
  const auto same = std::ranges::find_if(steps, [](const Step& step) { return !step.diff; });
  entry.kept_one_side = same != steps.end();
  for (size_t side = 0; side < steps.size(); ++side) {
    const auto& [older, diff, path_was_given_up] = steps[side];
    if (!diff || (entry.kept_one_side && !HadOwnChanges(parents[side].index, older,
                                                        parents[same - steps.begin()].index))) {
      continue;
    }
    entry.diff = diff;
    entry.parent = parents[side].index;
    entry.doubt = older.doubt;
    return entry;
  }
  const bool is_whole_log = subject_.path.empty() && subject_.property.empty();
  if (!is_whole_log || entry.is_merge ||
      history_.revisions[parents[0].index].path == revision.path) {
    return std::nullopt;
  }
  // The commit only renamed the file.
  entry.kept_one_side = false;
  entry.diff.emplace(*parents[0].document, *trace.document, options_);
  entry.parent = parents[0].index;
  return entry;
}

std::optional<LogEntry> LogWalk::Next(ProgressBar& progress) {
  const size_t count = history_.revisions.size();
  while (!waiting_.empty()) {
    const auto newest = waiting_.extract(std::prev(waiting_.end()));
    progress.Show(count - newest.key(), count);
    std::optional<LogEntry> entry = Visit(newest.key(), newest.mapped());
    if (entry && history_.revisions[entry->revision].in_range) return entry;
  }
  if (subject_.path.empty() || has_found_ || history_.tips.empty() || !listed_unreadable_.empty()) {
    return std::nullopt;
  }
  throw NotInHistory(history_.revisions[history_.tips[0]].path +
                     ": none of these commits has an instance " + subject_.path +
                     ". For a property, give its instance and --property.");
}

}  // namespace gd::cli
