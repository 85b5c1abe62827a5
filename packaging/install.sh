#!/bin/bash
# Usage: install.sh DIR. Lays out what Bazel built for //packaging:installed.
set -euo pipefail
shopt -u patsub_replacement

mkdir -p -- "$1"
prefix=$(realpath -- "$1")
cd "$(dirname "$0")/.."
version=$(sed -n 's/^#define GD_VERSION "\(.*\)"/\1/p' lib/goldendiff.h)

# Writes standard input to a file under the prefix.
put() { install -D -m 644 /dev/stdin "$prefix/$1"; }

expand() {
  local text
  text=$(<"$1")
  text=${text//@VERSION@/$version}
  echo "${text//@PREFIX@/${prefix// /\\ }}"
}

install -D --strip -t "$prefix/bin" bazel-bin/apps/cli/goldendiff{,-server}
install -D --strip -t "$prefix/lib" bazel-bin/packaging/libgoldendiff.so.0
ln -sf libgoldendiff.so.0 "$prefix/lib/libgoldendiff.so"
install -D -m 644 -t "$prefix/lib" bazel-bin/packaging/libgoldendiff.a
install -D -m 644 -t "$prefix/include" lib/goldendiff.{h,hpp}
install -D -m 644 -t "$prefix/share/doc/goldendiff" LICENSE NOTICE
packaging/third_party_licenses.sh | put share/doc/goldendiff/THIRD-PARTY-LICENSES

expand packaging/goldendiff.pc.in | put lib/pkgconfig/goldendiff.pc
put lib/cmake/goldendiff/goldendiff-config.cmake <packaging/cmake/goldendiff-config.cmake
expand packaging/cmake/goldendiff-config-version.cmake.in |
  put lib/cmake/goldendiff/goldendiff-config-version.cmake

goldendiff=$prefix/bin/goldendiff
"$goldendiff" man | put share/man/man1/goldendiff.1
"$goldendiff" completions bash | put share/bash-completion/completions/goldendiff
"$goldendiff" completions zsh | put share/zsh/site-functions/_goldendiff
"$goldendiff" completions fish | put share/fish/vendor_completions.d/goldendiff.fish
