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
    - id: source
      name: Identify this version of mcprules
      shell: bash
      # A branch moves, so the key is made of the files. `hashFiles` sees only the workspace.
      run: |
        cd "$GITHUB_ACTION_PATH"
        files=$(find Cargo.* build.rs mcprules.yaml src crates rules fixtures packages/install -type f | LC_ALL=C sort)
        hashes=$(tr '\n' '\0' <<< "$files" | xargs -0 git hash-object --no-filters)
        echo "key=mcprules-${ImageOS:-$RUNNER_OS}-$RUNNER_ARCH-$(git hash-object --stdin <<< "$files$hashes")" >> "$GITHUB_OUTPUT"
        echo "$RUNNER_TEMP/mcprules" >> "$GITHUB_PATH"
    - id: cache
      uses: actions/cache/restore@55cc8345863c7cc4c66a329aec7e433d2d1c52a9 # v6.1.0
      with:
        path: ${{ runner.temp }}/mcprules
        key: ${{ steps.source.outputs.key }}
    - name: Install mcprules
      if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      env:
        URL: ${{ github.server_url }}/${{ github.action_repository }}
        REVISION: ${{ github.action_ref }}
      run: bash "${GITHUB_ACTION_PATH//\\//}/packages/install" "$RUNNER_TEMP/mcprules" "$URL" "$REVISION"
    # Now, since the cache of a job that fails is not saved, and findings fail it.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@55cc8345863c7cc4c66a329aec7e433d2d1c52a9 # v6.1.0
      with:
        path: ${{ runner.temp }}/mcprules
        key: ${{ steps.source.outputs.key }}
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
