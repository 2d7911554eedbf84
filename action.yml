name: opvet
description: Find bugs in a Kubernetes operator. Run actions/checkout and actions/setup-go first.
branding:
  icon: check-circle
  color: blue

inputs:
  working-directory:
    description: The folder of the operator's module.
    default: .
  args:
    description: Further flags and packages, separated by white space. They are not expanded by a shell.
    default: ""
  min-severity:
    description: The least severity that fails the step, of note, warning and error. Empty leaves it to .opvet.yml.
    default: warning
  new-from-rev:
    description: Fail only on findings that the code at this git revision does not have.
    default: ""
  sarif-file:
    description: Also write a SARIF log there, relative to the workspace. It has the old findings too.
    default: ""

outputs:
  sarif-file:
    description: The SARIF log, if one was written about a complete analysis.
    value: ${{ steps.lint.outputs.sarif-file }}

runs:
  using: composite
  steps:
    - name: Build opvet
      shell: bash
      run: GOWORK=off GOFLAGS=-trimpath go -C "$GITHUB_ACTION_PATH" build -o "$RUNNER_TEMP/opvet" ./cmd/opvet

    - name: Run opvet
      id: lint
      shell: bash
      env:
        DIRECTORY: ${{ inputs.working-directory }}
        ARGS: ${{ inputs.args }}
        MIN_SEVERITY: ${{ inputs.min-severity }}
        NEW_FROM_REV: ${{ inputs.new-from-rev }}
        SARIF_FILE: ${{ inputs.sarif-file }}
      run: |
        read -r -d '' -a args <<<"$ARGS" || true
        opvet=("$RUNNER_TEMP/opvet" -C "$DIRECTORY" ${MIN_SEVERITY:+"-min-severity=$MIN_SEVERITY"})
        # Code scanning closes every alert that a log lacks, so it gets all findings or no log.
        if [ -n "$SARIF_FILE" ]; then
          status=0
          "${opvet[@]}" -format=sarif "${args[@]}" >"$SARIF_FILE" || status=$?
          if [ "$status" -le 1 ]; then
            echo "sarif-file=$SARIF_FILE" >>"$GITHUB_OUTPUT"
          fi
        fi
        "${opvet[@]}" -format=github ${NEW_FROM_REV:+"-new-from-rev=$NEW_FROM_REV"} "${args[@]}"
