// Written by generator/generate.py. Do not edit.
#ifndef GOLDENDIFF_GOLDEN_SCHEMA_RELEASE_H_
#define GOLDENDIFF_GOLDEN_SCHEMA_RELEASE_H_

namespace gd::inline golden {

// The newest release of Roblox that the schema knows.
inline constexpr int kSchemaRelease = 741;

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_SCHEMA_RELEASE_H_
