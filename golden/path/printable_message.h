#ifndef GOLDENDIFF_GOLDEN_PATH_PRINTABLE_MESSAGE_H_
#define GOLDENDIFF_GOLDEN_PATH_PRINTABLE_MESSAGE_H_

#include <string>
#include <string_view>

namespace gd::inline golden {

// A message that may quote a stranger's file, made safe to show. It is Printable(), but keeps the
// line breaks that are no part of the name of `file`.
std::string PrintableMessage(std::string_view message, const std::string& file);

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_PATH_PRINTABLE_MESSAGE_H_
