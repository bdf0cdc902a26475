// Package run has commands take turns, and saves their outputs in the layout of package rounds.
// It judges nothing: the folder is compared like any other results. It is the only package that
// starts a user's commands, and only a command line supplies them.
package run

import (
	"context"
	"errors"
	"os"
	"slices"
	"time"

	"benchbook/generator/diag"
	"benchbook/generator/read/rounds"
	"benchbook/generator/read/source"
)

// A Plan says what to run, and where to save it.
type Plan struct {
	Sides  []Side
	Rounds int
	Output string // the folder to fill, or "" for a new temporary one

	Build   string        // runs once in each side's work tree
	Results string        // the file that the commands write; "" if they print their results
	Timeout time.Duration // for each turn; 0 for none
	Reading source.Options

	Observer Observer
}

// An Observer is told how a run is going.
type Observer interface {
	Building(side string)
	Starting(Progress)
	// Failed is called for the first failure of each side, and for a failed build.
	Failed(*Failure)
}

// Progress describes the turn that is about to start.
type Progress struct {
	Side          string
	Round, Rounds int           // from 1
	Turn          int           // within the round, from 0
	Left          time.Duration // 0 until a turn has been timed
}

// An Outcome says what a run left in its folder.
type Outcome struct {
	Folder   string
	Rounds   int // finished, and saved
	Failures int // turns that failed
}

// ErrBuild is returned after a build's failure has been given to the Observer.
var ErrBuild = errors.New("the build failed, so nothing was measured")

// Run carries out the plan. However it ends, the folder holds only whole rounds, and no process or
// work tree is left. It stops early only if ctx is cancelled, or if a command gives no results in
// the first round; what the results say has no part in it.
func (p Plan) Run(ctx context.Context) (outcome Outcome, err error) {
	if err := p.check(); err != nil {
		return outcome, err
	}
	scratch, err := os.MkdirTemp("", "benchbook-work-")
	if err != nil {
		return outcome, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()

	var runners []*runner
	for i, side := range p.Sides {
		r := &runner{Side: side, plan: &p}
		defer func() { err = errors.Join(err, r.close()) }()
		if err := r.prepare(ctx, scratch, i); err != nil {
			return outcome, err
		}
		runners = append(runners, r)
	}
	if outcome.Folder, err = createFolder(p.Output, p.Sides); err != nil {
		return outcome, err
	}
	defer func() {
		if outcome.Rounds == 0 {
			removeFolder(outcome.Folder, p.Sides)
		}
	}()
	for outcome.Rounds < p.Rounds {
		failures, err := p.round(ctx, runners, outcome)
		if err != nil {
			return outcome, err
		}
		outcome.Rounds++
		outcome.Failures += failures
		// A misspelt command or a compiler's error would only fail again.
		if slices.ContainsFunc(runners, func(r *runner) bool { return r.stream == "" }) {
			break
		}
	}
	return outcome, nil
}

func (p Plan) check() error {
	switch {
	case p.Rounds < 1:
		return diag.Position{}.Errorf("--rounds is %d", p.Rounds).WithHint("it must be 1 or more")
	case p.Build != "" && p.Sides[0].Commit == "":
		return diag.Position{}.Errorf("--build needs --revisions").WithHint("build first, then run")
	}
	return checkFolder(p.Output, p.Sides)
}

// round gives each side the next turn, and saves the outputs once all have had it.
func (p Plan) round(ctx context.Context, runners []*runner, sofar Outcome) (failures int, err error) {
	round := sofar.Rounds + 1
	turns := make([]*turn, len(runners))
	for position, i := range order(round, len(runners)) {
		r := runners[i]
		p.Observer.Starting(Progress{
			Side: r.Name, Round: round, Rounds: p.Rounds, Turn: position, Left: timeLeft(runners, p.Rounds),
		})
		if turns[i], err = r.takeTurn(ctx, sofar.Folder, rounds.Stem(round, p.Rounds)); err != nil {
			return 0, err
		}
		if turns[i].failure == nil {
			continue
		}
		failures++
		if !r.hasFailed {
			r.hasFailed = true
			p.Observer.Failed(turns[i].failure)
		}
	}
	for _, t := range turns {
		if err := t.save(); err != nil {
			return 0, err
		}
	}
	return failures, nil
}

// order returns the sides' order in a round, counted from 1. Every second round mirrors the one
// before, which cancels a steady drift, and the pairs rotate, so that each side takes each place.
func order(round, sides int) []int {
	places := make([]int, sides)
	for i := range places {
		places[i] = (i + (round-1)/2) % sides
	}
	if round%2 == 0 {
		slices.Reverse(places)
	}
	return places
}

// timeLeft expects each side to keep its pace, and one that has not run to be like the one before.
func timeLeft(runners []*runner, rounds int) (left time.Duration) {
	var pace time.Duration
	for _, r := range runners {
		if r.turns > 0 {
			pace = r.spent / time.Duration(r.turns)
		}
		left += pace * time.Duration(rounds-r.turns)
	}
	return left
}
