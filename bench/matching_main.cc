// Shows what each pass of the matcher buys on real histories, by switching it off.
//
//   matching [--all-passes] [--list] FOLDER...
//
// A folder holds revisions of one file, whose names sort from oldest to newest, or `old` and `new`.
// Where UniqueIds last they are the truth, so each step is also matched without them and judged.

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <iostream>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "bench/or_exit.h"
#include "diff/match/matcher.h"
#include "diff/script/script.h"
#include "golden/load/load.h"
#include "golden/path/path.h"

namespace gd {
namespace {

struct PassScore {
  std::string_view skipped_pass;
  uint64_t operations = 0, added_or_removed = 0, in_doubt = 0;
  // Without ids, of the pairs that ids make. Each counts only where its parent is right.
  uint64_t judged = 0, wrong = 0, wrong_in_doubt = 0, missed = 0;
};

void ScoreStep(const Side& old_side, const Side& new_side, Diff diff, bool lists,
               PassScore& score) {
  MatchOptions options{.skipped_passes = {score.skipped_pass}};
  diff.matching = OrExit(Match(old_side, new_side, options));
  OrExit(WriteScript(old_side, new_side, {}, diff));
  score.operations += diff.changes.size();
  for (const Change& change : diff.changes) {
    if (change.operation != Operation::kAdd && change.operation != Operation::kRemove) continue;
    score.added_or_removed += 1 + change.descendant_count;
  }
  for (const Doubt& doubt : diff.matching.doubts) score.in_doubt += doubt.old_ids.size();

  const Matching& truth = diff.matching;
  if (std::ranges::count(truth.reasons, Rule::kId, &Reason::rule) == 0) return;
  options.skipped_passes.push_back(kIdPass);
  const Matching guess = OrExit(Match(old_side, new_side, options));
  for (InstanceId id = 0; id < truth.old_to_new.size(); ++id) {
    if (truth.reasons[id].rule != Rule::kId) continue;
    ++score.judged;
    const InstanceId partner = guess.old_to_new[id], parent = old_side.tree().parent(id);
    if (partner == truth.old_to_new[id] ||
        (parent != kNoInstance && guess.old_to_new[parent] != truth.old_to_new[parent])) {
      continue;
    }
    const bool is_in_doubt = guess.reasons[id].certainty == Certainty::kInDoubt;
    ++(partner == kNoInstance ? score.missed : is_in_doubt ? score.wrong_in_doubt : score.wrong);
    if (!lists || is_in_doubt) continue;
    const auto path = [&](InstanceId new_id) {
      return new_id == kNoInstance ? "nothing" : PathText(new_side.view().document(), new_id);
    };
    std::cout << "  " << PathText(old_side.view().document(), id) << " became "
              << path(truth.old_to_new[id]) << ", not " << path(partner) << "\n";
  }
}

std::vector<std::filesystem::path> Revisions(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> files(std::filesystem::directory_iterator(folder), {});
  std::erase_if(files,
                [](const auto& file) { return !file.extension().string().starts_with(".rbx"); });
  std::ranges::sort(files, {},
                    [](const auto& file) { return std::pair(file.stem() != "old", file); });
  return files;
}

void Run(std::vector<std::string_view> arguments) {
  const bool lists = std::erase(arguments, "--list") > 0;
  std::vector<PassScore> scores = {{"none"}};
  if (std::erase(arguments, "--all-passes") > 0) {
    for (const std::string_view pass : MatchPassNames()) scores.push_back({pass});
  }
  for (const std::string_view folder : arguments) {
    std::shared_ptr<const View> old_view;
    for (const std::filesystem::path& file : Revisions(folder)) {
      const auto new_view = OrExit(View::Create(OrExit(LoadDocument(file.string())), {}));
      if (old_view != nullptr) {
        if (lists) std::cout << file.string() << "\n";
        const Side old_side(*old_view), new_side(*new_view);
        for (PassScore& score : scores) {
          ScoreStep(old_side, new_side, {old_view, new_view}, lists, score);
        }
      }
      old_view = new_view;
    }
  }
  std::cout << "| Pass switched off | Operations | Instances added or removed | In doubt "
               "| Judged without ids | Wrong | Wrong, in doubt | Missed |\n"
               "| --- | --- | --- | --- | --- | --- | --- | --- |\n";
  for (const PassScore& s : scores) {
    std::cout << "| " << s.skipped_pass;
    for (const uint64_t count : {s.operations, s.added_or_removed, s.in_doubt, s.judged, s.wrong,
                                 s.wrong_in_doubt, s.missed}) {
      std::cout << " | " << count;
    }
    std::cout << " |\n";
  }
}

}  // namespace
}  // namespace gd

int main(int argc, char** argv) { gd::Run({argv + 1, argv + argc}); }
