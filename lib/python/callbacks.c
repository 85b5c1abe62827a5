/* The callbacks that the Python package hands to the C API. One written in Python would not do:
 * Ctrl-C can raise before its first line, and ctypes then drops the exception and the data. */

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#ifdef _WIN32
#include <windows.h>
#endif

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

/* Python's own steady clock differs from one system and version to the next. */
int64_t now_nanoseconds(void) {
#ifdef _WIN32
  return (int64_t)GetTickCount64() * 1000000;
#else
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
#endif
}

/* A gd_progress_fn, which cancels after a time of now_nanoseconds. Another thread may change that
 * time. */
int is_past(const int64_t* deadline, const char* stage, size_t stage_size, uint64_t done,
            uint64_t total) {
  return now_nanoseconds() > __atomic_load_n(deadline, __ATOMIC_RELAXED);
}
