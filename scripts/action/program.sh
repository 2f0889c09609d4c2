# shellcheck shell=bash disable=SC2154
# Puts changeline on the PATH: the one that is there, or else a release's, or else one built from the Action's own source.

get_program() {
  command -v changeline >/dev/null && return
  local tag
  tag=v$(sed -n 's/^version = "\([^"]*\)".*/\1/p' "$GITHUB_ACTION_PATH/Cargo.toml")
  download_release "$tag" || build_program
}

# The targets are those of .github/workflows/release.yml.
release_target() {
  case $RUNNER_OS-$RUNNER_ARCH in
    Linux-X64) echo x86_64-unknown-linux-musl ;;
    Linux-ARM64) echo aarch64-unknown-linux-musl ;;
    macOS-ARM64) echo aarch64-apple-darwin ;;
    Windows-X64) echo x86_64-pc-windows-msvc ;;
    *) return 1 ;;
  esac
}

# is_release REPOSITORY_URL TAG
# A branch may be ahead of the release that has its version, and its script may need the newer program.
is_release() {
  [[ $2 == "$ACTION_REF" || $2 == "$ACTION_REF".* ]] ||
    [[ $'\n'$(git ls-remote "$1" "refs/tags/$2" "refs/tags/$2^{}") == *$'\n'"$ACTION_REF"$'\t'* ]]
}

download_release() {
  local home=$GITHUB_SERVER_URL/$ACTION_REPOSITORY name file checker=(shasum -a 256)
  name=changeline-$1-$(release_target) && is_release "$home" "$1" || return
  for file in "$name.tar.gz" SHA256SUMS; do
    curl --fail --silent --show-error --location --max-time 120 --output "$scratch/$file" \
      --url "$home/releases/download/$1/$file" || return
  done
  command -v sha256sum >/dev/null && checker=(sha256sum)
  local sum
  sum=$("${checker[@]}" <"$scratch/$name.tar.gz")
  if ! grep -qxF "${sum%% *}  $name.tar.gz" "$scratch/SHA256SUMS"; then
    warn "$name.tar.gz doesn't match its checksum, so it isn't used."
    return 1
  fi
  (cd "$scratch" && tar -xzf "$name.tar.gz") && add_to_path "$scratch/$name"
}

build_program() {
  echo "No release fits, so changeline is built from source. That takes a few minutes."
  # In the Action's folder the project's own Cargo settings and toolchain don't apply. Builds don't need the token.
  (cd "$GITHUB_ACTION_PATH" && unset INPUT_TOKEN GH_TOKEN GH_ENTERPRISE_TOKEN &&
    cargo build --release --locked --target-dir "$scratch/target") && add_to_path "$scratch/target/release"
}

# On Windows, `pwd` writes the drive without the colon that would split the PATH.
add_to_path() { PATH=$(cd "$1" && pwd):$PATH; }
