#!/bin/bash
# Usage: exported_symbols_test.sh LIST SHARED_LIBRARY STATIC_LIBRARY
# Add a new function to the list. Never remove one: programs in the field call it.
set -euo pipefail
export LC_ALL=C

symbols() { nm --defined-only --extern-only --format=just-symbols "$@" | sort; }

diff -u --label "$1" --label "$2" <(sort "$1") <(symbols --dynamic "$2")
diff -u --label "$1" --label "$3" <(sort "$1") <(symbols "$3")
readelf --dynamic "$2" | grep -F 'soname: [libgoldendiff.so.0]'
