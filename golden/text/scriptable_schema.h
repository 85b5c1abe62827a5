#ifndef GOLDENDIFF_GOLDEN_TEXT_SCRIPTABLE_SCHEMA_H_
#define GOLDENDIFF_GOLDEN_TEXT_SCRIPTABLE_SCHEMA_H_

#include <string>

namespace gd::inline golden {

// What Luau code needs in order to write a golden: for each class, the properties that a script can
// read, each with a hint at its type and its default as a golden spells it.
//
//   {"Part":[["Anchored","","false"],["Transparency","float","0"]]}
std::string ScriptableSchemaJson();

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_TEXT_SCRIPTABLE_SCHEMA_H_
