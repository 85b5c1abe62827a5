#ifndef GOLDENDIFF_TESTDATA_GENERATORS_CHANGED_VALUE_H_
#define GOLDENDIFF_TESTDATA_GENERATORS_CHANGED_VALUE_H_

#include <cstdint>
#include <string_view>

#include "codec/arena.h"
#include "codec/document.h"
#include "codec/value.h"
#include "testdata/generators/random.h"

namespace gd {

// What a person might change this row's value to. Absent where a change could give a value that
// Studio refuses, as in a blob. The result may happen to equal the old value.
Value ChangedValue(const Table& table, const Column& column, uint32_t row, Random& random,
                   Arena& arena);

// The source with a few adjacent lines added, replaced or removed.
std::string_view ChangedSource(std::string_view source, Random& random, Arena& arena);

}  // namespace gd

#endif  // GOLDENDIFF_TESTDATA_GENERATORS_CHANGED_VALUE_H_
