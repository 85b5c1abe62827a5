#ifndef GOLDENDIFF_APPS_CLI_MARKED_BLOCK_H_
#define GOLDENDIFF_APPS_CLI_MARKED_BLOCK_H_

#include <cstddef>
#include <string>

// Keeps our lines between two comments in a file that is the user's, such as `.gitattributes`.
//
//   text = ReplaceBlock(text, "*.rbxm -merge\n", path);  // Adds the lines, or updates them.
//   text = ReplaceBlock(text, "", path);                 // Takes them out again.
namespace gd::cli {

// Puts `block` in the place of ours, and keeps every other byte. If the text has none yet, it goes
// at the offset `first_place`, which starts a line, or at the end. `path` is for messages.
std::string ReplaceBlock(std::string text, const std::string& block, const std::string& path,
                         size_t first_place = std::string::npos);

}  // namespace gd::cli

#endif  // GOLDENDIFF_APPS_CLI_MARKED_BLOCK_H_
