#!/usr/bin/env bash
# Runs the command that the action's inputs describe. Written for macOS's bash 3.2.
set -euo pipefail

fail() {
	echo "error: $1" >&2
	exit 2
}

read_files() {
	files=()
	while read -r file; do
		file=${file%$'\r'}
		[[ -z $file ]] || files+=("$file")
	done <<< "$INPUT_FILES"
	((${#files[@]})) || fail "$INPUT_COMMAND needs the input \"files\""
}

# Runs a command that compares. A failed gate is when the summary is most wanted.
judge() {
	local command=$1 flags=(--format=markdown) report status=0
	shift
	[[ -z $INPUT_FAIL_ON ]] || flags+=(--fail-on="$INPUT_FAIL_ON")
	[[ -z $INPUT_THRESHOLD ]] || flags+=(--threshold="$INPUT_THRESHOLD")
	report=$(mktemp -d "$RUNNER_TEMP/benchbook.XXXXXX")/comparison.md
	benchbook "$command" "${flags[@]}" "$@" > "$report" || status=$?
	[[ -s $report ]] || echo "benchbook could not compare the results. The job's log says why." > "$report"
	echo "report=$report" >> "$GITHUB_OUTPUT"
	cat "$report" >> "$GITHUB_STEP_SUMMARY"
	return "$status"
}

compare() {
	read_files
	local args=(-- "${files[@]}")
	if [[ -n $INPUT_EXPERIMENT ]]; then
		[[ -z $INPUT_MACHINE ]] || args=(--machine="$INPUT_MACHINE" "${args[@]}")
		args=(--history="$INPUT_EXPERIMENT" --config="$INPUT_CONFIG" "${args[@]}")
	fi
	judge compare "${args[@]}"
}

run() {
	[[ -n $INPUT_BENCHMARK ]] || fail 'run needs the input "benchmark"'
	local revisions=$INPUT_REVISIONS runs
	if [[ -z $revisions ]]; then
		git rev-parse --quiet --verify HEAD^ > /dev/null ||
			fail 'run needs the commit before this one; give actions/checkout "fetch-depth: 2"'
		revisions='base=HEAD^,this change=HEAD'
	fi
	runs=$(mktemp -d "$RUNNER_TEMP/benchbook-runs.XXXXXX")
	echo "runs=$runs" >> "$GITHUB_OUTPUT"
	judge run --revisions="$revisions" --rounds="$INPUT_ROUNDS" --build="$INPUT_BUILD" \
		--results="$INPUT_RESULTS" --output="$runs" -- "$INPUT_BENCHMARK"
}

# Ignored files count: a rule such as *.txt must not lose a run.
untracked() { git ls-files --others -- "$(dirname -- "$INPUT_CONFIG")" | sort; }

record() {
	read_files
	[[ -n $INPUT_EXPERIMENT ]] || fail 'record needs the input "experiment"'
	[[ $GITHUB_REF == refs/heads/* && $GITHUB_EVENT_NAME != pull_request* ]] ||
		fail "record pushes to a branch, so it cannot run for a tag or a pull request"

	# After an earlier record in this job, HEAD is no longer the commit that was measured.
	local flags=(--config="$INPUT_CONFIG" --commit="$GITHUB_SHA" --branch="${GITHUB_REF#refs/heads/}") before added
	[[ -z $INPUT_MACHINE ]] || flags+=(--machine="$INPUT_MACHINE")
	before=$(untracked)
	benchbook record "${flags[@]}" -- "$INPUT_EXPERIMENT" "${files[@]}"
	added=$(comm -13 <(echo "$before") <(untracked))
	[[ -n $added ]] || return 0

	export GIT_AUTHOR_NAME='github-actions[bot]' GIT_AUTHOR_EMAIL='41898282+github-actions[bot]@users.noreply.github.com'
	export GIT_COMMITTER_NAME=$GIT_AUTHOR_NAME GIT_COMMITTER_EMAIL=$GIT_AUTHOR_EMAIL
	git --literal-pathspecs add --force --pathspec-from-file=- <<< "$added"
	git --literal-pathspecs commit --quiet --pathspec-from-file=- -m "Record $INPUT_EXPERIMENT at ${GITHUB_SHA:0:12}" <<< "$added"

	# Others may push first. Each run is a file of its own, so the rebase is clean.
	for attempt in 0 1 2 3 4 5; do
		sleep $((RANDOM % (attempt * 2 + 1)))
		git pull --quiet --rebase --autostash origin "$GITHUB_REF"
		if git push --quiet origin "HEAD:$GITHUB_REF"; then
			return 0
		fi
	done
	fail 'the run could not be pushed; the job needs "contents: write" and a branch that it may push to'
}

# Messages quote the results, which must not be taken for commands to the runner.
resume=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
echo "::stop-commands::$resume"
trap 'echo "::$resume::"' EXIT
exec 2>&1

case $INPUT_COMMAND in
build) benchbook build --config="$INPUT_CONFIG" --output="$INPUT_OUTPUT" ;;
run) run ;;
compare) compare ;;
record) record ;;
install) ;;
*) fail 'the input "command" must be build, run, compare, record or install' ;;
esac
