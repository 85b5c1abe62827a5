#ifndef GOLDENDIFF_GOLDEN_VIEW_NOISE_H_
#define GOLDENDIFF_GOLDEN_VIEW_NOISE_H_

#include <cstdint>
#include <span>
#include <string_view>

#include "base/arena.h"
#include "codec/model/value.h"
#include "golden/schema/schema.h"
#include "golden/view/canonical.h"

// Noise is what Studio, git or another writer changes when nobody made an edit. For example, a
// script's `ScriptGuid` is renewed, and its line endings become CRLF.
//
// A rule that hides a whole property, attribute or instance is a row of a table in noise.cc, or in
// derived.cc if it is computed from other properties. docs/reference/equality.md has the evidence
// for each. Stored goldens leave noise out, so a rule can be added but not removed.
namespace gd::inline golden {

struct NoiseRule {
  enum Scope : uint8_t { kEveryInstance, kEditorCamera };
  std::string_view class_name, property;
  Scope scope = kEveryInstance;
};
std::span<const NoiseRule> NoiseRules();
const NoiseRule* FindNoiseRule(const ClassSchema& schema, std::string_view property);

// Takes the name with its `@`.
bool IsNoiseAttribute(std::string_view name);

// Whether Studio saves a retired property beside its successor, as the nearest value it can hold.
bool IsApproximation(Migration migration);

// Whether a canonical value is an empty blob, which Studio replaces by the property's default.
bool IsUnfilled(Value value, Slot slot);

// A canonical value without the part of it that is noise. The same Value if there is none.
Value WithoutNoise(Value value, Slot slot, Arena& arena);

// Whether an instance that has no children is noise. `parent_class` is empty for a root.
bool IsNoiseInstance(std::string_view parent_class, std::string_view class_name,
                     std::string_view name);

// Whether Studio creates this instance in a place that lacks it.
bool IsStockInstance(std::string_view parent_class, std::string_view class_name,
                     std::string_view name);

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_VIEW_NOISE_H_
