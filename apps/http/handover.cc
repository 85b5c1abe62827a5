// Debian has cpp-httplib only as a shared library, and loading one would slow the start of every
// command. So there `goldendiff` is linked with this file, and a command that needs HTTP goes on in
// `goldendiff-server`, which is the same program linked with httplib_server.cc.

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "apps/http/server.h"
#include "base/os/this_process.h"
#include "base/text.h"

namespace gd::http {

std::unique_ptr<Server> Listen(uint16_t /*port*/) {
  std::vector<std::string> arguments;
  std::ifstream command_line("/proc/self/cmdline");
  for (std::string word; std::getline(command_line, word, '\0');) arguments.push_back(word);
  arguments.at(0) = std::filesystem::path(OwnPath()).replace_filename("goldendiff-server").string();
  const absl::Status failure = ReplaceProcess(arguments);
  throw std::runtime_error(Concat(
      failure.message(), ". It is installed beside the goldendiff command, and must stay there."));
}

}  // namespace gd::http
