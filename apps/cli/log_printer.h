// Writes the entries of `goldendiff log` in each of the report formats.
//
//   LogPrinter printer(history, "json", options);
//   for (const LogEntry& entry : entries) Print(printer.Add(entry));
//   Print(printer.Finish());
#ifndef GOLDENDIFF_APPS_CLI_LOG_PRINTER_H_
#define GOLDENDIFF_APPS_CLI_LOG_PRINTER_H_

#include <string>
#include <vector>

#include "apps/cli/file_history.h"
#include "apps/cli/log_walk.h"
#include "base/json_writer.h"
#include "lib/goldendiff.hpp"

namespace gd::cli {

// "a1b2c3d 2024-05-18 Ann Author", safe to print.
std::string CommitLabel(const Commit& commit);
// The fields that `log` and `blame` give for a commit, inside an object that is open.
void WriteCommitFields(const FileRevision& revision, JsonWriter& json);

class LogPrinter {
 public:
  LogPrinter(const FileHistory& history, std::string format, const goldendiff::Options& options);

  // Each gives the next piece of the output. An HTML page comes whole at the end.
  std::string Add(const LogEntry& entry);
  std::string Finish();

 private:
  // What the reader must know beside the report, as sentences that are safe to print.
  std::vector<std::string> NotesOn(const LogEntry& entry) const;
  std::string Text(const LogEntry& entry) const;
  std::string Markdown(const LogEntry& entry) const;
  std::string Line(const LogEntry& entry) const;
  void WriteJson(const LogEntry& entry);

  const FileHistory& history_;
  const std::string format_;
  const goldendiff::Options& options_;
  bool is_first_ = true;
  JsonWriter json_;
  goldendiff::DiffList page_;
};

}  // namespace gd::cli

#endif  // GOLDENDIFF_APPS_CLI_LOG_PRINTER_H_
