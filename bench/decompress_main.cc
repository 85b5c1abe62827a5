// The least that a process must do to compare binary files as they are: read each, and decompress
// all of its chunks into memory. It prints how many bytes that is.

#include <cstdint>
#include <cstdio>

#include "base/arena.h"
#include "base/os/files.h"
#include "base/text.h"
#include "bench/or_exit.h"
#include "codec/binary/chunks.h"

int main(int argc, char** argv) {
  gd::Arena arena;
  gd::Decompressor decompressor;
  uint64_t size = 0;
  for (int i = 1; i < argc; ++i) {
    const gd::Input file = gd::OrExit(gd::ReadInput(argv[i]));
    const gd::ChunkList list = gd::OrExit(gd::ListChunks(file.bytes));
    for (const gd::Chunk& chunk : list.chunks) {
      size += gd::OrExit(decompressor.Keep(chunk, arena)).size();
    }
  }
  std::puts(gd::Concat(size).c_str());
}
