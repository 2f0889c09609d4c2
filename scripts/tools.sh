# shellcheck shell=bash
# Finds each tool that ./dev needs, and installs a missing one into the user's cache folder.

RUST_VERSION=1.96.0
TRUNK_VERSION=0.21.14
BINARYEN_VERSION=121
NODE_VERSION=22.22.3
CARGO_FUZZ_VERSION=0.13.2
RIPGREP_VERSION=15.2.0
SHELLCHECK_VERSION=0.11.0
ACTIONLINT_VERSION=1.7.12
GH_VERSION=2.102.0
GLAB_VERSION=1.91.0

cache="${XDG_CACHE_HOME:-$HOME/.cache}/changeline"
# `tools` holds what replaces an unsuitable tool on the PATH, and `extras` what was missing from it.
tools="$cache/tools"
extras="$cache/extras"
export PATH="$tools/bin:$PATH:$extras/bin"

has() { command -v "$1" >/dev/null; }

warn() { echo "dev: $*" >&2; }

fail() {
  warn "$@"
  exit 1
}

# from_conda PREFIX PACKAGE…
from_conda() {
  has micromamba || return 1
  local verb=create
  [[ -d $1/conda-meta ]] && verb=install
  # micromamba creates no environment in a folder that Cargo or tar has already installed into.
  [[ $verb == create && -d $1 ]] && mkdir -p "$1/conda-meta" && touch "$1/conda-meta/history" && verb=install
  micromamba "$verb" --yes --quiet --channel conda-forge --prefix "$@" >&2 || return 1
  hash -r
}

# Succeeds if the user agrees to sudo, at the terminal or beforehand with DEV_SUDO=yes.
may_use_sudo() {
  has sudo || return 1
  [[ ${DEV_SUDO:-} == yes ]] && return
  [[ -t 0 && -t 2 ]] || return 1
  local answer
  read -r -p "dev: install $* with sudo apt-get? [y/N] " answer
  [[ $answer == [yY]* ]]
}

# from_apt PACKAGE…
from_apt() {
  has apt-get || return 1
  local as_root=(env)
  if [[ $(id -u) != 0 ]]; then
    may_use_sudo "$@" || return 1
    as_root=(sudo env)
  fi
  "${as_root[@]}" apt-get update -qq >&2 &&
    "${as_root[@]}" DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" >&2
}

# need PROGRAM CONDA_PACKAGE [DEBIAN_PACKAGE]
need() {
  has "$1" || from_conda "$extras" "$2" || { [[ -n ${3:-} ]] && from_apt "$3"; } || fail "install $1, then try again"
}

need_rust() {
  has rustc && [[ -d $(rustc --print sysroot)/lib/rustlib/wasm32-unknown-unknown ]] && return
  has rustup && rustup target add wasm32-unknown-unknown && return
  from_conda "$tools" "rust=$RUST_VERSION" "rust-std-wasm32-unknown-unknown=$RUST_VERSION" ||
    fail "install rustup (https://rustup.rs) or micromamba, then try again"
}

need_trunk() {
  need_rust
  has trunk || from_conda "$extras" "trunk=$TRUNK_VERSION" ||
    cargo install trunk --version "$TRUNK_VERSION" --locked --root "$extras"
  # If this fails, Trunk downloads its own.
  has wasm-opt || from_conda "$extras" "binaryen=$BINARYEN_VERSION" || true
  # The program must have the very version of the library.
  local version
  version=$(sed -n '/^name = "wasm-bindgen"$/{n;s/.*"\(.*\)"/\1/p;}' Cargo.lock)
  if ! has wasm-bindgen || [[ $(wasm-bindgen --version) != "wasm-bindgen $version"* ]]; then
    local install=(cargo install wasm-bindgen-cli --version "$version" --bin wasm-bindgen --debug --force --root "$tools")
    # A mirror of the registry may lack a version that the tool's lock file names.
    "${install[@]}" --locked || "${install[@]}"
  fi
}

need_cargo_fuzz() {
  has cargo-fuzz || cargo install cargo-fuzz --version "$CARGO_FUZZ_VERSION" --locked --debug --root "$extras"
}

need_ripgrep() {
  has rg || from_conda "$extras" "ripgrep=$RIPGREP_VERSION" ||
    cargo install ripgrep --version "$RIPGREP_VERSION" --locked --root "$extras"
}

need_linters() {
  need shellcheck "shellcheck=$SHELLCHECK_VERSION" shellcheck
  need actionlint "actionlint=$ACTIONLINT_VERSION"
}

# The programs that changeline runs, or tells users to run. The tests run them too.
need_clients() {
  need git git git
  need curl curl curl
  need jq jq jq
  need gh "gh=$GH_VERSION" gh
  need glab "glab=$GLAB_VERSION" glab
}

# Unpacks the Node.js project's own build, after checking it against the published checksum.
download_node() {
  local system processor
  system=$(uname -s | tr '[:upper:]' '[:lower:]')
  processor=$(uname -m | sed 's/x86_64/x64/; s/aarch64/arm64/')
  local name="node-v$NODE_VERSION-$system-$processor.tar.gz"
  local site="${NODEJS_ORG_MIRROR:-https://nodejs.org/dist}/v$NODE_VERSION"
  local checker=(shasum -a 256)
  has sha256sum && checker=(sha256sum)
  mkdir -p "$tools" &&
    curl -fsSL "$site/$name" -o "$cache/$name" &&
    curl -fsSL "$site/SHASUMS256.txt" | grep " $name\$" | (cd "$cache" && "${checker[@]}" -c - >&2) &&
    tar -xzf "$cache/$name" -C "$tools" --strip-components 1 &&
    rm "$cache/$name" &&
    hash -r
}

need_node() {
  has node && has npm && node -e 'process.exit(parseInt(process.versions.node) >= 20 ? 0 : 1)' && return
  from_conda "$tools" "nodejs=$NODE_VERSION" || download_node || fail "install Node.js 20 or later, then try again"
}

need_node_modules() {
  need_node
  [[ tests/browser/node_modules/.package-lock.json -nt tests/browser/package-lock.json ]] || npm ci --prefix tests/browser
}

# Prints the path of the first of these programs that exists.
find_program() {
  local name
  for name in "$@"; do
    command -v "$name" && return
  done
  return 1
}

# Playwright's own build needs no root. Prints its path.
download_chromium() (
  cd tests/browser &&
    npx playwright-core install chromium --no-shell >&2 &&
    node -p 'require("playwright-core").chromium.executablePath()'
)

need_chromium() {
  local names=(chromium google-chrome chromium-browser "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome")
  CHROMIUM=${CHROMIUM:-$(find_program "${names[@]}" || { from_apt chromium && find_program chromium; } || download_chromium)} ||
    fail "install Chromium or Chrome, or set CHROMIUM to its path"
  export CHROMIUM
}

# Without the second and third browsers, their tests are reported as skipped. CI must have them.
do_without() {
  [[ -z ${CI:-} ]] || fail "$1"
  warn "some tests will be skipped. To run them, $1"
}

want_firefox() {
  local own="$cache/firefox/bin/FirefoxApp/firefox"
  local names=("$own" firefox firefox-esr /Applications/Firefox.app/Contents/MacOS/firefox)
  # conda-forge's is current, where Debian's can be too old to drive.
  [[ -n ${FIREFOX:-} || -x $own ]] || from_conda "$cache/firefox" firefox || true
  FIREFOX=${FIREFOX:-$(find_program "${names[@]}" || { from_apt firefox-esr && find_program firefox-esr; })} ||
    do_without "install Firefox, or set FIREFOX to its path"
  export FIREFOX
}

want_webkit() {
  if { has "${WEBKIT_DRIVER:-WebKitWebDriver}" && has Xvfb; } || from_apt webkit2gtk-driver xvfb; then
    export WEBKIT_DRIVER=${WEBKIT_DRIVER:-WebKitWebDriver}
  else
    unset WEBKIT_DRIVER
    do_without "install WebKitGTK's WebKitWebDriver, and Xvfb"
  fi
}
