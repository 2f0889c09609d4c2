# shellcheck shell=bash disable=SC2154
# Fetches the commits since the last good run into a shallow clone, so that every one of them has its diff.

deepen_clone() {
  [[ $(git rev-parse --is-shallow-repository 2>/dev/null) == true ]] || return 0
  local range good bad counts ahead behind more
  # If there is no range, the report will say why.
  range=$(changeline range "$run_url" 2>/dev/null) || return 0
  good=${range%..*} bad=${range#*..}
  is_whole "$range" && return
  counts=$(api "compare/$good...$bad?per_page=1" --jq '"\(.ahead_by) \(.behind_by)"') || return
  read -r ahead behind <<<"$counts"
  fetch --depth=$((ahead + 1)) "$bad" || return
  # A pull request's base may have moved on since the branch left it.
  ((behind == 0)) || fetch --depth=$((behind + 1)) "$good" || return
  # A merged branch may have started long before the last good run.
  for more in 16 64 256 1024; do
    is_whole "$range" && return
    fetch --deepen=$more "$good" "$bad" || return
  done
  is_whole "$range"
}

# Where a shallow clone's history is cut off, a commit seems to have no parent, and to add every file.
is_whole() {
  local cut
  cut=$(git rev-list --max-parents=0 "$1" -- 2>/dev/null) &&
    [[ -z $cut || $(git rev-parse --is-shallow-repository) == false ]]
}

# The helper is for a checkout that has kept no credentials.
fetch() {
  git -c 'credential.helper=!gh auth git-credential' fetch --quiet --no-tags --no-recurse-submodules "$1" origin "${@:2}"
}
