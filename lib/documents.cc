// Opening, dumping and saving documents.

#include "lib/documents.h"

#include <cstddef>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <utility>

#include "base/os/files.h"
#include "base/status.h"
#include "golden/load/load.h"
#include "golden/text/first_line.h"
#include "golden/text/model_json.h"
#include "golden/text/writer.h"
#include "lib/call.h"
#include "lib/goldendiff.h"
#include "lib/options.h"

gd_document::gd_document(std::shared_ptr<const gd::Document> document, std::string name)
    : state_(std::make_shared<State>()) {
  state_->document = std::move(document);
  state_->name = std::move(name);
}

gd_document::gd_document(gd::Document document)
    : gd_document(std::make_shared<gd::Document>(std::move(document))) {}

absl::StatusOr<const gd::View*> gd_document::RawView() const {
  const std::lock_guard lock(state_->mutex);
  if (state_->raw_view == nullptr) {
    GD_ASSIGN_OR_RETURN(state_->raw_view,
                        gd::View::Create(state_->document, {.raw = true}, {.threads = 1}));
  }
  return state_->raw_view.get();
}

std::shared_ptr<const gd::View> gd_document::KeptView(const gd::ViewOptions& options) const {
  const std::lock_guard lock(state_->mutex);
  const std::shared_ptr<const gd::View>& view = state_->kept_view;
  return view != nullptr && view->options() == options ? view : nullptr;
}

void gd_document::KeepView(std::shared_ptr<const gd::View> view) const {
  const std::lock_guard lock(state_->mutex);
  state_->kept_view = std::move(view);
}

namespace gd::inline lib {
namespace {

absl::Status Dump(const gd_document& document, const gd_options& options, TextSink sink) {
  const Document& content = document.content();
  if (options.report.format == ReportFormat::kJson) {
    return WriteModelJson(content, ModelJsonFormat(content, document.name()), sink);
  }
  if (options.report.format != ReportFormat::kText) {
    return absl::InvalidArgumentError("the format of a dump is text or json");
  }
  const Execution execution = ExecutionOf(options);
  GD_ASSIGN_OR_RETURN(const ViewOptions resolved, ResolveViewOptions(options.view, {&content}));
  GD_ASSIGN_OR_RETURN(const auto view, View::Create(document.shared(), resolved, execution));
  return WriteGolden(*view, sink, execution);
}

}  // namespace

absl::StatusOr<gd_document> OpenDocument(const std::string& path, const gd_options& options,
                                         const Execution& execution) {
  GD_ASSIGN_OR_RETURN(auto document,
                      LoadDocument(path, {options.limits, execution, options.recent_chunks.get()}));
  return gd_document(std::move(document), path);
}

}  // namespace gd::inline lib

gd_status gd_document_open(const char* path, size_t path_size, const gd_options* options,
                           gd_document** document, gd_error** error) {
  return gd::CreateHandle(document, error, [&]() -> absl::StatusOr<gd_document> {
    GD_ASSIGN_OR_RETURN(const std::string file, gd::PathArgument(path, path_size));
    const gd_options& settings = gd::OrDefaults(options);
    return gd::OpenDocument(file, settings, gd::ExecutionOf(settings));
  });
}

gd_status gd_document_decode(const void* data, size_t size, const char* name, size_t name_size,
                             const gd_options* options, gd_document** document, gd_error** error) {
  return gd::CreateHandle(document, error, [&]() -> absl::StatusOr<gd_document> {
    GD_ASSIGN_OR_RETURN(const auto bytes, gd::StringArgument(static_cast<const char*>(data), size));
    GD_ASSIGN_OR_RETURN(const auto label, gd::StringArgument(name, name_size));
    const gd_options& settings = gd::OrDefaults(options);
    const auto copy = std::make_shared<std::string>(bytes);
    GD_ASSIGN_OR_RETURN(auto content,
                        gd::LoadDocumentFromBytes(*copy, copy, label,
                                                  {settings.limits, gd::ExecutionOf(settings),
                                                   settings.recent_chunks.get()}));
    return gd_document(std::move(content), std::string(label));
  });
}

void gd_document_free(gd_document* document) { delete document; }

gd_encoding gd_document_encoding(const gd_document* document) {
  switch (document != nullptr ? document->content().encoding : gd::Encoding::kNone) {
    case gd::Encoding::kBinary:
      return GD_ENCODING_BINARY;
    case gd::Encoding::kXml:
      return GD_ENCODING_XML;
    case gd::Encoding::kGolden:
      return GD_ENCODING_GOLDEN;
    case gd::Encoding::kNone:
      break;
  }
  return GD_ENCODING_NONE;
}

size_t gd_document_warning_count(const gd_document* document) {
  return document != nullptr ? document->content().warnings.size() : 0;
}

const char* gd_document_warning(const gd_document* document, size_t index, size_t* size) {
  if (index >= gd_document_warning_count(document)) return gd::StringResult({}, size);
  return gd::StringResult(document->content().warnings[index], size);
}

gd_status gd_document_dump(const gd_document* document, const gd_options* options,
                           gd_write_fn write, void* user, gd_error** error) {
  return gd::RunCall(error, [&]() -> absl::Status {
    GD_RETURN_IF_ERROR(gd::Require(document, write));
    return gd::Dump(*document, gd::OrDefaults(options),
                    [&](std::string_view piece) { return gd::Write(write, user, piece); });
  });
}

gd_status gd_file_write(const char* path, size_t path_size, const void* data, size_t size,
                        gd_error** error) {
  return gd::RunCall(error, [&]() -> absl::Status {
    GD_ASSIGN_OR_RETURN(const std::string file, gd::PathArgument(path, path_size));
    GD_ASSIGN_OR_RETURN(const auto bytes, gd::StringArgument(static_cast<const char*>(data), size));
    return gd::SystemError(gd::WriteFileAtomically(file, bytes), file);
  });
}
