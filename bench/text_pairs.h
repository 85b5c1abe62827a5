#ifndef GOLDENDIFF_BENCH_TEXT_PAIRS_H_
#define GOLDENDIFF_BENCH_TEXT_PAIRS_H_

#include <string>
#include <vector>

#include "base/os/files.h"

namespace gd {

struct TextPair {
  Input old_text, new_text;
};

// Each file of one folder with its namesake in the other.
std::vector<TextPair> ReadTextPairs(const std::string& old_folder, const std::string& new_folder);

}  // namespace gd

#endif  // GOLDENDIFF_BENCH_TEXT_PAIRS_H_
