name: mcprules
description: Validate MCP Description documents, and annotate the findings

inputs:
  paths:
    description: Files and folders to check, one on each line
    default: .
  spec:
    description: A spec folder, REV:FOLDER or REV; the built-in spec if empty
    default: ""
  deny-warnings:
    description: Fail on warnings too, which is stricter than conformance
    default: "false"
  validate:
    description: Set to false to only put mcprules on the PATH, for later steps
    default: "true"

runs:
  using: composite
  steps:
    - name: Install mcprules
      shell: bash
      run: |
        cargo install --locked --path "$GITHUB_ACTION_PATH" --root "$RUNNER_TEMP/mcprules"
        echo "$RUNNER_TEMP/mcprules/bin" >> "$GITHUB_PATH"
    - name: Validate
      if: inputs.validate == 'true'
      shell: bash
      # Inputs go through the environment, so that none is ever read as shell code.
      env:
        PATHS: ${{ inputs.paths }}
        SPEC: ${{ inputs.spec }}
        DENY_WARNINGS: ${{ inputs.deny-warnings }}
      run: |
        arguments=(--format github)
        if [ -n "$SPEC" ]; then arguments+=("--spec=$SPEC"); fi
        if [ "$DENY_WARNINGS" = true ]; then arguments+=(--deny-warnings); fi
        arguments+=(--)
        while IFS= read -r path; do
          if [ -n "$path" ]; then arguments+=("$path"); fi
        done <<< "$PATHS"
        mcprules validate "${arguments[@]}"
