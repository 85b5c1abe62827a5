#!/bin/bash
# Usage: offline_modules.sh BAZEL_INSTALL_BASE DIR
# Bazel 7 asks its registry for these modules even if a build uses none of them. This writes empty
# stand-ins into DIR, and a file DIR/bazelrc with which a build asks no registry.
set -euo pipefail

install_base=$1 folder=$2

# Arguments: a file, then the native rules for which it has a macro of the same name.
forward() {
  mkdir -p "$(dirname "$1")"
  touch "$(dirname "$1")/BUILD"
  local rule
  for rule in "${@:2}"; do
    printf 'def %s(**kwargs):\n    native.%s(**kwargs)\n' "$rule" "$rule"
  done >"$1"
}

mkdir -p "$folder"
cd "$folder"
cp -R "$install_base/platforms" .
forward rules_cc/cc/defs.bzl cc_binary cc_import cc_library cc_test cc_toolchain cc_toolchain_suite
forward rules_python/python/defs.bzl py_binary py_library py_test
modules=(
  apple_support buildozer platforms protobuf rules_cc rules_java rules_license rules_proto
  rules_python zlib
)
for module in "${modules[@]}"; do
  mkdir -p "$module"
  echo "module(name = '$module')" >"$module/MODULE.bazel"
done
echo 'use_repo(use_extension("//host:extension.bzl", "host_platform"), "host_platform")' \
  >>platforms/MODULE.bazel
{
  echo "common '--registry=file://$folder' --lockfile_mode=off"
  for module in "${modules[@]}"; do echo "common '--override_module=$module=$folder/$module'"; done
} >bazelrc
