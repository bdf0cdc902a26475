// Package formula evaluates the config's expressions over rows.
//
// The syntax is expr's. Its tree is compiled to typed closures, because rows are many and because
// a missing number must give a missing result rather than an error.
package formula

import (
	"errors"
	"math"
	"strings"
	"sync"

	"github.com/expr-lang/expr/builtin"
	"github.com/expr-lang/expr/conf"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"

	"benchbook/generator/dataset"
	"benchbook/generator/diag"
)

// Limits on the cost of one expression, which is otherwise linear in the rows.
const (
	maxLength     = 20_000
	maxNodes      = 2000
	maxTextLength = 4096
)

// A Value is an expression or a variable, evaluated at a row. A dimension has both a text and a
// number; anything else has just one. A Value is not safe for concurrent use.
type Value struct {
	Number func(row int) float64 // NaN where missing; 1 or 0 for a condition
	Text   func(row int) string  // "" where missing

	IsCondition bool
	// Metrics are the columns that the value reads.
	Metrics []*dataset.Column
	// Own are those of Metrics that it reads in the row itself, outside any function over rows.
	Own []*dataset.Column
	// ReadsOtherRows is set where a function over rows, such as sum or at, reads a metric.
	ReadsOtherRows bool
	// Multiple is set where the value is this column times something that is not measured,
	// so that the column's errors and samples scale with it.
	Multiple *dataset.Column

	// Canonical, if set, gives the spelling that Text has for a text that it is compared with.
	Canonical func(string) string

	// Choices, if set, are all that Text can be, so that to test for anything else is a mistake.
	Choices []string

	masked *dataset.Dimension // if some of its values were recorded with a part hidden

	ofCase  bool // a variable that is the same in all the rows of a case
	isNil   bool
	literal string // the text, if it is written in the expression
	probe   *probe
}

// Holds reports whether a condition is true at a row. A missing one is not.
func (v *Value) Holds(row int) bool { return v.Number(row) == 1 }

// A Scope is the rows that an expression ranges over, and the names that it can use.
type Scope struct {
	Rows   int
	Lookup func(name string) (*Value, error)
	// Table is set where the rows are a table's own, which at() needs.
	Table *dataset.Table
	// SawWholeNames is set for an expression that `record` applied before it hid any part of a name.
	SawWholeNames bool
}

var parserConfig = sync.OnceValue(func() *conf.Config {
	c := conf.CreateNew()
	c.MaxNodes = maxNodes
	// Otherwise the parser gives expr's own functions of these names their special syntax.
	for _, name := range functionNames {
		c.Functions[name] = &builtin.Function{Name: name}
	}
	return c
})

// Compile checks an expression against a scope. Its errors have no position.
func Compile(text string, scope Scope) (*Value, error) {
	if len(text) > maxLength {
		return nil, failf("the expression is past the limit of %d bytes", maxLength)
	}
	tree, err := parser.ParseWithConfig(text, parserConfig())
	if syntax, ok := errors.AsType[*file.Error](err); ok {
		return nil, failf("%s, at character %d of the expression", strings.TrimSpace(syntax.Message), syntax.Column+1).
			WithHint(`text goes in double quotes, and == compares: name == "sort" && size > 100`)
	} else if err != nil {
		return nil, err
	}
	c := &compiler{scope: scope, probe: &probe{}}
	v := c.compile(tree.Node)
	v.Metrics, v.Own, v.ReadsOtherRows, v.probe = c.metrics, c.own, c.readsRows, c.probe
	return v, c.problems.Err()
}

// Condition is like Compile for an expression that must be true or false.
// An empty one always holds.
func Condition(text string, scope Scope) (*Value, error) {
	if text == "" {
		return Truth(func(int) bool { return true }), nil
	}
	v, err := Compile(text, scope)
	if err == nil && !v.IsCondition {
		err = failf("%q is not a condition", text).WithHint(`compare it with something, as in size > 100 or name == "sort"`)
	}
	return v, err
}

// Names returns the variables that an expression uses.
func Names(text string) (names []string) {
	Compile(text, Scope{Lookup: func(name string) (*Value, error) {
		names = append(names, name)
		return missing(), nil
	}})
	return names
}

// Truth returns a condition that is never missing.
func Truth(holds func(row int) bool) *Value {
	return &Value{IsCondition: true, Number: func(row int) float64 { return boolean(holds(row)) }}
}

func boolean(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

func finite(v float64) float64 {
	if math.IsInf(v, 0) {
		return math.NaN()
	}
	return v
}

func failf(format string, args ...any) diag.Problem { return diag.Position{}.Errorf(format, args...) }
