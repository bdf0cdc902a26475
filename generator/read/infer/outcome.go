package infer

import (
	"slices"
	"strconv"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/read/layout"
	"benchbook/generator/read/literal"
	"benchbook/generator/vocabulary"
)

// An outcome is the way in which a column says how each run ended.
type outcome uint8

const (
	noOutcome   outcome = iota
	exitCode            // 0, or else a failure
	passFlag            // "success": false is a failure
	faultFlag           // "timed_out": true is a failure
	faultText           // "error": any message is a failure
	errorOutput         // "stderr": only word of a crash is a failure
	remarkText          // "notes": only a few words such as "OOM killed" are a failure
	passCount           // "passed": 4/5 is a failure
	statusWord          // "ok", "FAILED", 200, 503, or a word that says neither
)

func (c *column) isOutcome() bool { return c.outcome != noOutcome }

func (v *survey) findOutcomes() {
	hasNumbers := false
	for _, c := range v.columns {
		c.outcome = c.findOutcome(hasNumbers)
		c.hasSuccess = c.outcome == statusWord && slices.ContainsFunc(v.rows, func(r layout.Row) bool {
			return isSuccess(r.Cells[c.index])
		})
		hasNumbers = hasNumbers || c.fractions > 0 || c.isMeasured
	}
}

func (c *column) findOutcome(followsMeasurement bool) outcome {
	name := c.leaf.Without(vocabulary.Auxiliaries)
	const flags = vocabulary.Yeses + vocabulary.Noes
	const faults = vocabulary.Failures + vocabulary.TimeoutPhrases
	const verdicts = vocabulary.Successes + vocabulary.Accepted + vocabulary.Rejected + vocabulary.WrongAnswers + " mle "
	isCode := c.fractions+c.lists == 0 && c.isBare()
	switch {
	case c.origin == layout.Crossing || c.origin == layout.ObjectKey:
		return noOutcome
	case name.EndIn(vocabulary.Checks) && c.holdsTallies():
		return passCount
	case name.Are(vocabulary.ExitCodes) && strings.Contains(c.first, ":"):
		return exitCode // Slurm adds the signal
	case !isCode:
		return noOutcome
	case name.Are(" result outcome ") && !followsMeasurement && c.isTriedBothWays():
		return noOutcome
	case name.Are(vocabulary.ExitCodes), len(name) > 2 && name[len(name)-2:].Are(vocabulary.ExitCodes):
		return exitCode
	case name.Are(vocabulary.ErrorOutputs) && len(c.values) == 0:
		return errorOutput
	case c.isText() && c.isNote() && followsMeasurement && c.remarksOnFailure():
		return remarkText
	case name.Are(" http code ") && c.index > 0 && c.holdsOnly(vocabulary.CommonResponses):
		return statusWord
	case c.isText() && c.index > 0 && name.EndIn(vocabulary.Endings+" reason ") && c.holdsFailure():
		return statusWord
	case name.Without(" exit term ").Are(" signal ") && c.holdsOnly(vocabulary.FatalSignals):
		return exitCode
	case name.Are(vocabulary.Returns) && c.holdsOnly(vocabulary.TellingExits):
		return exitCode
	case name.Are(vocabulary.Switches) && !followsMeasurement && c.holdsOnly(vocabulary.Noes):
		return noOutcome // among the settings, it says that no check was made
	case name.Are(vocabulary.Checks+vocabulary.Verdicts) && c.holdsOnly(flags+verdicts+faults):
		return passFlag
	case (name.Are(faults) && len(c.values) == 0 || name.Are(vocabulary.Stops)) && c.holdsOnly(flags):
		return faultFlag
	case name.Without(vocabulary.Messages).Are(vocabulary.Mishaps) && len(c.values) == 0 && c.index > 0:
		return faultText
	case name.Without(" http run code ").Are(vocabulary.Endings), name.Are(vocabulary.ResponseCodes):
		return statusWord
	case c.isText() && (followsMeasurement && !c.isMeasured || name.EndIn(vocabulary.Outcomes)) && c.holdsVerdicts():
		return statusWord
	case c.isText() && c.index > 0 && name.EndIn(vocabulary.Outcomes+" phase ") && c.holdsEndings():
		return statusWord
	case c.isText() && c.index > 0 && (followsMeasurement || name.EndIn(vocabulary.Outcomes)) && c.holdsAnswers():
		return statusWord
	}
	return noOutcome
}

// isTriedBothWays reports whether each of several cases has as many rows of one value as of the other.
// "success" and "error" are then two paths through the code, since failures are not so regular.
func (c *column) isTriedBothWays() bool {
	rows := c.survey.rows
	cases := oneGroup(len(rows))
	isOther := func(r layout.Row) bool { return !vocabulary.Paths.Names(r.Cells[c.index]) }
	if !c.isText() || slices.ContainsFunc(rows, isOther) || cases.split(c).count != 2 {
		return false
	}
	for _, other := range slice.First(c.survey.columns[:c.index], maxHeld) {
		if other.isText() {
			cases = cases.split(other)
		}
	}
	balances := make([]int, cases.count)
	for i, r := range rows {
		if r.Cells[c.index] == c.first {
			balances[cases.of[i]]++
		} else {
			balances[cases.of[i]]--
		}
	}
	return cases.count > 1 && slices.Min(balances) == 0 && slices.Max(balances) == 0
}

// holdsVerdicts reports whether the cells say that runs passed or failed, and nothing else.
func (c *column) holdsVerdicts() bool {
	if c.filled() == 0 || c.isTimeOrRate() || c.isNote() {
		return false
	}
	// A column of nothing but "timeout" is an alternative that never finished.
	if c.filled() == c.standIns && !c.leaf.Are(vocabulary.Outcomes) {
		return false
	}
	return !slices.ContainsFunc(c.survey.rows, func(r layout.Row) bool {
		cell := r.Cells[c.index]
		return cell != "" && !isSuccess(cell) && !literal.IsStandIn(cell) && !vocabulary.WrongAnswers.Names(cell)
	})
}

// holdsFailure reports whether some cell is no more than a word for failure.
func (c *column) holdsFailure() bool {
	return slices.ContainsFunc(c.survey.rows, func(r layout.Row) bool {
		return literal.IsStandIn(r.Cells[c.index]) && literal.Failure(r.Cells[c.index]) != dataset.NoFailure
	})
}

// holdsEndings reports whether some runs succeeded, and the rest ended in ways such as "NODE_FAIL".
func (c *column) holdsEndings() bool {
	hasSuccess := false
	for _, r := range c.survey.rows {
		cell := r.Cells[c.index]
		isStopped := literal.Failure(cell) != dataset.NoFailure || vocabulary.Stoppages.Names(cell)
		if !isSuccess(cell) && !isStopped && !literal.IsOmitted(cell) {
			return false
		}
		hasSuccess = hasSuccess || isSuccess(cell)
	}
	return hasSuccess
}

// holdsAnswers reports whether a few short answers, such as SAT and UNSAT, give way to a word for a
// run that gave none.
func (c *column) holdsAnswers() bool {
	const few = 4
	if c.isMeasured || c.isTimeOrRate() || c.isNote() || len(c.values) > 0 || c.words.Any(vocabulary.Tasks) {
		return false
	}
	var answers []string
	hasStopped := false
	for _, r := range c.survey.rows {
		switch cell := r.Cells[c.index]; {
		case slices.Contains(answers, cell):
		case literal.IsStandIn(cell):
			hasStopped = hasStopped || literal.Failure(cell) == dataset.TimedOut || literal.Failure(cell) == dataset.Crashed
		case vocabulary.Stoppages.Names(cell) && c.leaf.EndIn(vocabulary.Outcomes):
			hasStopped = true
		case len(answers) == few:
			return false
		default:
			answers = append(answers, cell)
		}
	}
	return hasStopped && answers != nil
}

// concerns reports whether an outcome is that of a metric. One such as "gzip_status" is only about the
// metrics that share its first word, if there are any.
func (c *column) concerns(metric *column) bool {
	isOwn := func(m *column) bool { return m.role == Metric && len(m.words) > 0 && m.words[0] == c.words[0] }
	isRival := func(other *column) bool {
		return other != c && len(other.words) == len(c.words) && slices.Equal(other.words[1:], c.words[1:])
	}
	return len(c.words) < 2 || isOwn(metric) || !c.survey.has(isOwn) || !c.survey.has(isRival)
}

// holdsTallies reports whether every cell is like "4/5".
func (c *column) holdsTallies() bool {
	return c.filled() > 0 && !slices.ContainsFunc(c.survey.rows, func(r layout.Row) bool {
		_, _, ok := parseTally(r.Cells[c.index])
		return r.Cells[c.index] != "" && !ok
	})
}

func parseTally(cell string) (passed, of int, ok bool) {
	before, after, _ := strings.Cut(cell, "/")
	passed, err1 := strconv.Atoi(strings.TrimSpace(before))
	of, err2 := strconv.Atoi(strings.TrimSpace(after))
	return passed, of, err1 == nil && err2 == nil && passed <= of
}

func isSuccess(cell string) bool {
	words := vocabulary.Split(cell)
	return words.Are(vocabulary.Successes) || len(words) == 0 && strings.ContainsAny(cell, "✅✓✔")
}

// judge returns how a cell says that its run failed, if it does. It reports false for a cell that
// says something else, and so is a label.
func (c *column) judge(cell string) (failure dataset.Failure, isVerdict bool) {
	if literal.IsOmitted(cell) || isSuccess(cell) {
		return dataset.NoFailure, true
	}
	word := strings.ToLower(cell)
	isYes, isNo := vocabulary.Yeses.Has(word), vocabulary.Noes.Has(word)
	code, err := strconv.Atoi(strings.TrimSuffix(cell, ".0"))
	switch {
	case c.outcome == passCount:
		return judgeTally(cell)
	case c.outcome == passFlag && vocabulary.Accepted.Has(word):
		return dataset.NoFailure, true
	case c.outcome == passFlag && vocabulary.Rejected.Has(word), vocabulary.WrongAnswers.Names(cell):
		return dataset.Failed, true
	case c.outcome == exitCode && err == nil:
		return failureOfExit(code), true
	case c.outcome == exitCode && isExitName(cell):
		return dataset.NonZeroExit, true
	case c.outcome == exitCode && strings.Trim(cell, "0:") == "":
		return dataset.NoFailure, true
	case c.outcome == remarkText:
		return failureInRemark(cell), true
	case c.outcome == errorOutput:
		return crashIn(cell), true
	case c.outcome == statusWord && cell == "000": // what curl prints where no response came
		return dataset.Failed, true
	case c.outcome == statusWord && err == nil:
		return judgeCode(code)
	case c.outcome == passFlag && isNo:
		return dataset.Failed, true
	case c.outcome == statusWord && (word == "false" || vocabulary.Stoppages.Names(cell)):
		return dataset.Failed, true
	case c.hasSuccess && vocabulary.Shortfalls.Has(word):
		return dataset.Failed, true
	case c.outcome == faultFlag && isYes:
		return max(literal.Failure(c.header), dataset.Failed), true
	case c.outcome == faultText && !isNo:
		return max(literal.Failure(cell), dataset.Failed), true
	case isYes || isNo:
		return dataset.NoFailure, true
	}
	failure = literal.Failure(cell)
	return failure, failure != dataset.NoFailure
}

// isExitName knows C's "ENOSPC" and "SIGBUS", and Slurm's "0:9".
func isExitName(cell string) bool {
	if strings.Trim(cell, "0123456789") == ":" {
		return strings.Trim(cell, "0:") != ""
	}
	isConstant := cell == strings.ToUpper(cell) && !vocabulary.Successes.In(cell)
	return isConstant && (strings.HasPrefix(cell, "E") || strings.HasPrefix(cell, "SIG"))
}

func (c *column) remarksOnFailure() bool {
	return slices.ContainsFunc(c.survey.rows, func(r layout.Row) bool { return failureInRemark(r.Cells[c.index]) != dataset.NoFailure })
}

// failureInRemark knows "OOM killed" and "timed out", but not "timeout raised" or "no crash".
func failureInRemark(note string) dataset.Failure {
	if len(note) > len("the process was killed by the OOM") {
		return dataset.NoFailure
	}
	words := vocabulary.Split(note).Without(" by the process run was ")
	if words.Are(" error err exception ") || literal.IsInfinite(note) {
		return dataset.NoFailure // as often the path that was timed
	}
	if literal.IsStandIn(note) || len(words) > 0 && len(words.Without(vocabulary.Failures)) == 0 {
		return literal.Failure(note)
	}
	return dataset.NoFailure
}

func crashIn(output string) dataset.Failure {
	if failure := literal.Failure(output); failure == dataset.Crashed {
		return failure
	}
	return dataset.NoFailure
}

func judgeTally(cell string) (failure dataset.Failure, isVerdict bool) {
	passed, of, ok := parseTally(cell)
	if ok && passed < of {
		return dataset.Failed, true
	}
	return dataset.NoFailure, ok
}

// judgeCode reads a number under "status", which may be HTTP's or a shell's. A redirect is a label.
func judgeCode(code int) (failure dataset.Failure, isVerdict bool) {
	switch {
	case code >= 200 && code < 255:
		return dataset.NoFailure, true
	case code >= 400 && code < 600:
		return dataset.Failed, true
	case code <= 255:
		return failureOfExit(code), true
	}
	return dataset.NoFailure, false
}

func failureOfExit(code int) dataset.Failure {
	const fromTimeout = 124 // what timeout(1) exits with
	switch code {
	case 0:
		return dataset.NoFailure
	case fromTimeout:
		return dataset.TimedOut
	}
	return dataset.NonZeroExit
}
