#ifndef GOLDENDIFF_BENCH_VARIANTS_H_
#define GOLDENDIFF_BENCH_VARIANTS_H_

#include <cstdint>
#include <memory>

#include "base/execution.h"
#include "codec/model/document.h"
#include "diff/script/diff.h"

// Changed copies of a model, each with the size of the diff that it should give.
namespace gd {

using SharedDocument = std::shared_ptr<const Document>;

struct Variant {
  SharedDocument document;
  uint64_t operation_count;
};

// The edits of the two sides are independent of each other.
enum class Author : uint8_t { kOurs, kTheirs };

// Siblings and referents stay as they are unless `shuffle`, as when Studio saves a file again.
Variant WithHundredEdits(const SharedDocument& base, Author author, bool shuffle = false);

// Every part dragged by one offset, and all siblings shuffled.
Variant WithEveryPartMoved(const SharedDocument& base);

Diff DiffOf(const SharedDocument& old_document, const SharedDocument& new_document,
            const Execution& execution = {});

}  // namespace gd

#endif  // GOLDENDIFF_BENCH_VARIANTS_H_
