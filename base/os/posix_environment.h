#ifndef GOLDENDIFF_BASE_OS_POSIX_ENVIRONMENT_H_
#define GOLDENDIFF_BASE_OS_POSIX_ENVIRONMENT_H_

#ifdef __APPLE__
#include <crt_externs.h>
#else
#include <unistd.h>
#endif

namespace gd::inline base {

inline char** Environment() {
#ifdef __APPLE__
  return *_NSGetEnviron();  // A shared library there cannot name `environ`.
#else
  return environ;
#endif
}

}  // namespace gd::inline base

#endif  // GOLDENDIFF_BASE_OS_POSIX_ENVIRONMENT_H_
