// Runs any number of identity or merge trials, and prints the failures and the totals.
//
//   run identity absent 0 5000     Seeds 0 to 4999, without ids.
//   run merge kept 17 1 /tmp/17    Seed 17 alone, with its files saved.

#include <exception>
#include <iostream>
#include <map>
#include <string>
#include <vector>

#include "testing/support/shared_files.h"
#include "testing/trials/identity_trials.h"
#include "testing/trials/merge_trials.h"

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv + 1, argv + argc);
  const std::map<std::string, gd::IdMode> modes = {{"kept", gd::IdMode::kKept},
                                                   {"renewed", gd::IdMode::kRenewed},
                                                   {"absent", gd::IdMode::kAbsent}};
  if (words.size() < 4 || words.size() > 5 || (words[0] != "identity" && words[0] != "merge") ||
      !modes.contains(words[1]) || !gd::HasSharedFiles()) {
    std::cerr << "usage: run identity|merge kept|renewed|absent FIRST_SEED COUNT [SAVE_FOLDER]\n"
                 "GOLDENDIFF_SHARED must name the folder that holds the corpus.\n";
    return 2;
  }
  const gd::TrialOptions options{modes.at(words[1]), std::stoull(words[2]), std::stoull(words[3]),
                                 words.size() == 5 ? words[4] : ""};
  std::cout << (words[0] == "identity" ? gd::RunIdentityTrials(options).Text()
                                       : gd::RunMergeTrials(options).Text());
  return 0;
} catch (const std::exception& error) {
  std::cerr << "error: " << error.what() << "\n";
  return 2;
}
