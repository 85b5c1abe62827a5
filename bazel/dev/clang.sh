# shellcheck shell=bash disable=SC2154 # ./dev sets `root` and `cache`.
# The commands that build with clang: `sanitize`, `fuzz` and `coverage`. See docs/hardening.md.

clang='clang-19'
clang_packages=("$clang" libclang-rt-19-dev llvm-19)
fuzz_targets=(binary xml attributes terrain mesh parts fields golden directives diff merge)

# Parsing the prelude takes longer than compiling most files. Clang wants the flags that it was
# precompiled with, so these go to the prelude and, last of all, to each file that PATTERN matches.
# Usage: add_clang_flags PATTERN FLAG...
add_clang_flags() {
  local prelude flags=(
    -std=c++20 -fPIC -fno-semantic-interposition -fvisibility=hidden -ffp-contract=off
    -fstack-protector -DNDEBUG -U_FORTIFY_SOURCE -Wno-deprecated "${@:2}"
  )
  prelude=$cache/clang/$(cksum <<<"${flags[*]} $(<"$root/bazel/prelude.h")" | cut -d ' ' -f 1).pch
  if [[ ! $prelude -nt /var/lib/dpkg/status ]]; then
    mkdir -p "$cache/clang"
    # From standard input, so that Bazel sees no header outside the workspace.
    $clang "${flags[@]}" -fpch-instantiate-templates -xc++-header - -o "$prelude" \
      <"$root/bazel/prelude.h"
  fi
  clang_options+=("--per_file_copt=$1@$(IFS=, && echo "${flags[*]},-include-pch,$prelude")")
}

# Starts the array `clang_options`, for a configuration whose files stay apart from the usual ones.
start_clang_options() {
  need_development_packages "${clang_packages[@]}"
  clang_options=(--repo_env=CC="$clang" --platform_suffix="$1"
    --experimental_convenience_symlinks=ignore)
}

# Builds the targets, and sets `bin` to the folder that holds them.
build_with_clang() {
  build "${clang_options[@]}" "$@"
  bin=$(bazel info "${clang_options[@]}" bazel-bin 2>/dev/null)
}

command_sanitize() {
  local status=0 targets=("$@") flags=(-O0 -gline-tables-only -fsanitize={address,undefined}
    -fno-sanitize={function,vptr} -fno-sanitize-recover=all)
  need_test_packages
  need_python_tools
  start_clang_options asan
  add_clang_flags '\.cc$,-_test\.cc$' "${flags[@]}"
  add_clang_flags '_test\.cc$' "${flags[@]}" -DGOLDENDIFF_TEST
  # The other tests are of Luau, JavaScript and Python.
  (($#)) || mapfile -t targets < <(bazel query --noshow_progress \
    'kind(cc_test, //...) + tests(//apps/cli:all + //apps/server:all)')
  start_results
  # ASan's fake stacks and long traces of each allocation would add half to the time.
  bazel_test "${clang_options[@]}" --define=sanitizer=address \
    --linkopt=-fsanitize={address,undefined} --linkopt=-fsanitize-link-c++-runtime \
    --test_env=ASAN_OPTIONS=detect_stack_use_after_return=0:malloc_context_size=6 \
    --test_env=GOLDENDIFF_{SANITIZER=address,TRIAL_PERCENT=5} "${targets[@]}" || status=$?
  totals "$status"
}

use_fuzz_options() {
  start_clang_options fuzz
  add_clang_flags '\.cc$' -O1 -gline-tables-only -fsanitize={address,undefined,fuzzer-no-link} \
    -fno-sanitize={function,vptr} -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS \
    -DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
  clang_options+=(
    --define=joined=false # The next flag picks single files.
    # Tracing comparisons halves the speed, and only pays where they are with the input's bytes.
    '--per_file_copt=diff/,testing/,golden/generate/,codec/.*writ,golden/view/@-fno-sanitize-coverage=trace-cmp'
    '--linkopt=-fsanitize=address,undefined' --linkopt=-fsanitize-link-c++-runtime
    --linkopt="$($clang -print-resource-dir)/lib/linux/libclang_rt.fuzzer_no_main-$(uname -m).a"
  )
}

command_fuzz() {
  local targets=("${fuzz_targets[@]}") target folder bin status=0
  [[ " ${targets[*]} " != *" ${1:-} "* ]] || { targets=("$1") && shift; }
  local seconds=${1:-600}
  [[ $# -le 1 && ($seconds =~ ^[0-9]+$ || (${#targets[@]} == 1 && -f $1)) ]] ||
    die "usage: ./dev fuzz [TARGET] [SECONDS], or ./dev fuzz TARGET FILE to reduce a finding." \
      "The targets are: ${fuzz_targets[*]}"
  use_fuzz_options
  build_with_clang //testing/fuzz:fuzzer
  [[ $seconds =~ ^[0-9]+$ ]] || exec "$bin/testing/fuzz/fuzzer" "${targets[0]}" "$1"
  for target in "${targets[@]}"; do
    folder=$cache/fuzz/$target
    mkdir -p "$folder"
    say "fuzzing $target for $seconds s of CPU; the log is $folder/log"
    ASAN_OPTIONS=malloc_context_size=2:quarantine_size_mb=16:handle_abort=1:${ASAN_OPTIONS:-} \
      "$bin/testing/fuzz/fuzzer" "$target" "$seconds" "$folder" 2>"$folder/log" || status=1
    grep -E '^(stat::number_of_executed_units|SUMMARY)' "$folder/log" || true
    ! compgen -G "$folder/findings/*" || status=1
  done
  ((status == 0)) || say "a target failed. Delete each finding once it is fixed."
  return "$status"
}

command_coverage() {
  (($# == 0)) || die "usage: ./dev coverage"
  local flags=(-O0 -fprofile-instr-generate -fcoverage-mapping -fcoverage-compilation-dir=.)
  local tests test bin profiles=() programs=()
  need_python_tools
  start_clang_options coverage
  add_clang_flags '\.cc$,-_test\.cc$' "${flags[@]}"
  add_clang_flags '_test\.cc$' "${flags[@]}" -DGOLDENDIFF_TEST
  clang_options+=(--linkopt=-fprofile-instr-generate)
  mapfile -t tests < <(bazel query --noshow_progress \
    'kind(cc_test, //codec/... + //golden/... + //diff/... + //testing/...)')
  build_with_clang "${tests[@]}"
  cd "$root" || exit
  for test in "${tests[@]/://}"; do
    test=$bin${test#/}
    if [[ ! $test.profile -nt $test ]]; then
      say "running ${test#"$bin/"}"
      # Without the real files, so that any clone gives the same figures.
      GOLDENDIFF_SHARED='' GOLDENDIFF_TRIAL_PERCENT=10 LLVM_PROFILE_FILE=$test.partial \
        "$test" --gtest_brief=1 >"$test.log" 2>&1 || die "a test failed; see $test.log"
      mv "$test.partial" "$test.profile"
    fi
    profiles+=("$test.profile")
    programs+=(-object "$test")
  done
  llvm-profdata-19 merge -sparse "${profiles[@]}" -o "$bin/coverage.profile"
  llvm-cov-19 export -format=lcov -skip-functions -instr-profile "$bin/coverage.profile" \
    "${programs[@]}" | python bazel/dev/branch_coverage.py "$cache/missed_branches.txt"
}
