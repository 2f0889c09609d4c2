#!/usr/bin/env bash
# The GitHub Action. Its inputs are the variables that action.yml sets, and GitHub's own.
# What goes wrong is a warning, because a report must never be the reason that a run fails.
set -euo pipefail

warn() { echo "::warning title=changeline::$*" >&2; }

# api PATH [OPTION…], under this repository
api() { gh api "$GITHUB_API_URL/repos/$GITHUB_REPOSITORY/$1" "${@:2}"; }

export GH_HOST=${GITHUB_SERVER_URL#*://} GH_TOKEN=$INPUT_TOKEN GH_ENTERPRISE_TOKEN=$INPUT_TOKEN
run_url=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/actions/runs/$GITHUB_RUN_ID
scratch=$(mktemp -d "$RUNNER_TEMP/changeline.XXXXXX")
report=$scratch/report.md

# shellcheck source=scripts/action/program.sh
source "$GITHUB_ACTION_PATH/scripts/action/program.sh"
# shellcheck source=scripts/action/clone.sh
source "$GITHUB_ACTION_PATH/scripts/action/clone.sh"
# shellcheck source=scripts/action/comment.sh
source "$GITHUB_ACTION_PATH/scripts/action/comment.sh"

# Prints red, green, or nothing if this job has nothing to say.
colour() {
  if [[ $JOB_STATUS != success ]]; then
    [[ $JOB_STATUS != failure ]] || echo red
    return 0
  fi
  local ends
  ends=$(api "actions/runs/$GITHUB_RUN_ID/jobs?per_page=100" --paginate --jq '.jobs[].conclusion') || return
  case $ends in
    # A job that brings its own log speaks only for itself, and the one that failed has spoken.
    *failure* | *timed_out*) [[ $INPUT_LOG ]] || echo red ;;
    *cancelled*) ;;
    *) echo green ;;
  esac
}

write_report() {
  get_program || return
  deepen_clone || warn "The clone couldn't be deepened, so the commits are read from the API."
  # With exit code 1 there is no commit to rank, and the report says why.
  changeline suspects "$run_url" --format markdown ${INPUT_LOG:+"--failure=$INPUT_LOG"} >"$report" ||
    [[ $? == 1 && -s $report ]]
}

if ! state=$(colour); then
  warn "The run's jobs couldn't be read. The Action needs gh, and the permission 'actions: read'."
  exit 0
fi
case $state in
  red)
    if ! write_report; then
      warn "No suspects could be worked out. This step's output says why."
      echo "This run failed, and no suspects could be worked out." >"$report"
    fi
    cat "$report" >>"$GITHUB_STEP_SUMMARY"
    echo "report=$report" >>"$GITHUB_OUTPUT"
    ;;
  green) echo "**No longer failing.**" >"$report" ;;
  *) exit 0 ;;
esac
if [[ $INPUT_COMMENT != false ]] && ! keep_comment "$state"; then
  warn "The comment couldn't be written. It needs 'pull-requests: write', or 'contents: write' for a commit. A fork's pull request gets neither."
fi
