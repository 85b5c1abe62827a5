#ifndef GOLDENDIFF_APPS_CLI_GIT_OBJECTS_H_
#define GOLDENDIFF_APPS_CLI_GIT_OBJECTS_H_

#include <optional>
#include <string>

#include "base/os/process.h"
#include "lib/goldendiff.hpp"

// Reads any number of files from a repository through one git process.
//
//   GitObjects objects;
//   const goldendiff::Document car = objects.Decode("HEAD~:car.rbxm", "car.rbxm", options);
namespace gd::cli {

// A name is any that git knows: an object id, `REV:path`, `REV:./path` or `:2:path`.
class GitObjects {
 public:
  GitObjects();

  // The bytes as git stores them. Gives nothing if no object has the name, or if it is no file.
  std::optional<std::string> Find(const std::string& name);
  // The same, but that is a Failure.
  std::string Read(const std::string& name);
  // Follows a pointer into Git LFS. Messages call the file `path`. An empty name is an empty model.
  goldendiff::Document Decode(const std::string& name, const std::string& path,
                              const goldendiff::Options& options);

 private:
  Coprocess batch_;
};

}  // namespace gd::cli

#endif  // GOLDENDIFF_APPS_CLI_GIT_OBJECTS_H_
