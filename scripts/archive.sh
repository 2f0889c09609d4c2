#!/usr/bin/env bash
# Packs a built command line with its man page, completions and licences, as OUT_FOLDER/NAME.tar.gz.
# usage: scripts/archive.sh BUILD_FOLDER NAME OUT_FOLDER
set -euo pipefail

program=$1/changeline
[[ ! -f $program.exe ]] || program=$program.exe
name=$2
staging=$(mktemp -d)
trap 'rm -r "$staging"' EXIT
folder=$staging/$name

mkdir -p "$folder/completions" "$3"
cp "$program" README.md CHANGELOG.md LICENSE-* "$folder"
"$program" man >"$folder/changeline.1"
"$program" completions bash >"$folder/completions/changeline.bash"
"$program" completions zsh >"$folder/completions/_changeline"
"$program" completions fish >"$folder/completions/changeline.fish"
"$program" completions powershell >"$folder/completions/changeline.ps1"
tar -czf "$3/$name.tar.gz" -C "$staging" "$name"
