#!/bin/bash
# Usage: run_pytest.sh TOOL_PATH_FILE [VARIABLE=FILE]... -- [PYTEST_ARGUMENT]...
set -euo pipefail

PATH="$(<"$1"):$PATH"
shift
while [[ $1 != -- ]]; do
  export "${1%%=*}=$PWD/${1#*=}"
  shift
done
shift

export HOME=$TEST_TMPDIR PYTHONDONTWRITEBYTECODE=1
exec python3 -m pytest -q -ra -p no:cacheprovider --rootdir=. --basetemp="$TEST_TMPDIR/pytest" \
  --junitxml="$XML_OUTPUT_FILE" -k "${TESTBRIDGE_TEST_ONLY:-}" "$@"
