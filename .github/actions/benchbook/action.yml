name: benchbook
description: Build a benchmark site, gate a pull request on its results, or record a run.

inputs:
  command:
    description: build, compare, record, or install to do no more than put benchbook on the PATH.
    default: build
  config:
    description: The site's config file.
    default: config.toml
  output:
    description: For build, the folder to write.
    default: public
  files:
    description: For compare and record, result files, one on each line. NAME=PATH names a side of a comparison.
    default: ""
  experiment:
    description: For record, the experiment to add to. For compare, the experiment whose recent history is the baseline.
    default: ""
  threshold:
    description: For compare, the smallest change that matters, such as 5%.
    default: ""
  fail-on:
    description: For compare, the conditions that fail the step, such as worse,untested. Empty only reports.
    default: worse
  machine:
    description: For record and for compare against history, a label for the kind of machine.
    default: ""

outputs:
  report:
    description: After compare, the path of a file with the comparison in Markdown.
    value: ${{ steps.run.outputs.report }}

runs:
  using: composite
  steps:
    # setup-go would change the Go of the caller's later steps, and so their
    # benchmarks. Any Go that knows GOTOOLCHAIN can fetch the one needed here.
    - id: go
      shell: bash
      run: echo "toolchain=$(go env GOTOOLCHAIN 2>/dev/null)" >> "$GITHUB_OUTPUT"
    - if: steps.go.outputs.toolchain == ''
      uses: actions/setup-go@v7
      with:
        go-version: stable
        cache: false
    - shell: bash
      run: bash "$GITHUB_ACTION_PATH/install.sh"
      env:
        ACTION_REF: ${{ github.action_ref }}
    - id: run
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/run.sh"
      env:
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_OUTPUT: ${{ inputs.output }}
        INPUT_FILES: ${{ inputs.files }}
        INPUT_EXPERIMENT: ${{ inputs.experiment }}
        INPUT_THRESHOLD: ${{ inputs.threshold }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_MACHINE: ${{ inputs.machine }}
