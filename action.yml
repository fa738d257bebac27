name: od-lsp
description: Check agent skills, Open Design plugins and design systems, and annotate what their hosts would misread.

inputs:
  paths:
    description: The files and folders to check, one a line. By default, the working directory.
    default: ""
  args:
    description: More flags for `od-lsp check`, separated by white space, such as `--strict`.
    default: ""
  working-directory:
    description: Where to run the check.
    default: .

outputs:
  binary:
    description: The path of od-lsp, for later steps.
    value: ${{ steps.build.outputs.binary }}

runs:
  using: composite
  steps:
    # Any Go since 1.21 fetches the toolchain that go.mod asks for, so the job's own Go can stay as it is.
    - name: Look for Go
      id: go
      shell: bash
      run: |
        if go env GOTOOLCHAIN 2>/dev/null | grep -q .; then
          echo found=true >>"$GITHUB_OUTPUT"
        fi

    - name: Install Go
      if: steps.go.outputs.found != 'true'
      uses: actions/setup-go@v6
      with:
        go-version: stable
        cache: false

    - name: Build od-lsp
      id: build
      shell: bash
      env:
        # An action's files come without their Git history, so the build cannot tell its own version.
        VERSION: ${{ github.action_ref }}
      run: |
        # The job's settings for Go are meant for its own code.
        unset GOOS GOARCH GOFLAGS
        export CGO_ENABLED=0 GOTOOLCHAIN=auto GOWORK=off
        cd "$GITHUB_ACTION_PATH"
        binary="$RUNNER_TEMP/od-lsp$(go env GOEXE)"
        go build -trimpath -ldflags "-X main.release=$VERSION" -o "$binary" ./cmd/od-lsp
        echo "binary=$binary" >>"$GITHUB_OUTPUT"

    - name: Check
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        BINARY: ${{ steps.build.outputs.binary }}
        ARGS: ${{ inputs.args }}
        PATHS: ${{ inputs.paths }}
      run: |
        read -ra arguments <<<"${ARGS//$'\n'/ }"
        while read -r path; do
          if [[ -n $path ]]; then
            arguments+=("$path")
          fi
        done <<<"$PATHS"
        "$BINARY" check --format github "${arguments[@]}"
