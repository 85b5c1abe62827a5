# shellcheck shell=bash
# Tests the Windows build under Wine. docs/releasing.md has the details. Sourced by ./dev.

windows_python=${release_cache:?}/windows-python

need_wine() {
  need_development_packages unzip wine wine64
  export WINEPREFIX=$release_cache/wine WINEDEBUG=-all LANG=C.UTF-8
  export WINEDLLOVERRIDES='mscoree,mshtml=;winedbg.exe,winemenubuilder.exe=d'
  [[ -e $WINEPREFIX/installed ]] && return
  say "making a Wine prefix in $WINEPREFIX"
  mkdir -p "$WINEPREFIX"
  run_installer wine wine winecfg -v win10
  wineserver --wait
  touch "$WINEPREFIX/installed"
}

need_windows_python() {
  # Python 3.12 asks WMI for the system's version, which Wine cannot answer.
  need_conda_environment windows-python --platform win-64 python=3.11
  [[ -d $windows_python/Lib/site-packages/pytest ]] && return
  run_installer pip "${cache:?}/python/bin/pip" install --target "$windows_python/Lib/site-packages" \
    colorama pip "$(grep '^pytest=' "${root:?}/bazel/dev/requirements.txt")"
}

# Builds the release for Windows into $results/release. Wine then stays up until we exit, since a
# program starts twenty times sooner that way.
start_windows_tests() {
  need_release_tools
  need_wine
  need_windows_python
  start_results
  command_release "${results:?}/release" windows-x86_64
  trap 'wineserver --kill; rm -rf "$results"' EXIT
  wineserver --kill || true  # One that is still up would not become persistent.
  # When it is killed it lists its objects, which would bury the totals.
  wineserver --persistent >/dev/null 2>&1
  wine wineboot </dev/null >/dev/null 2>&1
  unpack_command "$results/release" windows-x86_64 /usr/lib/wine/wine64
}

# Wine's Python cannot use a terminal or a file of Linux as a standard stream, so it gets pipes.
wine_python() { : | PYTHONUTF8=1 wine "$windows_python/python.exe" -B "$@" 2>&1 | cat; }

windows_smoke_test() {
  wine_python "$root/release/smoke.py" "$results/release" windows-x86_64 \
    --junitxml="$results/smoke.xml" "$@" || status=$?
}

windows_python_tests() {
  unzip -q "$results"/release/*.whl 'goldendiff/*' -d "$results/wheel"
  # Appended, the package's source folder does not hide the wheel's copy.
  (cd "$root" && GOLDENDIFF=$results/windows-x86_64/goldendiff.exe \
    PYTHONPATH="$results/wheel;$root/release" wine_python -m pytest -q -ra -p no:cacheprovider \
    -p under_wine --import-mode=append --junitxml="$results/python.xml" lib/python) || status=$?
}

command_test_windows() {
  start_windows_tests
  local status=0
  # These take as long as all the rest, so they get the second core. The command's other tests
  # need git or Linux, or try logic that compare_with_native covers at a tenth of the cost.
  (
    PYTHONPATH=$root/release release_pytest command -p under_wine \
      apps/cli/{corpus,diff,files,help,merge,saved_forms,suite}_test.py apps/server/server_test.py
    exit "$status"
  ) >"$results/command.log" 2>&1 &
  local command_tests=$!
  check_release_files "$results/release"
  windows_smoke_test -k 'not test_git'
  CONSUMER=$(built_folder windows-x86_64)-bin/list_changes \
    release_pytest wine release/tests/wine_test.py
  windows_python_tests
  compare_with_native windows-x86_64
  wait "$command_tests" || status=$?
  cat "$results/command.log"
  totals "$status"
}

command_test_windows_git() {
  [[ $# == 1 && -e $1/cmd/git.exe ]] ||
    die "usage: ./dev test-windows-git DIR, where DIR holds an unpacked MinGit, with cmd/git.exe"
  WINEPATH=Z:$(realpath "$1")/cmd
  export WINEPATH
  start_windows_tests
  local status=0
  windows_smoke_test -k test_git
  totals "$status"
}
