name: benchbook
description: Build a benchmark site, gate a pull request on its results, or record a run.

inputs:
  command:
    description: build, run, compare, record, or install to do no more than put benchbook on the PATH.
    default: build
  config:
    description: The site's config file.
    default: config.toml
  output:
    description: For build, the folder to write.
    default: public
  benchmark:
    description: For run, the shell command that gives results. It runs at each revision in turn.
    default: ""
  build:
    description: For run, a shell command that runs once at each revision, beforehand.
    default: ""
  results:
    description: For run, the file that the benchmark writes, if it does not print its results.
    default: ""
  revisions:
    description: For run, the revisions to compare, baseline first. The default is the checked-out commit against its first parent, which for a pull request is its base.
    default: ""
  rounds:
    description: For run, how many times each revision takes a turn.
    default: "10"
  files:
    description: For compare and record, result files, one on each line. NAME=PATH names a side of a comparison.
    default: ""
  experiment:
    description: For record, the experiment to add to. For compare, the experiment whose recent history is the baseline.
    default: ""
  threshold:
    description: For run and compare, the smallest change that matters, such as 5%.
    default: ""
  fail-on:
    description: For run and compare, the conditions that fail the step, such as worse,untested. Empty only reports.
    default: worse
  machine:
    description: For record and for compare against history, a label for the kind of machine.
    default: ""

outputs:
  report:
    description: After run or compare, the path of a file with the comparison in Markdown.
    value: ${{ steps.run.outputs.report }}
  runs:
    description: After run, the folder that holds every raw output.
    value: ${{ steps.run.outputs.runs }}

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
        INPUT_BENCHMARK: ${{ inputs.benchmark }}
        INPUT_BUILD: ${{ inputs.build }}
        INPUT_RESULTS: ${{ inputs.results }}
        INPUT_REVISIONS: ${{ inputs.revisions }}
        INPUT_ROUNDS: ${{ inputs.rounds }}
        INPUT_FILES: ${{ inputs.files }}
        INPUT_EXPERIMENT: ${{ inputs.experiment }}
        INPUT_THRESHOLD: ${{ inputs.threshold }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_MACHINE: ${{ inputs.machine }}
