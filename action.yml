name: changeline
description: Says what newly fails in a run and which commit is likely to blame, in the job's summary and in one comment
branding:
  icon: git-commit
  color: red

inputs:
  log:
    description: >-
      For a step in the failing job, whose log GitHub doesn't serve yet: the build's saved output, as a file, a folder
      or a zip. Without it, the logs of the run's finished jobs are read
    default: ""
  comment:
    description: Set it to false to write only the summary
    default: "true"
  token:
    description: The token that reads the run and writes the comment
    default: ${{ github.token }}
  author:
    description: The account that the token comments as. Only a GitHub App's token needs it, as in my-app[bot]
    default: ""

outputs:
  report:
    description: The path of the report, in Markdown. It is empty if nothing has failed
    value: ${{ steps.report.outputs.report }}

runs:
  using: composite
  steps:
    - id: report
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/action/main.sh"
      env:
        INPUT_LOG: ${{ inputs.log }}
        INPUT_COMMENT: ${{ inputs.comment }}
        INPUT_TOKEN: ${{ inputs.token }}
        INPUT_AUTHOR: ${{ inputs.author }}
        JOB_STATUS: ${{ job.status }}
        PULL_REQUEST: ${{ github.event.pull_request.number }}
        ACTION_REPOSITORY: ${{ github.action_repository }}
        ACTION_REF: ${{ github.action_ref }}
