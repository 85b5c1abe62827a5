#ifndef GOLDENDIFF_GOLDEN_TEXT_SPELLING_H_
#define GOLDENDIFF_GOLDEN_TEXT_SPELLING_H_

#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "codec/model/document.h"
#include "codec/model/value.h"
#include "golden/view/view.h"

// Names and values as docs/reference/golden-format.md spells them. The result is one printable
// line.
namespace gd::inline golden {

// The shortest text that reads back exactly.
void AppendNumber(std::string& text, float number);
void AppendNumber(std::string& text, double number);

void AppendClassName(std::string& text, std::string_view class_name);
void AppendPropertyName(std::string& text, std::string_view name);  // `Size`, `@["Top speed"]`

// Whether a string is shown as its size and hash.
bool MayHoldBlob(std::string_view property);
bool IsBlob(std::string_view property, std::string_view bytes);
Digest DigestOf(std::string_view bytes);

// Whether a value is text to show line by line: a script's source, or a string with line breaks.
bool IsMultilineText(std::string_view property, Value value);

// Appends what follows the arrow of a reference.
using TargetSpeller = absl::FunctionRef<void(std::string& text, InstanceId target)>;

// The value must be present. Multiline text becomes one quoted string.
void AppendValue(std::string& text, const Property& property, TargetSpeller spell_target);

// The same, with a target spelled as its path in `document`, and an absent value as "nil".
std::string ValueText(const Document& document, const Property& property);

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_TEXT_SPELLING_H_
