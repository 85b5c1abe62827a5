#!/bin/bash
# Prints the licences of the libraries that our binaries hold, as their Debian packages state them.
set -euo pipefail

linked=(
  libabsl-dev libb2-dev libc6-dev libcli11-dev libfast-float-dev liblz4-dev libmd-dev
  libpugixml-dev libstdc++6 libtomlplusplus-dev libutfcpp-dev libxxhash-dev libzstd-dev
  nlohmann-json3-dev
)
# The wheel carries these for the server.
bundled=(libbrotli1 libcpp-httplib-dev libssl3 zlib1g)

printf '======== rbx-dom, for the schema ========\n\n'
cat "$(dirname "$0")/../golden/schema/LICENSE.rbx-dom"
for package in "${linked[@]}" "${bundled[@]}"; do
  printf '\n======== %s ========\n\n' "$package"
  cat "/usr/share/doc/$package/copyright"
done
for license in Apache-2.0 GPL-3 LGPL-2.1; do
  printf '\n======== %s ========\n\n' "$license"
  cat "/usr/share/common-licenses/$license"
done
