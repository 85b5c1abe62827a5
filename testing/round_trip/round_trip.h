#ifndef GOLDENDIFF_TESTING_ROUND_TRIP_ROUND_TRIP_H_
#define GOLDENDIFF_TESTING_ROUND_TRIP_ROUND_TRIP_H_

#include <memory>
#include <string>

#include "codec/model/document.h"
#include "codec/model/write_options.h"
#include "diff/script/diff.h"

// Steps for tests that write, read and compare. Each throws on an error.
namespace gd::inline harness {

using SharedDocument = std::shared_ptr<const Document>;

SharedDocument Share(Document document);
SharedDocument Decode(std::string bytes);
SharedDocument Reread(const Document& document, Encoding encoding,
                      const WriteOptions& options = {});

Diff DiffDocuments(SharedDocument old_document, SharedDocument new_document,
                   const ViewOptions& options = {});

// A line for each of the first changes under `--raw --ordered`. Empty if there are none.
std::string RawDifferences(SharedDocument old_document, SharedDocument new_document);

// The same for the values whose bits the copy lacks, with no help from the view or the diff.
std::string LostBits(const Document& original, const Document& copy);

}  // namespace gd::inline harness

#endif  // GOLDENDIFF_TESTING_ROUND_TRIP_ROUND_TRIP_H_
