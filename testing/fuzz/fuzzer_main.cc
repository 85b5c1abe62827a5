// Runs one fuzz target under libFuzzer, or reduces one of its findings. `./dev fuzz` builds it.
//
//   fuzzer TARGET SECONDS FOLDER   keeps the corpus and the findings in FOLDER
//   fuzzer TARGET FILE             reduces FILE in place, and prints its fault

#include <algorithm>
#include <csignal>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <ctime>
#include <filesystem>
#include <functional>
#include <iostream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "base/os/files.h"
#include "base/text.h"
#include "codec/binary/chunks.h"
#include "codec/binary/format.h"
#include "testing/fuzz/reduce.h"
#include "testing/fuzz/seeds.h"
#include "testing/fuzz/targets.h"
#include "testing/support/status_matchers.h"

extern "C" int LLVMFuzzerRunDriver(int* argc, char*** argv, int (*test)(const uint8_t*, size_t));
extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

namespace gd::inline harness {
namespace {

namespace fs = std::filesystem;

// libFuzzer's callbacks take no context.
const FuzzTarget* target = nullptr;
fs::path findings_folder;
std::clock_t deadline = 0;

// Keeps the smallest input in each of a few slots, since one promise can break in several ways.
void KeepFinding(std::string name, std::string_view input) {
  constexpr size_t kSlotCount = 8;
  std::ranges::replace_if(name, std::not_fn(absl::ascii_isalnum), '_');
  const fs::path path =
      findings_folder / Concat(name, "-", std::hash<std::string_view>()(input) % kSlotCount);
  if (!fs::exists(path) || input.size() < fs::file_size(path)) {
    Must(WriteFileAtomically(path, input));
  }
}

// A broken invariant does not end the run, so that one fault cannot hide the others.
int TestOneInput(const uint8_t* data, size_t size) {
  // libFuzzer's own limit is in wall time. This signal asks it to stop.
  if (std::clock() > deadline) std::raise(SIGUSR1);
  const std::string_view input(reinterpret_cast<const char*>(data), size);
  const std::string fault = FaultOf(*target, input);
  if (fault.empty()) return 0;
  KeepFinding(PromiseOf(fault), input);
  return -1;  // Keeps it out of the corpus.
}

// Changes one stored chunk and corrects its size, which a blind insertion would spoil.
bool MutateChunk(std::string& file, size_t max_size, unsigned choice) {
  const absl::StatusOr<ChunkList> list = ListChunks(file);
  if (!list.ok() || list->chunks.empty()) return false;
  const Chunk chunk = list->chunks[choice % list->chunks.size()];
  if (chunk.compression != Compression::kNone || chunk.size == 0) return false;
  std::string payload(chunk.stored);
  payload.resize(chunk.size + max_size - file.size());
  const auto size = static_cast<uint32_t>(
      LLVMFuzzerMutate(reinterpret_cast<uint8_t*>(payload.data()), chunk.size, payload.size()));
  file.replace(chunk.offset + kChunkHeaderSize, chunk.size, payload, 0, size);
  std::memcpy(&file[chunk.offset + kChunkHeaderSize / 2], &size, sizeof(size));
  return true;
}

std::string Dictionary() {
  std::string text;
  for (const std::string& word : DictionaryWords()) {
    text += '"';
    for (const unsigned char byte : word) Append(text, "\\x", absl::Hex(byte, absl::kZeroPad2));
    text += "\"\n";
  }
  return text;
}

int Fuzz(char* program, int seconds, const fs::path& folder) {
  const fs::path corpus = folder / "corpus", dictionary = folder / "dictionary";
  findings_folder = folder / "findings";
  fs::create_directories(corpus);
  fs::create_directories(findings_folder);
  for (int count = 0; const std::string& seed : target->seeds()) {
    Must(WriteFileAtomically(corpus / Concat("seed-", ++count), seed));
  }
  Must(WriteFileAtomically(dictionary, Dictionary()));
  deadline = seconds * CLOCKS_PER_SEC;

  std::string flags[] = {corpus,
                         Concat("-dict=", dictionary.string()),
                         Concat("-artifact_prefix=", findings_folder.string(), "/"),
                         Concat("-max_len=", target->max_size),
                         "-entropic=0",  // Its bookkeeping takes a third of the time.
                         "-timeout=60",
                         "-malloc_limit_mb=64",
                         "-print_final_stats=1"};
  std::vector<char*> arguments = {program};
  for (std::string& flag : flags) arguments.push_back(flag.data());
  int count = static_cast<int>(arguments.size());
  char** first = arguments.data();
  return LLVMFuzzerRunDriver(&count, &first, TestOneInput);
}

int Reduce(const std::string& path) {
  const std::string input(Must(ReadInput(path)).bytes);
  if (FaultOf(*target, input).empty()) return 0;
  const std::string reduced = Reduced(*target, input);
  Must(WriteFileAtomically(path, reduced));
  std::cout << "broken promise: " << FaultOf(*target, reduced) << "\n";
  return 1;
}

}  // namespace
}  // namespace gd::inline harness

extern "C" [[gnu::visibility("default")]] size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size,
                                                                         size_t max_size,
                                                                         unsigned seed) {
  std::string file(reinterpret_cast<char*>(data), size);
  if (seed % 4 == 0 || !file.starts_with(gd::kBinaryPrefix) ||
      !gd::MutateChunk(file, max_size, seed / 4)) {
    return LLVMFuzzerMutate(data, size, max_size);
  }
  return file.copy(reinterpret_cast<char*>(data), max_size);
}

int main(int argc, char** argv) {
  for (const gd::FuzzTarget& target : gd::FuzzTargets()) {
    if (argc < 3 || target.name != argv[1]) continue;
    gd::target = &target;
    return argc == 3 ? gd::Reduce(argv[2]) : gd::Fuzz(argv[0], std::stoi(argv[2]), argv[3]);
  }
  std::cerr << "usage: fuzzer TARGET SECONDS FOLDER, or fuzzer TARGET FILE\n";
  return 2;
}
