#ifndef GOLDENDIFF_GOLDEN_SAVE_SPELLINGS_H_
#define GOLDENDIFF_GOLDEN_SAVE_SPELLINGS_H_

#include <span>

#include "absl/status/status.h"
#include "base/arena.h"
#include "codec/model/document.h"

namespace gd::inline golden {

// ClassCatalog::UnifySpellings() by the schema. An alias or a retired property that only some
// tables have gives way to the name that Studio saves today. One that all tables have stays.
absl::Status UnifySpellings(std::span<Table> tables, Arena& arena);

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_SAVE_SPELLINGS_H_
