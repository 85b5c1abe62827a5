#include "apps/cli/suite_commands.h"

#include <cctype>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "apps/cli/command.h"
#include "apps/cli/console.h"
#include "apps/cli/files.h"
#include "apps/cli/process.h"
#include "apps/cli/terminal.h"
#include "base/os/folders.h"
#include "lib/goldendiff.hpp"

namespace gd::cli {
namespace {

using goldendiff::Results;
using goldendiff::Suite;

constexpr Operand kPaths{"PATH", "A folder, a file or its golden (default: the current folder)",
                         Operand::kAny};
constexpr Flag kPrune{"prune", "", "Remove goldens that have no input file"};
constexpr Flag kTimeout{"timeout", "SECONDS", "The command's time for one file (default 60)"};
constexpr Flag kJunit{"junit", "FILE", "Also write the results as JUnit XML"};

Suite SuiteOf(const Arguments& arguments) {
  Suite suite;
  for (const std::string& path : arguments.operands()) suite.Set("path", path);
  if (arguments.operands().empty()) suite.Set("path", ".");
  try {
    for (const char* name : {"filter", "shard", "exec", "timeout", "cache", "halt-on-failure",
                             "pass-with-no-tests", "prune"}) {
      for (const std::string& value : arguments.Values(name)) suite.Set(name, value);
    }
  } catch (const goldendiff::Error& error) {
    throw UsageError(std::string("--") + error.what());  // It starts with the setting's name.
  }
  return suite;
}

// `check --junit *.rbxm` must not replace the first model.
void CheckJunitPath(const std::string& path) {
  std::error_code no_such_file;
  const std::filesystem::path target = std::filesystem::canonical(path, no_such_file);
  std::string extension = FromPath((no_such_file ? ToPath(path) : target).extension());
  for (char& c : extension) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  if (extension.starts_with(".rbx") || extension.starts_with(".golden") || extension == ".toml") {
    throw UsageError("--junit: " + path + " is named like an input. Write to a .xml file.");
  }
}

// The terminal's side of a run: progress, Ctrl-C, and the report.
class Session {
 public:
  explicit Session(const Arguments& arguments)
      : arguments_(arguments),
        options_(arguments.Options(arguments.operands().empty() ? "." : arguments.operands()[0])) {
    if (arguments.Has("junit")) CheckJunitPath(arguments.Value("junit"));
    // Commands run apart from the terminal, so only we can end them.
    uninterrupted_.emplace();
    options_.SetProgress([this](std::string_view, uint64_t done, uint64_t total) {
      progress_.Show(done, total);
      return !Uninterrupted::Requested();
    });
  }

  const goldendiff::Options& options() const { return options_; }

  void EndWork() {
    progress_.Clear();
    uninterrupted_.reset();
  }

  ExitStatus Report(const Results& results) {
    EndWork();
    const std::string format = arguments_.Value("format", "text");
    Print(format == "junit" ? results.Junit()
                            : results.Report(goldendiff::Options().Set("format", format)));
    if (arguments_.Has("junit")) WriteOutput(arguments_.Value("junit"), results.Junit());
    return results.ok() ? kSuccess : kDifferent;
  }

 private:
  const Arguments& arguments_;
  goldendiff::Options options_;
  std::optional<Uninterrupted> uninterrupted_;
  ProgressBar progress_;
};

ExitStatus RunCheck(const Arguments& arguments) {
  Session session(arguments);
  return session.Report(SuiteOf(arguments).Check(session.options()));
}

ExitStatus RunUpdate(const Arguments& arguments) {
  Session session(arguments);
  return session.Report(SuiteOf(arguments).Update(session.options()));
}

ExitStatus RunReview(const Arguments& arguments) {
  Session session(arguments);
  const auto review = [&](std::string_view report, size_t index, size_t count) -> gd_verdict {
    session.EndWork();
    Print(report);
    const std::string prompt = "(" + std::to_string(index + 1) + "/" + std::to_string(count) +
                               ") [a]ccept, [r]eject, [s]kip or [q]uit? ";
    const char key = AskForKey(prompt, "arsq").value_or('q');
    Print("\n");
    return key == 'a'   ? GD_VERDICT_ACCEPT
           : key == 'r' ? GD_VERDICT_REJECT
           : key == 's' ? GD_VERDICT_SKIP
                        : GD_VERDICT_QUIT;
  };
  return session.Report(SuiteOf(arguments).Update(session.options(), review));
}

ExitStatus RunCorpus(const Arguments& arguments) {
  Session session(arguments);
  return session.Report(SuiteOf(arguments).Corpus(arguments.Has("update"), session.options()));
}

std::vector<Flag> SuiteFlags(const std::vector<Flag>& own) {
  return JoinFlags({own,
                    {{.name = "filter",
                      .value_name = "TEXT",
                      .help = "Test only the files whose path holds this",
                      .repeats = true},
                     {"shard", "I/N", "Test only the Ith of N parts"},
                     {"halt-on-failure", "", "Skip the files after the first that fails"},
                     {"pass-with-no-tests", "", "Do not fail if there is nothing to test"},
                     {"exec", "COMMAND",
                      "Test what this shell command prints for each file, which {} stands for"},
                     kTimeout,
                     kJunit},
                    CompareFlags(),
                    ReportFlags(),
                    ConfigFlags(),
                    LimitFlags()});
}

constexpr Flag kFormat{"format", "text|json|junit|markdown",
                       "How to print the results (default text)", 'f'};

}  // namespace

Command CheckCommand() {
  return {
      "check",
      "Compare models and places with their goldens",
      "x.rbxm pairs with x.rbxm.golden. Folders are walked, apart from hidden files. Nothing is "
      "written. A missing golden, a golden with no input and a run with no tests all fail.\n"
      "In a golden, `#+unit: Model.Part` says that an instance must exist, and `#-unit: ...` "
      "that it must not.\n"
      " goldendiff check models\n"
      " goldendiff check --exec 'my-decoder {}' tests",
      {kPaths},
      SuiteFlags({kFormat}),
      RunCheck};
}

Command UpdateCommand() {
  return {"update",
          "Write the goldens that are missing or differ",
          "Goldens that pass stay untouched. Comments and units are kept, and a unit that fails "
          "still fails.\n"
          " goldendiff update models/door.rbxm",
          {kPaths},
          SuiteFlags({kPrune, kFormat}),
          RunUpdate};
}

Command ReviewCommand() {
  return {"review",
          "Go through the failing goldens, and accept or reject each",
          "Shows each failure and waits for a key. Accepting writes the golden at once. What you "
          "reject or skip stays as it is, and still fails.",
          {kPaths},
          SuiteFlags({kPrune}),
          RunReview};
}

Command CorpusCommand() {
  return {"corpus",
          "Try many files, and fail if one newly fails",
          "A file fails if it does not decode or survive a round trip, or if --exec fails on it. "
          "Known failures are recorded in LIST.record.toml. The list has a table for each source:\n"
          " [[source]]\n"
          " path = \"models\"\n"
          " [[source]]\n"
          " git = \"https://github.com/rojo-rbx/rbx-test-files\"\n"
          " rev = \"bd2d47e\"",
          {{"LIST.toml", "The sources: folders, or git URLs with a revision"}},
          JoinFlags({{{"update", "", "Record new sources, and forget the files that now pass"},
                      {.name = "filter",
                       .value_name = "TEXT",
                       .help = "Try only the sources whose name holds this",
                       .repeats = true},
                      {"shard", "I/N", "Try only the Ith of N parts of the list"},
                      {"exec", "COMMAND", "Also run this shell command on each file, which is {}"},
                      kTimeout,
                      {"cache", "DIR", "Clone into this (default ~/.cache/goldendiff/corpus)"},
                      kFormat,
                      kJunit},
                     LimitFlags()}),
          RunCorpus};
}

}  // namespace gd::cli
