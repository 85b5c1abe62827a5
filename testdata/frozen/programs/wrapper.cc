// Written against the C++ wrapper of the first release, and uses all of it. It never changes.
// It runs in a copy of ../models, which it writes to.

#include <cstddef>
#include <cstdint>
#include <goldendiff.hpp>
#include <iostream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace {

using goldendiff::Diff;
using goldendiff::Document;
using goldendiff::Options;

void Check(bool holds, int line) {
  if (!holds) throw std::logic_error("the check on line " + std::to_string(line) + " failed");
}
#define CHECK(condition) Check(static_cast<bool>(condition), __LINE__)

bool Has(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

template <typename Call>
goldendiff::Error ErrorOf(const Call& call) {
  try {
    call();
  } catch (const goldendiff::Error& error) {
    return error;
  }
  throw std::logic_error("a call that should fail did not");
}

void UseOptionsAndErrors(const Document& base) {
  goldendiff::WriteFile("a.toml", "ordered = true");
  Options options;
  const Options& ordered = options.ReadConfig("a.toml").FindConfig("base.rbxmx");
  Options raw = ordered;
  raw.Set("raw").Set("threads", "1");
  CHECK(raw.get() != nullptr && Has(base.Dump(raw), "#goldendiff 1 raw ordered\n"));
  CHECK(Has(base.Dump(ordered), "#goldendiff 1 ordered\n"));

  const Options::Progress cancel = [](std::string_view, uint64_t, uint64_t) { return false; };
  CHECK(ErrorOf([&] { base.Dump(Options().SetProgress(cancel)); }).status() == GD_ERROR_CANCELLED);

  const auto error = ErrorOf([] { Document::Decode("#goldendiff 1\nPart", "cut", Options()); });
  const std::runtime_error& plain = error;
  CHECK(error.status() == GD_ERROR_DAMAGED && Has(plain.what(), "cut"));
  CHECK(error.file() == "cut" && error.line() == 2 && error.offset() == -1);
  CHECK(goldendiff::Printable("a\nb") == "a\\nb");
}

void UseDocuments(const Document& base) {
  CHECK(base.encoding() == GD_ENCODING_XML && base.Warnings().empty());
  CHECK(base.instance_count() == 18 && gd_document_instance_count(base.get()) == 18);
  const std::vector<goldendiff::Instance> roots = base.Roots();
  const goldendiff::Instance body = base.Find("Car.Body");
  CHECK(roots.size() == 4 && roots[0].Children()[0].id() == body.id() && !base.Find("Absent"));
  CHECK(body.class_name() == "Part" && body.name() == "Body" && body.parent().Path() == "Car");
  CHECK(base.instance(4).Path() == "Car[\"Drive v2\"]");

  std::string pieces;
  const goldendiff::Writer append = [&](std::string_view piece) { pieces += piece; };
  base.Dump(Options(), append);
  CHECK(pieces == base.Dump() && Has(base.Encode(), "<roblox "));
  const std::string binary = base.Encode(Options().Set("encoding", "binary"));
  CHECK(Document::Decode(binary).encoding() == GD_ENCODING_BINARY);
  base.Save("saved.rbxm");
  base.Save("saved.rbxmx", Options());
  CHECK(Diff("saved.rbxm", "saved.rbxmx").equal());
}

void UseValues(const Document& base) {
  const goldendiff::Instance body = base.Find("Car.Body");
  const goldendiff::Values properties = body.Properties();
  const goldendiff::Value size = properties["Size"], material = properties["Material"];
  const std::vector<double> numbers = {4, 1, 8};
  CHECK(size.kind() == GD_KIND_NUMBERS && size.type() == "Vector3" && size.numbers() == numbers);
  CHECK(size.Text() == "Vector3(4, 1, 8)" && gd_value_kind(size.get()) == GD_KIND_NUMBERS);
  CHECK(material.integer() == 1088 && material.string() == "Metal");
  CHECK(properties["Absent"].kind() == GD_KIND_NONE && goldendiff::Value().kind() == GD_KIND_NONE);
  CHECK(body.parent().Properties()["PrimaryPart"].instance() == body.id());
  CHECK(body.Attributes().size() == 1 && body.Attributes().at(0).name() == "Speed");
  std::string tags;
  for (const goldendiff::Value& tag : body.Tags()) tags += tag.string();
  CHECK(tags == "red");
}

void UseDiffs(const Document& base) {
  const Options json = Options().Set("format", "json");
  const Diff diff("base.rbxmx", "ours.rbxmx", Options());
  CHECK(!diff.equal() && diff.change_count() == 13 && gd_diff_change_count(diff.get()) == 13);
  CHECK(diff.hidden_count() == 1 && diff.unchecked_count(GD_OLD) == 0 && diff.Warnings().empty());
  int found_count = 0;
  for (const goldendiff::Change& change : diff.Changes()) {
    if (change.property != "Anchored") continue;
    ++found_count;
    CHECK(change.operation == GD_OPERATION_SET && change.descendant_count == 0);
    CHECK(change.old_instance.name() == "Body" && change.new_instance.name() == "Body");
    CHECK(change.old_value.integer() == 0 && change.new_value.integer() == 1);
  }
  CHECK(found_count == 1 && Has(diff.Report(), "Anchored"));
  std::string pieces;
  diff.Report(json, [&](std::string_view piece) { pieces += piece; });
  CHECK(pieces == diff.Report(json) && Has(pieces, "\"changes\""));
  CHECK(Diff(base, diff.document(GD_OLD)).equal() && Diff(base, base, json).equal());

  goldendiff::DiffList list;
  list.Add("a", "b", diff);
  list.AddUnreadable("c", "why");
  CHECK(list.different_count() == 1 && list.Errors().at(0) == "why" && list.get() != nullptr);
  CHECK(Has(list.Report(), "Anchored") && Has(list.Report(json), "\"old_name\""));
  CHECK(goldendiff::DiffList(".", ".").different_count() == 0);
  CHECK(goldendiff::DiffList(".", ".", json).Errors().empty());
}

void UseSequences() {
  for (const std::vector<goldendiff::Edit>& edits : {
           goldendiff::MyersTokens({1, 2, 3}, {1, 8, 9, 3}),
           goldendiff::MyersLines("a\nb\nc\n", "a\nx\ny\nc\n", Options()),
       }) {
    CHECK(edits.size() == 1 && edits[0].old_begin == 1 && edits[0].old_end == 2);
    CHECK(edits[0].new_begin == 1 && edits[0].new_end == 3);
  }
}

void UseMerges(const Document& base) {
  const Document ours = Document::Open("ours.rbxmx");
  const Document theirs = Document::Open("theirs.rbxmx", Options());
  const goldendiff::Merge merge(base, ours, theirs);
  CHECK(!merge.clean() && merge.conflict_count() == 5 && merge.get() != nullptr);
  CHECK(merge.Warnings().empty() && merge.document().Find("GoldendiffConflicts"));
  CHECK(Has(merge.Report(), "Transparency"));
  CHECK(Has(merge.Report(Options().Set("format", "json")), "\"conflicts\""));
  CHECK(goldendiff::Merge(base, ours, theirs, Options().Set("ours", "*")).clean());
}

void UseGenerators() {
  const Document place = goldendiff::GeneratePlace(1, 200);
  const goldendiff::GeneratedEdits edits = goldendiff::GenerateEdits(place, 2, 3, Options());
  CHECK(place.instance_count() == 200 && Has(edits.json, "\"edits\""));
  CHECK(!Diff(place, edits.document).equal());
  bool has_frames = false;
  goldendiff::GenerateEdgeCases([&](std::string_view name, const Document& model) {
    has_frames = has_frames || (name == "CFrame" && model.instance_count() > 0);
  });
  CHECK(has_frames && Has(goldendiff::ScriptableSchemaJson(), "\"Anchored\""));
}

void UseSuites() {
  goldendiff::WriteFile("base.rbxmx.golden", "#-unit: Car.Bomb\n");
  const std::vector<goldendiff::Unit> units = goldendiff::ReadUnits("base.rbxmx");
  const std::vector<std::string> bomb = {"Car", "Bomb"};
  CHECK(units.size() == 2 && units[0].expected && !units[1].expected && units[1].path == bomb);

  goldendiff::Suite suite;
  suite.Set("path", ".").Set("filter", "base").Set("prune");
  const goldendiff::Suite::Review reject = [](std::string_view report, size_t index, size_t count) {
    CHECK(!report.empty() && index == 0 && count == 1);
    return GD_VERDICT_REJECT;
  };
  CHECK(suite.get() != nullptr && !suite.Update(Options(), reject).ok() && !suite.Check().ok());
  CHECK(suite.Update().ok());
  const goldendiff::Results results = suite.Check(Options());
  CHECK(results.ok() && results.get() != nullptr && !results.Report().empty());
  CHECK(Has(results.Junit(), "tests=\"3\""));

  goldendiff::WriteFile("list.toml", "[[source]]\npath = '.'");
  goldendiff::Suite corpus;
  corpus.Set("path", "list.toml");
  CHECK(corpus.Corpus(true).ok() && corpus.Corpus(false, Options()).ok());
}

}  // namespace

int main() {
  try {
    const Document base = Document::Open("base.rbxmx");
    UseOptionsAndErrors(base);
    UseDocuments(base);
    UseValues(base);
    UseDiffs(base);
    UseSequences();
    UseMerges(base);
    UseGenerators();
    UseSuites();
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
