#ifndef GOLDENDIFF_APPS_SERVER_HTTP_SERVICE_H_
#define GOLDENDIFF_APPS_SERVER_HTTP_SERVICE_H_

#include <cstddef>

#include "apps/http/server.h"
#include "apps/server/protocol.h"

namespace gd::server {

// The protocol over HTTP: every answer has status 200, and its kind in the X-Type header.
http::Service HttpService(Protocol& protocol, size_t max_body_size);

}  // namespace gd::server

#endif  // GOLDENDIFF_APPS_SERVER_HTTP_SERVICE_H_
