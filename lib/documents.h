#ifndef GOLDENDIFF_LIB_DOCUMENTS_H_
#define GOLDENDIFF_LIB_DOCUMENTS_H_

#include <memory>
#include <mutex>
#include <string>

#include "absl/status/statusor.h"
#include "base/execution.h"
#include "codec/model/document.h"
#include "golden/view/view.h"
#include "lib/goldendiff.h"

// Copies share their content.
struct gd_document {
 public:
  explicit gd_document(std::shared_ptr<const gd::Document> document, std::string name = {});
  explicit gd_document(gd::Document document);

  const gd::Document& content() const { return *state_->document; }
  const std::shared_ptr<const gd::Document>& shared() const { return state_->document; }
  const std::string& name() const { return state_->name; }  // For messages. It may be empty.

  // A view that hides nothing, made on first use. It lives as long as any copy of this handle.
  absl::StatusOr<const gd::View*> RawView() const;

  // In a history, each revision is compared twice. Null unless a view with these options was kept.
  std::shared_ptr<const gd::View> KeptView(const gd::ViewOptions& options) const;
  void KeepView(std::shared_ptr<const gd::View> view) const;

 private:
  struct State {
    std::shared_ptr<const gd::Document> document;
    std::string name;
    std::mutex mutex;  // Guards the views.
    std::shared_ptr<const gd::View> raw_view, kept_view;
  };
  std::shared_ptr<State> state_;
};

namespace gd::inline lib {

absl::StatusOr<gd_document> OpenDocument(const std::string& path, const gd_options& options,
                                         const Execution& execution);

inline bool HasInstance(const gd_document* document, gd_instance instance) {
  return document != nullptr && instance < document->content().instance_count();
}

}  // namespace gd::inline lib

#endif  // GOLDENDIFF_LIB_DOCUMENTS_H_
