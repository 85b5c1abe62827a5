// Runs a command until a budget of seconds is spent, and prints as JSON its median time, its
// median CPU time, its peak memory and its exit status. The kernel counts a parent's memory towards
// a child's peak, so the parent must be this small, and not the Python driver.

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <vector>

namespace {

struct Run {
  double seconds, cpu_seconds;
  long peak_kilobytes;
  int status;  // The negated signal, if one ended it.
};

// The output goes to a pipe: some programs do less work when it goes to /dev/null.
Run RunOnce(char** command, unsigned limit_seconds) {
  std::array<int, 2> pipe_ends{};
  if (pipe(pipe_ends.data()) != 0) std::abort();
  const auto start = std::chrono::steady_clock::now();
  const pid_t child = fork();
  if (child < 0) std::abort();
  if (child == 0) {
    dup2(pipe_ends[1], STDOUT_FILENO);
    alarm(limit_seconds);
    execvp(command[0], command);
    _exit(127);
  }
  close(pipe_ends[1]);
  static std::array<char, 65536> discarded;
  while (read(pipe_ends[0], discarded.data(), discarded.size()) > 0) {
  }
  int status = 0;
  rusage usage{};
  wait4(child, &status, 0, &usage);
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
  close(pipe_ends[0]);
  const auto seconds_of = [](const timeval& time) { return time.tv_sec + time.tv_usec / 1e6; };
  return {elapsed.count(), seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime), usage.ru_maxrss,
          WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status)};
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 4) {
    std::fputs("usage: stopwatch BUDGET_SECONDS LIMIT_SECONDS COMMAND...\n", stderr);
    return 2;
  }
  const double budget = std::strtod(argv[1], nullptr);
  const auto limit = static_cast<unsigned>(std::strtoul(argv[2], nullptr, 10));
  std::vector<Run> runs;
  double spent = 0;
  while (runs.empty() || spent < budget) {
    spent += runs.emplace_back(RunOnce(argv + 3, limit)).seconds;
  }
  std::ranges::sort(runs, {}, &Run::cpu_seconds);
  const double cpu_seconds = runs[runs.size() / 2].cpu_seconds;
  std::ranges::sort(runs, {}, &Run::seconds);
  const Run& median = runs[runs.size() / 2];
  std::printf("{\"seconds\": %.9f, \"cpu_seconds\": %.6f, \"peak_bytes\": %ld, \"status\": %d}\n",
              median.seconds, cpu_seconds, median.peak_kilobytes * 1024, median.status);
}
