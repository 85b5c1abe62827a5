#include "apps/cli/blame_walk.h"

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "apps/cli/command.h"
#include "apps/cli/git_line_diff.h"
#include "apps/cli/terminal.h"
#include "lib/goldendiff.hpp"

// As in git, each revision hands on to its parents whatever they already had, and is blamed for the
// rest.
namespace gd::cli {
namespace {

constexpr char kSourceProperty[] = "Source";

// What still lacks an origin, in one revision.
struct Unblamed {
  struct Line {
    size_t here, at_start;
    auto operator<=>(const Line&) const = default;
  };

  SharedDocument document;
  std::set<std::string> properties;
  std::vector<Line> lines;
  bool has_creation = false;
  bool in_doubt = false;
};

// How the instance differs from its form in one parent.
struct ParentForm {
  DecodedRevision revision;
  gd_instance instance;
  std::map<std::string, std::string> changed;  // The new values, by property.
  std::vector<goldendiff::Edit> line_edits;
};

class BlameWalk {
 public:
  BlameWalk(const FileHistory& history, const goldendiff::Options& options)
      : history_(history), options_(options), reader_(history, options) {}

  Blame Run(DecodedRevision start, gd_instance instance) && {
    ListContent(start.document->instance(instance));
    Unblamed& all = waiting_[{start.index, instance}];
    all = {.document = std::move(start.document), .has_creation = true};
    for (const auto& [name, property] : blame_.properties) all.properties.insert(name);
    for (size_t line = 0; line < blame_.lines.size(); ++line) all.lines.push_back({line, line});
    ProgressBar progress;
    while (!waiting_.empty()) {
      const auto newest = waiting_.extract(std::prev(waiting_.end()));
      const auto [index, id] = newest.key();
      progress.Show(history_.revisions.size() - index, history_.revisions.size());
      Visit(index, id, newest.mapped());
    }
    return std::move(blame_);
  }

 private:
  void ListContent(const goldendiff::Instance& instance) {
    for (const goldendiff::Value& value : instance.Content(options_)) {
      std::string& text = blame_.properties[std::string(value.name())].text;
      if (value.name() != kSourceProperty || value.kind() != GD_KIND_STRING) {
        text = value.Text();
        continue;
      }
      for (const std::string_view line : Split(value.string(), '\n')) {
        blame_.lines.push_back({std::string(line)});
      }
      text = std::to_string(blame_.lines.size()) + (blame_.lines.size() == 1 ? " line" : " lines");
    }
    blame_.properties["ClassName"].text = goldendiff::Printable(instance.class_name());
    blame_.properties["Name"].text = instance.Properties()["Name"].Text();
    blame_.properties["Parent"].text = instance.parent() ? "-> " + instance.parent().Path() : "nil";
  }

  static void ReadChanges(const goldendiff::Diff& diff, gd_instance instance, ParentForm& form) {
    for (const goldendiff::Change& change : diff.Narrow(form.instance, instance).Changes()) {
      if (change.new_instance.id() != instance) continue;
      if (change.operation == GD_OPERATION_RENAME) form.changed["Name"];
      if (change.operation == GD_OPERATION_MOVE) form.changed["Parent"];
      if (change.operation != GD_OPERATION_SET) continue;
      form.changed[change.property] = change.new_value.Text();
      if (change.property == kSourceProperty) {
        form.line_edits = GitLineDiff(change.old_value.string(), change.new_value.string());
      }
    }
  }

  Unblamed& WaitingIn(const ParentForm& form, bool in_doubt) {
    Unblamed& older = waiting_[{form.revision.index, form.instance}];
    older.document = form.revision.document;
    older.in_doubt |= in_doubt;
    return older;
  }

  void HandOnProperties(Unblamed& rest, const ParentForm& form) {
    if (std::exchange(rest.has_creation, false)) {
      WaitingIn(form, rest.in_doubt).has_creation = true;
      // No newer commit changed these, so they are still at the default that this one gave them.
      for (const auto& [name, value] : form.changed) {
        if (blame_.properties.try_emplace(name, BlamedText{value}).second)
          rest.properties.insert(name);
      }
    }
    std::erase_if(rest.properties, [&](const std::string& name) {
      if (form.changed.contains(name)) return false;
      WaitingIn(form, rest.in_doubt).properties.insert(name);
      return true;
    });
  }

  void HandOnLines(Unblamed& rest, const ParentForm& form) {
    auto edit = form.line_edits.begin();
    size_t old_end = 0, new_end = 0;  // Of the last edit before the line.
    for (const Unblamed::Line line : std::exchange(rest.lines, {})) {
      for (; edit != form.line_edits.end() && edit->new_end <= line.here; ++edit) {
        old_end = edit->old_end;
        new_end = edit->new_end;
      }
      if (edit != form.line_edits.end() && edit->new_begin <= line.here) {
        rest.lines.push_back(line);
      } else {
        WaitingIn(form, rest.in_doubt)
            .lines.push_back({line.here - new_end + old_end, line.at_start});
      }
    }
  }

  void Visit(size_t index, gd_instance instance, Unblamed& rest) {
    const DecodedRevisions parents = reader_.Read(history_.revisions[index].parents);
    for (const size_t skipped : parents.unreadable)
      blame_.errors[skipped] = reader_.ErrorOf(skipped);
    std::vector<ParentForm> forms;
    for (const DecodedRevision& parent : parents.readable) {
      const goldendiff::Diff diff(*parent.document, *rest.document, options_);
      rest.in_doubt |= diff.InDoubt(GD_NEW, instance);
      const gd_instance partner = diff.Partner(GD_NEW, instance);
      if (partner == GD_NO_INSTANCE) continue;
      ReadChanges(diff, instance, forms.emplace_back(ParentForm{parent, partner}));
    }
    for (const ParentForm& form : forms) HandOnProperties(rest, form);
    // A parent with the very same source takes every line.
    std::ranges::stable_partition(forms,
                                  [](const ParentForm& form) { return form.line_edits.empty(); });
    std::ranges::sort(rest.lines);
    for (const ParentForm& form : forms) HandOnLines(rest, form);

    const BlameOrigin origin{index, rest.in_doubt || !parents.unreadable.empty()};
    for (const std::string& name : rest.properties) blame_.properties[name].origin = origin;
    for (const Unblamed::Line line : rest.lines) blame_.lines[line.at_start].origin = origin;
    if (rest.has_creation) blame_.creation = origin;
  }

  const FileHistory& history_;
  const goldendiff::Options& options_;
  RevisionReader reader_;
  std::map<std::pair<size_t, gd_instance>, Unblamed> waiting_;
  Blame blame_;
};

}  // namespace

Blame FindBlame(const FileHistory& history, DecodedRevision start, gd_instance instance,
                const goldendiff::Options& options) {
  return BlameWalk(history, options).Run(std::move(start), instance);
}

}  // namespace gd::cli
