# shellcheck shell=bash disable=SC2154
# Keeps one comment for each workflow: on the pull request, or else on the commit where the branch turned red.
# Its first line is hidden, and reads <!-- changeline KEY RUN ATTEMPT STATE -->.

# keep_comment red|green
keep_comment() {
  local workflow=${GITHUB_WORKFLOW_REF%%@*} key author found
  workflow=${workflow##*/}
  # Branches share commits, so the branch is a part of the key.
  key=$(echo "$workflow ${PULL_REQUEST:-$GITHUB_REF}" | cksum)
  key=${key%% *}
  # A workflow's own token may not ask who it is.
  author=${INPUT_AUTHOR:-$(gh api "$GITHUB_API_URL/user" --jq .login 2>/dev/null)} || author='github-actions[bot]'

  local thread=commits/$GITHUB_SHA/comments comments=comments
  [[ -z $PULL_REQUEST ]] || thread=issues/$PULL_REQUEST/comments comments=issues/comments
  found=$(own_comments "$thread") || return
  [[ $found || $PULL_REQUEST ]] || found=$(comment_of_earlier_runs) || return
  write_body "$1" >"$scratch/comment.md"

  if [[ $found ]]; then
    local id run attempt state
    read -r id run attempt state <<<"$found"
    # Runs can end out of order, and a job that passed mustn't speak over one of the same run that failed.
    ((run <= GITHUB_RUN_ID)) || return 0
    [[ $1 == red || $state == red && "$run $attempt" != "$GITHUB_RUN_ID $GITHUB_RUN_ATTEMPT" ]] || return 0
    api "$comments/$id" --method PATCH --field "body=@$scratch/comment.md" --silent
  elif [[ $1 == red ]]; then
    local added
    added=$(api "$thread" --field "body=@$scratch/comment.md" --jq .id) && found=$(own_comments "$thread") || return
    # Two jobs of a matrix may both have found none. The first comment stays.
    [[ -z $found || ${found%% *} == "$added" ]] || api "$comments/$added" --method DELETE --silent
  fi
}

# Prints ID RUN ATTEMPT STATE for each, oldest first. Anyone can write the marker, so the author must match too.
# shellcheck disable=SC2016 # The dollars are jq's.
own_comments() {
  KEY=$key AUTHOR=$author api "$1?per_page=100" --paginate --jq '
    .[] | select(.user.login == env.AUTHOR) | .id as $id
    | .body | capture("\\A<!-- changeline " + env.KEY + " (?<rest>[0-9]+ [0-9]+ (red|green)) -->")
    | "\($id) \(.rest)"'
}

# Looks on the commits of this branch's runs since the last good one, oldest first.
comment_of_earlier_runs() {
  local commits commit found
  commits=$(api "actions/workflows/$workflow/runs" --method GET --raw-field "branch=$GITHUB_REF_NAME" --raw-field per_page=100 --jq '
    [.workflow_runs[] | select(.id < (env.GITHUB_RUN_ID | tonumber) and (.event | startswith("pull_request") | not))]
    | .[:(map(.conclusion) | index("success")) // length] | reverse | .[].head_sha' | uniq) || return
  for commit in $commits; do
    # After a force push, the commit may be gone.
    found=$(own_comments "commits/$commit/comments") || continue
    if [[ $found ]]; then
      echo "$found"
      return
    fi
  done
}

write_body() {
  # GitHub refuses a comment of more than 65,536 characters.
  local most_bytes=60000
  echo "<!-- changeline $key $GITHUB_RUN_ID $GITHUB_RUN_ATTEMPT $1 -->"
  if (($(wc -c <"$report") <= most_bytes)); then
    cat "$report"
  else
    echo "This run failed. The report is too long for a comment, and is in the run's summary."
  fi
  printf '\n<sub>From [run %s of %s](%s).</sub>\n' "$GITHUB_RUN_NUMBER" "$workflow" "$run_url"
}
