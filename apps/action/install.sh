#!/bin/bash
# Downloads the release TAG of the repository RELEASES for this runner, and puts it on the PATH.
set -euo pipefail

fail() {
  echo "::error::$*"
  exit 2
}

header=$(dirname "$0")/../../lib/goldendiff.h
tag=${TAG:-$(sed -n 's/^#define GD_VERSION "\(.*\)".*/\1/p' "$header")}
version=${tag#v}

case $RUNNER_OS-$RUNNER_ARCH in
  Linux-X64) target=linux-x86_64 ;;
  Linux-ARM64) target=linux-aarch64 ;;
  macOS-X64) target=macos-x86_64 ;;
  macOS-ARM64) target=macos-aarch64 ;;
  Windows-X64 | Windows-ARM64) target=windows-x86_64 ;;
  *) fail "goldendiff has no release for $RUNNER_OS on $RUNNER_ARCH" ;;
esac

archive=goldendiff-$version-$target.zip
folder=$RUNNER_TEMP/goldendiff-$version
mkdir -p "$folder"
cd "$folder"
gh release download "v$version" --repo "$RELEASES" --clobber --pattern "$archive" \
  --pattern SHA256SUMS || fail "cannot download $archive from the release v$version of $RELEASES"
# macOS has no sha256sum, and every runner has OpenSSL.
checksum=$(openssl dgst -sha256 -r "$archive")
grep -qxF "${checksum%% *}  $archive" SHA256SUMS ||
  fail "$archive does not have the checksum that the release lists"
unzip -oq "$archive"
echo "$folder" >>"$GITHUB_PATH"
