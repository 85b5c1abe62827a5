#ifndef GOLDENDIFF_GOLDEN_GENERATE_CHANGED_VALUE_H_
#define GOLDENDIFF_GOLDEN_GENERATE_CHANGED_VALUE_H_

#include <cstdint>
#include <string_view>

#include "base/arena.h"
#include "codec/model/document.h"
#include "codec/model/value.h"
#include "golden/generate/random.h"

namespace gd::inline golden {

// One of the table's columns, with a preference for those that people often edit. It must have one.
const Column& DrawColumn(const Table& table, Random& random);

// What a person might change this row's value to. Absent where a change could give a value that
// Studio refuses, as in a blob. The result may happen to equal the old value.
Value ChangedValue(const Table& table, const Column& column, uint32_t row, Random& random,
                   Arena& arena);

// The source with a few adjacent lines added, replaced or removed.
std::string_view ChangedSource(std::string_view source, Random& random, Arena& arena);

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_GENERATE_CHANGED_VALUE_H_
