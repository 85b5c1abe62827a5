#ifndef GOLDENDIFF_GOLDEN_GENERATE_COMPONENTS_H_
#define GOLDENDIFF_GOLDEN_GENERATE_COMPONENTS_H_

#include <cstddef>
#include <cstdint>

#include "absl/functional/function_ref.h"
#include "base/arena.h"
#include "codec/model/value.h"

// The numbers inside a value that may hold any bits. A component's kind is `f` for a float, `d` for
// a double, or a digit for an integer of that many bytes.
namespace gd::inline golden {

bool HasComponents(Type type);
size_t ComponentSize(char kind);

// Given a component's kind, its number and its bits so far, returns its new bits.
using ComponentMap = absl::FunctionRef<uint64_t(char kind, size_t index, uint64_t bits)>;

// A copy of `value`, in `arena`, with each component passed through `map`.
Value MapComponents(Value value, ComponentMap map, Arena& arena);

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_GENERATE_COMPONENTS_H_
