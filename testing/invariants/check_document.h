#ifndef GOLDENDIFF_TESTING_INVARIANTS_CHECK_DOCUMENT_H_
#define GOLDENDIFF_TESTING_INVARIANTS_CHECK_DOCUMENT_H_

#include <string_view>

#include "absl/status/status.h"
#include "codec/model/document.h"

namespace gd::inline harness {

// Fails with the first promise of codec/model/document.h that is broken. It touches both ends of
// every view, so that a sanitizer sees one that dangles.
absl::Status CheckDocument(const Document& document);

template <typename Cell>
bool Holds(Value value, Type type, const Cell& cell) {
  return Identical(value, Value(type, &cell));
}

// Whether the trees, classes and properties are identical, whatever tables hold them.
bool SameInstances(const Document& a, const Document& b);

// Decodes `file`, a whole model with nothing after its end, cut at every length and with each byte
// changed in several ways. Fails if a cut file is accepted, or a changed one breaks a promise.
absl::Status CheckDamagedCopies(std::string_view file);

}  // namespace gd::inline harness

#endif  // GOLDENDIFF_TESTING_INVARIANTS_CHECK_DOCUMENT_H_
