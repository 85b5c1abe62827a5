#include "bench/text_pairs.h"

#include <filesystem>
#include <string>
#include <vector>

#include "bench/or_exit.h"

namespace gd {

std::vector<TextPair> ReadTextPairs(const std::string& old_folder, const std::string& new_folder) {
  std::vector<TextPair> pairs;
  for (const auto& entry : std::filesystem::directory_iterator(old_folder)) {
    pairs.push_back(
        {OrExit(ReadInput(entry.path())), OrExit(ReadInput(new_folder / entry.path().filename()))});
  }
  return pairs;
}

}  // namespace gd
