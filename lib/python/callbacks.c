/* The callbacks that the Python package hands to the C API. One written in Python would not do:
 * Ctrl-C can raise before its first line, and ctypes then drops the exception and the data. */

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef struct {
  char* data;
  size_t size, capacity;
} Buffer;

/* A gd_write_fn. */
int buffer_append(Buffer* buffer, const char* data, size_t size) {
  if (size == 0) return 0;
  if (size > buffer->capacity - buffer->size) {
    const size_t capacity = 2 * buffer->capacity + size;
    char* grown = realloc(buffer->data, capacity);
    if (grown == NULL) return 1;
    buffer->data = grown;
    buffer->capacity = capacity;
  }
  memcpy(buffer->data + buffer->size, data, size);
  buffer->size += size;
  return 0;
}

/* A gd_edit_fn. */
int buffer_append_edit(Buffer* buffer, size_t old_begin, size_t old_end, size_t new_begin,
                       size_t new_end) {
  const size_t bounds[] = {old_begin, old_end, new_begin, new_end};
  return buffer_append(buffer, (const char*)bounds, sizeof bounds);
}

void buffer_free(Buffer* buffer) { free(buffer->data); }

/* A gd_progress_fn, which cancels after a time of Python's time.monotonic_ns. Another thread may
 * change that time. */
int is_past(const int64_t* deadline, const char* stage, size_t stage_size, uint64_t done,
            uint64_t total) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * INT64_C(1000000000) + now.tv_nsec >
         __atomic_load_n(deadline, __ATOMIC_RELAXED);
}
