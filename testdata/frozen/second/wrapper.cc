// Uses all that the second release added to the C++ wrapper. It never changes.
// It runs in a copy of ../models and models.

#include <cstddef>
#include <goldendiff.hpp>
#include <iostream>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

using goldendiff::Diff;
using goldendiff::Document;
using goldendiff::Options;

void Check(bool holds, int line) {
  if (!holds) throw std::logic_error("the check on line " + std::to_string(line) + " failed");
}
#define CHECK(condition) Check(static_cast<bool>(condition), __LINE__)

void UseHistory(const Document& base, const Document& ours) {
  const goldendiff::Instance body = base.Select("Car.Body");
  CHECK(body.Content()["@Speed"].Text() == "40" && body.Content(Options()).size() > 1);
  CHECK(!base.Select("Car.Absent", Options()));
  const Document model = base.Extract({body.id()});
  CHECK(model.Find("Body.Logo") && model.SaveWarnings().empty());
  CHECK(base.Extract({0}, Options()).SaveWarnings("a.rbxm", Options()).empty());
  std::vector<gd_instance> replaced;
  CHECK(ours.Restore(base, {body.id()}).Find("Car.Body.Logo"));
  CHECK(ours.Restore(base, {body.id()}, Options(), &replaced).Find("Car.Hood"));
  CHECK(replaced.size() == 1 && replaced[0] == ours.Find("Car.Body").id());
}

void UseDiffs(const Document& base, const Document& ours) {
  const Diff diff(base, ours);
  CHECK(diff.Partner(GD_OLD, base.Find("Car.Nose").id()) == ours.Find("Car.Hood").id());
  CHECK(!diff.InDoubt(GD_OLD, 1) && diff.Narrow(1, 1, "Anchored").change_count() == 1);
  CHECK(diff.Narrow(1, 1).change_count() == 5);
  size_t change_count = 0;
  for (const goldendiff::Cause& cause : diff.Causes()) {
    CHECK(!cause.kind.empty() && !cause.text.empty() && cause.facts.at(0) == '{');
    change_count += cause.changes.size();
  }
  CHECK(change_count == diff.change_count() && !diff.Causes(Options()).empty());

  const Diff backdoor("causes_old.golden", "causes_new.golden");
  goldendiff::DiffList list;
  list.Add("a", "a", backdoor);
  CHECK(backdoor.CountArrivals("require") == 1 && list.CountArrivals("script") == 1);
}

void UseMerges(const Document& base, const Document& ours) {
  const Document theirs = Document::Open("theirs.rbxmx");
  const goldendiff::Merge merge(base, ours, theirs);
  const std::vector<goldendiff::Conflict> conflicts = merge.Conflicts();
  CHECK(merge.document().has_conflicts() && conflicts.at(0).group() != conflicts.at(4).group());
  CHECK(conflicts[0].Report().size() < conflicts[0].Report(2).size());
  Options options;
  for (const goldendiff::Conflict& conflict : conflicts) {
    if (conflict.kind() == "property") {
      CHECK(conflict.path() == "Car.Body" && conflict.property() == "Transparency");
      CHECK(conflict.base() == "0" && conflict.ours() == "0.5" && conflict.theirs() == "1");
      options.Decide(conflict.key(), GD_CHOICE_THEIRS);
    } else if (conflict.Offers(GD_CHOICE_SOURCE)) {
      CHECK(!conflict.marked_source().empty());
      options.Decide(conflict.key(), GD_CHOICE_SOURCE, "return 1");
    } else {
      options.Decide(conflict.key(), GD_CHOICE_OURS);
    }
  }
  const Document merged = goldendiff::Merge(base, ours, theirs, options).document();
  CHECK(!merged.has_conflicts());
  CHECK(merged.Find("Car.Body").Properties()["Transparency"].Text() == "1");
  CHECK(merged.Find("Car[\"Drive v2\"]").Properties()["Source"].string() == "return 1");
}

}  // namespace

int main() {
  try {
    const Document base = Document::Open("base.rbxmx"), ours = Document::Open("ours.rbxmx");
    UseHistory(base, ours);
    UseDiffs(base, ours);
    UseMerges(base, ours);
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
