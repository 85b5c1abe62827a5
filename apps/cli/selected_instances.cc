#include "apps/cli/selected_instances.h"

#include <string>

#include "apps/cli/command.h"
#include "lib/goldendiff.hpp"

namespace gd::cli {

gd_instance SelectIfAny(const goldendiff::Document& document, const std::string& name,
                        const std::string& path, const goldendiff::Options& options) {
  try {
    return document.Select(path, options).id();
  } catch (const goldendiff::Error& error) {
    if (error.status() != GD_ERROR_ARGUMENT) throw;
    throw Failure(name + ": " + error.what());
  }
}

gd_instance SelectOne(const goldendiff::Document& document, const std::string& name,
                      const std::string& path, const goldendiff::Options& options) {
  const gd_instance instance = SelectIfAny(document, name, path, options);
  if (instance != GD_NO_INSTANCE) return instance;
  throw Failure(name + ": there is no instance " + path +
                ". To see whether there once was, give the path to `goldendiff log`.");
}

}  // namespace gd::cli
