#ifndef GOLDENDIFF_GOLDEN_TEXT_COMMENTS_H_
#define GOLDENDIFF_GOLDEN_TEXT_COMMENTS_H_

#include <string>
#include <string_view>
#include <vector>

#include "codec/model/document.h"

// The `#` lines of a text in UTF-8. It need not be a valid golden.
namespace gd::inline golden {

// Those at column 0, the first line included.
std::vector<Document::Comment> AllComments(std::string_view text);
// Those above the first line that is neither one nor empty.
std::vector<Document::Comment> LeadingComments(std::string_view text);

// `new_text` as our writer made it, with the comments of `old_text` in place of its own. A comment
// stays with its block: above the header, or above the properties if it stood among them. One that
// stood above every block, or whose block is gone, follows the first line.
std::string CarryComments(std::string_view old_text, std::string_view new_text);

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_TEXT_COMMENTS_H_
