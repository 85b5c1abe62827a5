// Walking a document's tree.

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "base/status.h"
#include "codec/model/tree.h"
#include "codec/model/value.h"
#include "golden/path/path.h"
#include "lib/call.h"
#include "lib/documents.h"
#include "lib/goldendiff.h"

static_assert(GD_NO_INSTANCE == gd::kNoInstance);

uint32_t gd_document_instance_count(const gd_document* document) {
  return document != nullptr ? document->content().instance_count() : 0;
}

gd_status gd_document_find(const gd_document* document, const char* path, size_t path_size,
                           gd_instance* instance, gd_error** error) {
  if (instance != nullptr) *instance = GD_NO_INSTANCE;
  return gd::RunCall(error, [&]() -> absl::Status {
    GD_RETURN_IF_ERROR(gd::Require(document, instance));
    GD_ASSIGN_OR_RETURN(const auto text, gd::StringArgument(path, path_size));
    GD_ASSIGN_OR_RETURN(const auto names, gd::ParsePath(text));
    *instance = gd::FindInstance(document->content(), names);
    return absl::OkStatus();
  });
}

gd_instance gd_instance_parent(const gd_document* document, gd_instance instance) {
  if (!gd::HasInstance(document, instance)) return GD_NO_INSTANCE;
  return document->content().tree.parent(instance);
}

gd_instance gd_instance_first_child(const gd_document* document, gd_instance instance) {
  const gd_instance next = instance + 1;  // For the parent of the roots, this wraps to 0.
  if (!gd::HasInstance(document, next)) return GD_NO_INSTANCE;
  return document->content().tree.parent(next) == instance ? next : GD_NO_INSTANCE;
}

gd_instance gd_instance_next_sibling(const gd_document* document, gd_instance instance) {
  if (!gd::HasInstance(document, instance)) return GD_NO_INSTANCE;
  const gd::Tree& tree = document->content().tree;
  const gd_instance next = tree.end(instance);
  return next < tree.end(tree.parent(instance)) ? next : GD_NO_INSTANCE;
}

const char* gd_instance_class_name(const gd_document* document, gd_instance instance,
                                   size_t* size) {
  if (!gd::HasInstance(document, instance)) return gd::StringResult({}, size);
  return gd::StringResult(document->content().class_name(instance), size);
}

const char* gd_instance_name(const gd_document* document, gd_instance instance, size_t* size) {
  if (!gd::HasInstance(document, instance)) return gd::StringResult({}, size);
  return gd::StringResult(document->content().name(instance), size);
}

gd_status gd_instance_path(const gd_document* document, gd_instance instance, gd_write_fn write,
                           void* user, gd_error** error) {
  return gd::RunCall(error, [&]() -> absl::Status {
    GD_RETURN_IF_ERROR(gd::Require(gd::HasInstance(document, instance)));
    return gd::Write(write, user, gd::PathText(document->content(), instance));
  });
}
