#include "apps/server/protocol.h"

#include <algorithm>
#include <cstddef>
#include <exception>
#include <filesystem>
#include <mutex>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "apps/server/mirror.h"
#include "apps/server/pivots.h"
#include "apps/server/studio_location.h"
#include "apps/server/suite_folder.h"
#include "base/os/folders.h"
#include "lib/goldendiff.hpp"
#include "nlohmann/json.hpp"

namespace gd::server {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

std::string Parameter(const Request& request, const std::string& name) {
  const auto found = request.query.find(name);
  if (found == request.query.end()) {
    throw std::runtime_error(absl::StrFormat("%s needs ?%s=", request.route, name));
  }
  return found->second;
}

// One file that cannot be read gets an Error of its own, and does not hide the others.
Json ListEntry(const SuiteFolder& suite, const std::string& input) {
  Json entry = {{"Path", input}, {"Units", Json::array()}};
  try {
    const fs::path path = suite.root() / ToPath(input);
    entry["HashedPath"] = HashedPath(path, ReadForStudio(path));
    suite.Resolve(input + ".golden");
    for (const goldendiff::Unit& unit : goldendiff::ReadUnits(FromPath(path))) {
      entry["Units"].push_back({{"Expected", unit.expected}, {"Path", unit.path}});
    }
  } catch (const std::exception& error) {
    entry["Error"] = error.what();
  }
  return entry;
}

Answer List(const SuiteFolder& suite) {
  Json list = Json::array();
  for (const std::string& input : suite.Inputs()) list.push_back(ListEntry(suite, input));
  return {"LIST", list.dump(-1, ' ', false, Json::error_handler_t::replace)};
}

// The config's rules, but the two goldens' first lines decide about noise and order.
goldendiff::Options OptionsFor(const fs::path& golden) {
  goldendiff::Options options;
  options.FindConfig(FromPath(golden)).Set("raw", "false").Set("ordered", "false");
  return options;
}

goldendiff::Document Posted(std::string_view body, const goldendiff::Options& options) {
  return goldendiff::Document::Decode(body, "the posted golden", options);
}

bool ComputesPivots(const Request& request) {
  const auto pivots = request.query.find("pivots");
  return pivots != request.query.end() && pivots->second == "computed";
}

Answer Compare(const fs::path& golden, const Request& request) {
  const goldendiff::Options options = OptionsFor(golden);
  const goldendiff::Document stored = goldendiff::Document::Open(FromPath(golden), options);
  goldendiff::Diff diff(stored, Posted(request.body, options), options);
  const LiveSides live{.stored = HasComputedPivots(ReadBytes(golden)),
                       .posted = ComputesPivots(request)};
  if (const auto text = WithStoredPivots(diff, request.body, live)) {
    diff = goldendiff::Diff(stored, Posted(*text, options), options);
  }
  return {"DIFF", diff.equal() ? "" : diff.Report(options), diff.unchecked_count(GD_OLD)};
}

// The first character after a file's leading comments. It is 0 if there is nothing else, as with
// units that wait for their first update.
char FirstOfContent(const fs::path& path) {
  const std::string text = ReadBytes(path);
  for (size_t at = 0; (at = text.find_first_not_of(" \t\r\n", at)) != std::string::npos;
       at = text.find('\n', at)) {
    if (text[at] != '#' || std::string_view(text).substr(at).starts_with("#goldendiff")) {
      return text[at];
    }
  }
  return 0;
}

Answer CompareFile(const SuiteFolder& suite, const Request& request) {
  const std::string file = Parameter(request, "file");
  if (!fs::is_regular_file(suite.Resolve(file))) {
    throw std::runtime_error(absl::StrFormat("the served folder has no file \"%s\"", file));
  }
  const fs::path golden = suite.Resolve(file + ".golden");
  const char first = fs::is_regular_file(golden) ? FirstOfContent(golden) : '\0';
  if (first == 0) {
    throw std::runtime_error(file + " has no golden. To write it, run `goldendiff update`.");
  }
  if (first == '{') {
    throw std::runtime_error(file + " has a JSON golden, which only `goldendiff check` compares.");
  }
  return Compare(golden, request);
}

fs::path SpecGolden(const SuiteFolder& suite, const Request& request) {
  const std::string name = Parameter(request, "golden");
  const auto is_reserved = [](char character) {
    return absl::ascii_iscntrl(character) ||
           std::string_view("\\:*?\"<>|").find(character) != std::string_view::npos;
  };
  if (name.empty() || std::any_of(name.begin(), name.end(), is_reserved)) {
    throw std::runtime_error("a golden's name must be one that a file can have on every system");
  }
  return suite.Resolve("__goldens__/" + name + ".golden");
}

Answer CompareSpecGolden(const SuiteFolder& suite, const Request& request) {
  const fs::path golden = SpecGolden(suite, request);
  if (!fs::is_regular_file(golden)) {
    throw std::runtime_error(FromPath(golden.lexically_relative(suite.root())) +
                             " does not exist. To write it, run `goldendiff spec` with --update, "
                             "or press \"Write spec goldens\" in Studio.");
  }
  return Compare(golden, request);
}

Answer AcceptSpecGolden(const SuiteFolder& suite, const Request& request) {
  const fs::path golden = SpecGolden(suite, request);
  const goldendiff::Options options = OptionsFor(golden);
  const goldendiff::Document posted = Posted(request.body, options);
  if (posted.encoding() == GD_ENCODING_NONE) {
    throw std::runtime_error("the body is empty. Post the golden that is to be written.");
  }
  std::string text = posted.Dump(options);
  if (ComputesPivots(request)) MarkComputedPivots(text);
  try {
    if (Compare(golden, request).body.empty()) return {"OK"};
  } catch (const goldendiff::Error&) {  // NOLINT(bugprone-empty-catch)
    // A missing or damaged golden is replaced like a different one.
  }
  fs::create_directories(golden.parent_path());
  goldendiff::WriteFile(FromPath(golden), text);
  return {"OK"};
}

}  // namespace

Protocol::Protocol(const fs::path& folder, fs::path studio, size_t max_body_size)
    : suite_(folder), studio_(std::move(studio)), uploads_(max_body_size) {}

Answer Protocol::Respond(const Request& request) {
  try {
    const auto ticket = request.query.find("after");
    if (ticket == request.query.end()) return Dispatch(request);
    const std::string body = uploads_.Take(ticket->second, request.body);
    return Dispatch({request.method, request.route, request.query, body});
  } catch (const std::exception& error) {
    return {"ERROR", error.what()};
  }
}

Answer Protocol::Dispatch(const Request& request) {
  const std::string line = absl::StrFormat("%s %s", request.method, request.route);
  if (line == "GET /ping") return {"OK"};
  RequireFolder(suite_.root());
  if (line == "GET /list") return List(suite_);
  if (line == "GET /schema") return {"SCHEMA", goldendiff::ScriptableSchemaJson()};
  if (line == "GET /sync") {
    const std::lock_guard lock(sync_mutex_);
    Mirror(suite_, FindStudioContent(studio_), request.query.contains("hashed"));
    return {"OK"};
  }
  if (line == "POST /part") return {"OK", uploads_.Keep(std::string(request.body))};
  if (line == "POST /diff") {
    return request.query.contains("golden") ? CompareSpecGolden(suite_, request)
                                            : CompareFile(suite_, request);
  }
  if (line == "POST /accept") return AcceptSpecGolden(suite_, request);
  throw std::runtime_error(line + " is not a request that this server knows. It answers GET " +
                           "/ping, /sync, /list and /schema, and POST /diff, /accept and /part.");
}

}  // namespace gd::server
