#ifndef GOLDENDIFF_TESTING_ORACLES_DIFFING_H_
#define GOLDENDIFF_TESTING_ORACLES_DIFFING_H_

#include <memory>
#include <string>
#include <utility>

#include "codec/model/document.h"
#include "diff/report/report.h"
#include "diff/script/diff.h"
#include "golden/view/view.h"
#include "testing/support/status_matchers.h"

namespace gd::inline harness {

inline std::shared_ptr<const Document> Share(Document document) {
  return std::make_shared<const Document>(std::move(document));
}

inline Diff MustDiff(std::shared_ptr<const Document> old_document,
                     std::shared_ptr<const Document> new_document,
                     const ViewOptions& options = {}) {
  return Must(DiffViews(Must(View::Create(std::move(old_document), options)),
                        Must(View::Create(std::move(new_document), options))));
}

// Empty for an equal diff, so that a failed expectation shows what differs.
inline std::string Differences(const Diff& diff) {
  return diff.equal() ? "" : Must(MakeReport(diff));
}

}  // namespace gd::inline harness

#endif  // GOLDENDIFF_TESTING_ORACLES_DIFFING_H_
