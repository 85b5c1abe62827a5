# shellcheck shell=bash
# Each `need_` function installs what is missing, and says so on standard error. System packages
# come from apt; everything else goes into one cache folder. Sourced by ./dev, which sets `root`.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/goldendiff

build_packages=(
  bazel-bootstrap g++ libabsl-dev libb2-dev libcli11-dev libcpp-httplib-dev libfast-float-dev
  liblz4-dev libmd-dev libpugixml-dev libtomlplusplus-dev libutfcpp-dev libxxhash-dev
  libzstd-dev nlohmann-json3-dev
)
development_packages=(
  ca-certificates git libbenchmark-dev libgmock-dev libgtest-dev python3-venv
)
test_packages=(chromium cmake git-lfs jq make pkg-config unzip)
# shellcheck disable=SC2034 # ./dev uses it.
lint_packages=(eslint g++-mingw-w64-x86-64-posix shellcheck)
conda_packages=(buildifier=8.5.1 clang-22=22.1.0 clang-tools=22.1.0 selene=0.29.0)
lune_version=0.10.5
stylua_version=2.5.2
type_packages=(@types/node@18.11.18 @types/vscode@1.85.0)
code_server_version=4.114.0

say() { echo "dev: $*" >&2; }

die() {
  say "$@"
  exit 2
}

# Runs an installer with its output in a log, shown only on failure. Installers of one name take
# turns, so that several ./dev commands can run at once.
run_installer() {
  local log=$cache/$1.log
  shift
  mkdir -p "$cache"
  # shellcheck disable=SC2094 # The log is also the lock, and is not read.
  flock "$log" "$@" </dev/null >>"$log" 2>&1 && return
  tail -n 30 "$log" >&2
  die "this command failed (all its output is in $log): $*"
}

# Adds to the caller's array `missing`.
find_missing_packages() {
  command -v dpkg-query >/dev/null || die "the build needs Debian 12; see docs/reference/install.md"
  local package
  for package; do
    [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done
}

# For pip, which should not install system packages behind the user's back.
check_build_tools() {
  local missing=()
  find_missing_packages "${build_packages[@]}"
  ((${#missing[@]} == 0)) ||
    die "build tools are missing. Run: sudo apt-get update && sudo apt-get install ${missing[*]}"
}

need_packages() {
  local missing=() as_root=()
  find_missing_packages "$@"
  ((${#missing[@]})) || return 0
  if ((EUID != 0)); then
    command -v sudo >/dev/null ||
      die "packages are missing. As root, run: apt-get update && apt-get install ${missing[*]}"
    as_root=(sudo)
  fi
  say "installing with apt: ${missing[*]}"
  run_installer apt "${as_root[@]}" apt-get update
  run_installer apt "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get -o DPkg::Lock::Timeout=600 install -y --no-install-recommends "${missing[@]}"
}

need_build_tools() { need_packages "${build_packages[@]}"; }

# Also installs the packages given.
need_development_packages() { need_packages "${build_packages[@]}" "${development_packages[@]}" "$@"; }

need_test_packages() { need_development_packages "${test_packages[@]}"; }

need_python_tools() {
  local wanted=${root:?}/bazel/dev/requirements.txt installed=$cache/python/requirements.txt
  cmp -s "$wanted" "$installed" && return
  say "installing with pip, in $cache/python: $(xargs <"$wanted")"
  [[ -x $cache/python/bin/pip ]] || run_installer pip /usr/bin/python3 -m venv "$cache/python"
  run_installer pip "$cache/python/bin/pip" install -r "$wanted"
  cp "$wanted" "$installed"
}

# Debian's package `cargo` is too old for Lune; `cargo-web` is its current Rust.
need_cargo() { command -v cargo >/dev/null || need_packages cargo-web; }

need_lune() {
  [[ $("$cache/tools/bin/lune" --version 2>/dev/null) == *" $lune_version" ]] && return
  need_cargo
  say "building Lune $lune_version with cargo, in $cache/tools (about 9 minutes of one core)"
  # Unoptimized Rust is quick enough for the plugin's tests, and far quicker to compile.
  CARGO_PROFILE_RELEASE_OPT_LEVEL=0 CARGO_PROFILE_RELEASE_LTO=off \
    CARGO_PROFILE_RELEASE_CODEGEN_UNITS=16 CXXFLAGS=-O1 \
    run_installer cargo cargo install lune --version "$lune_version" --locked --root "$cache/tools"
}

need_stylua() {
  local folder=$cache/stylua-$stylua_version package=@johnnymorganz/stylua
  if [[ ! -d $folder/node_modules/$package ]]; then
    command -v npm >/dev/null || need_packages npm
    say "installing with npm, in $folder: $package"
    run_installer npm npm install --ignore-scripts --prefix "$folder" "$package@$stylua_version"
  fi
  ln -sfn "$folder/node_modules" "$cache/node_modules"
}

# The checker of JavaScript's types, and the types that the VS Code extension uses.
need_types() {
  need_packages node-typescript
  local folder
  folder=$cache/types-$(cksum <<<"${type_packages[*]}" | cut -d ' ' -f 1)
  if [[ ! -d $folder/node_modules/@types ]]; then
    command -v npm >/dev/null || need_packages npm
    say "installing with npm, in $folder: ${type_packages[*]}"
    run_installer npm npm install --ignore-scripts --prefix "$folder" "${type_packages[@]}"
  fi
  ln -sfn "$folder/node_modules/@types" "$cache/types"
}

need_code_server() {
  local folder=$cache/code-server package=code-server=$code_server_version
  compgen -G "$folder/conda-meta/${package/=/-}-*.json" >/dev/null && return
  command -v micromamba >/dev/null ||
    die "code-server comes from conda-forge. Install micromamba (https://mamba.readthedocs.io)"
  say "installing with micromamba, in $folder: $package"
  run_installer conda micromamba create -y -p "$folder" -c conda-forge "$package"
}

need_linters() {
  need_stylua
  need_types
  local package missing=() verb=create
  for package in "${conda_packages[@]}"; do
    compgen -G "$cache/lint/conda-meta/${package/=/-}-*.json" >/dev/null || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  [[ -d $cache/lint/conda-meta ]] && verb=install
  local arguments=("$verb" -y -p "$cache/lint" -c conda-forge "${conda_packages[@]}")
  command -v micromamba >/dev/null ||
    die "the linters come from conda-forge, and Debian has no client for it. Install micromamba" \
      "(https://mamba.readthedocs.io) and try again, or run: conda ${arguments[*]}"
  say "installing with micromamba, in $cache/lint: ${missing[*]}"
  run_installer conda micromamba "${arguments[@]}"
}
