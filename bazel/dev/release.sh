# shellcheck shell=bash
# Cross-builds the release, and tests it. docs/releasing.md has the details. Sourced by ./dev.

zig_version=0.15.2
bazel_version=7.7.1
release_targets=(windows-x86_64 macos-aarch64 macos-x86_64 linux-x86_64 linux-aarch64)
release_cache=${cache:?}/release
bazel_home=$release_cache/bazel-$bazel_version

# Arguments: the folder under the release cache, then micromamba's own.
need_conda_environment() {
  local folder=$release_cache/$1
  [[ -e $folder/installed ]] && return
  command -v micromamba >/dev/null ||
    die "this needs packages from conda-forge, and Debian has no client for it. Install" \
      "micromamba (https://mamba.readthedocs.io) and try again."
  say "installing with micromamba, in $folder: ${*:2}"
  run_installer conda micromamba create -y -p "$folder" -c conda-forge "${@:2}"
  touch "$folder/installed"
}

need_zig() {
  local folder=$release_cache/zig-$zig_version
  export GOLDENDIFF_ZIG=$folder/ziglang ZIG_GLOBAL_CACHE_DIR=$release_cache/zig-cache
  [[ -x $GOLDENDIFF_ZIG/zig ]] && return
  say "installing with pip, in $folder: ziglang==$zig_version"
  run_installer pip "$cache/python/bin/pip" install --no-compile --target "$folder" \
    "ziglang==$zig_version"
}

# conda-forge's Bazel finds its libraries only with this output root.
bazel7() {
  JAVA_HOME=$bazel_home/lib/jvm "$bazel_home/bin/bazel-real" --nosystem_rc --max_idle_secs=1800 \
    --host_jvm_args=-XX:TieredStopAtLevel=1 --host_jvm_args=-XX:+UseSerialGC \
    --output_user_root="$bazel_home/share/bazel" "$@" </dev/null
}

need_bazel7() {
  need_conda_environment "bazel-$bazel_version" "bazel=$bazel_version"
  "${root:?}/release/offline_modules.sh" "$(echo "$bazel_home"/share/bazel/install/*/)" \
    "$release_cache/modules"
}

# Fetches Debian's source archives with package lists of its own, so the system's stay as they are.
need_pinned_sources() {
  export GOLDENDIFF_DEBIAN_SOURCES=$release_cache/sources
  local missing lists=$release_cache/apt suite
  read -ra missing <<<"$(python "$root/release/pins.py" "$GOLDENDIFF_DEBIAN_SOURCES")"
  ((${#missing[@]})) || return 0
  say "fetching with apt, into $GOLDENDIFF_DEBIAN_SOURCES: ${missing[*]}"
  mkdir -p "$lists/partial" "$GOLDENDIFF_DEBIAN_SOURCES"
  local mirror
  # shellcheck disable=SC2016 # apt expands it.
  mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -v security | sed -n 1p)
  for suite in bookworm trixie; do
    echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main"
  done >"$lists.list"
  local apt=(apt-get -o Dir::Etc::SourceList="$lists.list" -o Dir::Etc::SourceParts=-
    -o Dir::State::Lists="$lists" -o Dir::Cache="$lists.cache")
  run_installer sources "${apt[@]}" update
  run_installer sources env -C "$GOLDENDIFF_DEBIAN_SOURCES" "${apt[@]}" source --download-only \
    --only-source --tar-only "${missing[@]}"
}

need_release_tools() {
  need_packages ca-certificates g++ python3-venv
  need_python_tools
  need_zig
  need_bazel7
  need_pinned_sources
}

# Runs `bazel COMMAND` for a target in the release workspace. Arguments: the command, the target,
# then Bazel's own.
release_bazel() {
  local config=()
  [[ $2 != *-x86_64 ]] || config=(--config=x86_64)
  [[ $2 != macos-x86_64 ]] || config+=(--config=intel_mac)
  # shellcheck disable=SC2086 # The variable holds several flags.
  (cd "$root/release" && bazel7 --bazelrc="$release_cache/modules/bazelrc" "$1" \
    --platforms="@zig//$2:platform" --extra_toolchains="@zig//$2:toolchain" \
    "${config[@]}" --platform_suffix="$2" --disk_cache="$release_cache/bazel-cache" \
    --symlink_prefix="$(built_folder "$2")-" ${GOLDENDIFF_RELEASE_FLAGS:-} "${@:3}")
}

# With `-bin` added, where the files built for a target lie.
built_folder() { echo "$release_cache/built/$1"; }

command_release() {
  [[ -n ${1:-} ]] || die "usage: ./dev release DIR [TARGET...]"
  local target targets=("${@:2}")
  ((${#targets[@]})) || targets=("${release_targets[@]}")
  for target in "${targets[@]}"; do
    [[ " ${release_targets[*]} " == *" $target "* ]] ||
      die "there is no target $target. The targets are: ${release_targets[*]}"
  done
  need_release_tools
  for target in "${targets[@]}"; do
    say "building for $target"
    mkdir -p "$release_cache/built"
    release_bazel build "$target" --show_result=0 //:all || die "the build for $target failed"
    python "$root/release/pack.py" "$target" "$(built_folder "$target")-bin" "$1"
  done
  say "the release is in $1"
}

# Checks the files of a release, and runs what Linux can run: x86-64 itself, and arm64 under qemu.
command_test_release() {
  [[ $# == 1 && -d $1 ]] || die "usage: ./dev test-release DIR"
  need_development_packages libc6-arm64-cross qemu-user unzip
  need_python_tools
  start_results
  local status=0
  check_release_files "$1"
  python "$root/release/smoke.py" "$1" linux-x86_64 --junitxml="${results:?}/smoke.xml" || status=$?
  unpack_command "$1" linux-x86_64
  compare_with_native linux-x86_64
  unpack_command "$1" linux-aarch64 qemu-aarch64 -L /usr/aarch64-linux-gnu
  compare_with_native linux-aarch64
  totals "$status"
}

# Arguments: a name for the results, then pytest's own. A failure sets the caller's `status`.
release_pytest() {
  (cd "$root" && python -m pytest -q -ra -p no:cacheprovider --junitxml="$results/$1.xml" \
    "${@:2}") || status=$?
}

check_release_files() {
  GOLDENDIFF_RELEASE=$(realpath "$1")
  export GOLDENDIFF_RELEASE
  release_pytest files release/tests/files_test.py
}

# Sets GOLDENDIFF to a script that runs a target's command. Arguments: the release's folder, the
# target, then the emulator's command.
unpack_command() {
  unzip -oq "$1"/goldendiff-*-"$2".zip -d "$results/$2"
  export GOLDENDIFF=$results/$2/run
  local program=("$results/$2"/goldendiff*)
  printf '#!/bin/sh\nexec %s "$@"\n' "$(printf '%q ' "${@:3}" "${program[0]}")" >"$GOLDENDIFF"
  chmod +x "$GOLDENDIFF"
}

compare_with_native() {
  [[ -n ${GOLDENDIFF_NATIVE:-} ]] || build //apps/cli:goldendiff
  GOLDENDIFF_NATIVE=${GOLDENDIFF_NATIVE:-$root/bazel-bin/apps/cli/goldendiff} \
    release_pytest "same-$1" release/tests/same_output_test.py
}
