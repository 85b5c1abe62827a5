#include "testing/fuzz/edit_checks.h"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "base/text.h"
#include "diff/merge/conflict_report.h"
#include "diff/merge/merge.h"
#include "diff/merge/minor_changes.h"
#include "diff/report/report.h"
#include "golden/generate/model.h"
#include "golden/generate/random.h"
#include "golden/text/writer.h"
#include "golden/view/locator.h"
#include "testing/fuzz/checks.h"
#include "testing/fuzz/random_edits.h"
#include "testing/invariants/check_document.h"
#include "testing/oracles/script_check.h"

namespace gd::inline harness {
namespace {

constexpr std::string_view kPaths[] = {"Part", "Model", "Workspace", "Door.Wheel", "Script.Source"};
constexpr std::string_view kPatterns[] = {"**.Door", "*.Part", "Model", "Part.Size", "@S*"};

struct EditedModels {
  Random options;
  SharedDocument base, ours, theirs;
};

Random ConsumePart(std::string_view& input) {
  std::vector<Random::Choice> choices;
  for (const char byte : input.substr(0, input.find(kPartSeparator))) {
    choices.push_back({static_cast<uint8_t>(byte), 0});
  }
  input.remove_prefix(std::min(input.size(), choices.size() + 1));
  return Random::Replaying(std::move(choices));
}

EditedModels MakeModels(std::string_view input) {
  Random options = ConsumePart(input), choices = ConsumePart(input);
  const auto edited = [&](const SharedDocument& document) {
    choices = ConsumePart(input);
    return RandomlyEdited(document, choices);
  };
  // A binary file gives all instances of a class the same properties.
  const auto maybe_saved = [&](const SharedDocument& document) {
    if (!options.Percent(15)) return document;
    const SharedDocument copy = SavedAndLoaded(*document, Encoding::kBinary);
    return copy != nullptr ? copy : document;
  };
  const ModelOptions model{.max_instances = 16, .wild = options.Percent(25)};
  SharedDocument base = std::make_shared<Document>(GenerateModel(choices, model));
  base = maybe_saved(edited(base));
  const SharedDocument shared = edited(base);
  const SharedDocument ours = maybe_saved(edited(shared)), theirs = maybe_saved(edited(shared));
  return {options, base, ours, theirs};
}

// The input is no use to a reader, so a fault shows the models.
void CheckModels(std::string_view input, absl::FunctionRef<void(EditedModels&)> check) {
  EditedModels models = MakeModels(input);
  try {
    check(models);
  } catch (const std::runtime_error& fault) {
    const ViewOptions all{.raw = true, .ordered = true};
    const auto changes = [&](const SharedDocument& side) {
      return *MakeReport(DiffOf(models.base, side, all));
    };
    throw std::runtime_error(
        Concat(fault.what(), "\nbase: ", *GoldenText(**View::Create(models.base, all)), "\nours:\n",
               changes(models.ours), "\ntheirs:\n", changes(models.theirs)));
  }
}

ViewOptions ChooseViewOptions(Random& random) {
  ViewOptions options{random.Percent(25), random.Percent(30), random.Percent(10)};
  if (random.Percent(15)) options.ignore.emplace_back(random.Pick(kPatterns));
  if (random.Percent(10)) options.only.emplace_back(random.Pick(kPatterns));
  return options;
}

// `subject` is a diff, or several files.
template <typename Subject>
void RequireSoundReport(const Subject& subject, Random& random) {
  const ReportOptions options{.format = random.Pick(ReportWriters()).format,
                              .verbose = random.Percent(25),
                              .context_line_count = static_cast<uint32_t>(random.Below(4)),
                              .markdown_size_limit = random.Percent(50) ? 600U : 65'000U};
  const std::string report = Require(MakeReport(subject, options), "a diff has a report");
  if (options.format == ReportFormat::kHtml) return;
  Require(report.ends_with('\n'), "a report ends its last line", report);
  if (options.format == ReportFormat::kJson) return RequireJson(report, "a report's JSON parses");
  RequirePrintable(report, "a report is printable");
}

void CheckDiff(EditedModels& models) {
  Random& random = models.options;
  const ViewOptions options = ChooseViewOptions(random);
  const double tolerance = random.Percent(10) ? 1 : 0;
  const SharedDocument& old_document = random.Percent(30) ? models.theirs : models.base;
  const auto diff = std::make_shared<Diff>(DiffOf(old_document, models.ours, options, {tolerance}));
  if (tolerance == 0) {
    Require(CheckScript(*diff), "the script turns the old into the new");
    const Diff back = Require(DiffViews(diff->new_view, diff->old_view), "two views have a diff");
    Require(CheckScript(back), "the script turns the new into the old");
    Require(back.equal() == diff->equal(), "equality is symmetric");
  }
  if (random.Percent(20)) {
    const FileDiff files[] = {{.name = "a\n.rbxm", .diff = diff},
                              {.name = "b.rbxm", .old_name = "c.rbxm", .diff = diff}};
    RequireSoundReport(std::span<const FileDiff>(files), random);
  } else {
    RequireSoundReport(*diff, random);
  }
  if (random.Percent(25)) RequireSoundGolden(models.ours, options);
}

// The document, and whether the merge was clean.
std::pair<SharedDocument, bool> SoundMerge(const SharedDocument& base, const SharedDocument& ours,
                                           const SharedDocument& theirs,
                                           const MergeOptions& options = {}) {
  Merged merged = Require(MergeDocuments(base, ours, theirs, options), "any two sides merge");
  Require(CheckDocument(merged.document), "a merged document is valid");
  RequirePrintable(ConflictsToText(merged.conflicts), "conflicts are printable");
  // It may hold what only the other side's encoding can.
  merged.document.encoding = Encoding::kNone;
  return {std::make_shared<Document>(std::move(merged.document)), merged.clean()};
}

bool ChangesAClass(const SharedDocument& base, const SharedDocument& side) {
  return std::ranges::count(DiffOf(base, side, {}).changes, kClassNameProperty, &Change::property) >
         0;
}

// Which of two sides' look-alike additions are one and the same can depend on who is ours.
void RequireSymmetry(const SharedDocument& merged, const SharedDocument& swapped) {
  const MinorChanges minor = Require(MinorChanges::Create({}), "the default options are valid");
  const Diff diff = DiffOf(merged, swapped, {});
  Locator old_locator(*diff.old_view), new_locator(*diff.new_view);
  for (const Change& change : diff.changes) {
    const bool is_among_namesakes =
        old_locator.RankOf(change.old_id).count > 1 || new_locator.RankOf(change.new_id).count > 1;
    const bool is_set = change.operation == Operation::kSet;
    // Of two values that differ by rounding, ours stays.
    if (is_set ? minor.AreClose(change.old_value, change.new_value) : is_among_namesakes) continue;
    Require(false, "a clean merge is symmetric", *MakeReport(diff, {.verbose = true}));
  }
}

void CheckMerge(EditedModels& models) {
  auto& [random, base, ours, theirs] = models;
  MergeOptions options;
  if (random.Percent(40)) {
    options.elsewhere = random.Percent(75) ? ConflictWinner::kTheirs : ConflictWinner::kOurs;
  }
  if (random.Percent(25)) {
    (random.Percent(50) ? options.ours : options.theirs).emplace_back(random.Pick(kPaths));
  }
  const auto [merged, clean] = SoundMerge(base, ours, theirs, options);
  Require(clean || !options.elsewhere, "a winner leaves no conflict");

  const auto require_gives = [](const std::pair<SharedDocument, bool>& result,
                                const SharedDocument& expected, std::string_view promise) {
    Require(result.second, promise, "it has conflicts");
    RequireEqual(expected, result.first, {}, promise);
  };
  if (clean && !options.elsewhere && options.ours.empty() && options.theirs.empty()) {
    // An edit that a merge loses comes from theirs, so it would survive with the sides swapped.
    // A binary result would gain values for its gaps, so both are made for XML.
    const MergeOptions as_xml{.encoding = Encoding::kXml};
    const auto [swapped, also_clean] = SoundMerge(base, theirs, ours, as_xml);
    // After a change of class, a value that was the default may or may not be spelled out.
    if (also_clean && !ChangesAClass(base, ours) && !ChangesAClass(base, theirs)) {
      RequireSymmetry(SoundMerge(base, ours, theirs, as_xml).first, swapped);
    }
  }
  // One further check for each input keeps the runs short.
  switch (random.Below(4)) {
    case 0:
      return require_gives(SoundMerge(base, base, theirs), theirs, "merge(B, B, X) is X");
    case 1:
      return require_gives(SoundMerge(base, ours, ours), ours, "merge(B, X, X) is X");
    case 2:
      return require_gives(SoundMerge(base, ours, base), ours, "merge(B, X, B) is X");
    default:
      return RequireSoundFiles(merged);
  }
}

}  // namespace

void CheckDiffOfEdits(std::string_view input) { CheckModels(input, CheckDiff); }
void CheckMergeOfEdits(std::string_view input) { CheckModels(input, CheckMerge); }

}  // namespace gd::inline harness
