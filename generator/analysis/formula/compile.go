package formula

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"

	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/vocabulary/privacy"
)

type (
	numbers = func(row int) float64
	texts   = func(row int) string
)

type compiler struct {
	scope    Scope
	metrics  []*dataset.Column
	reads    int // how many times a metric has been named so far
	rowReads int // and anything that can differ within a case
	problems diag.List

	probe     *probe
	own       []*dataset.Column
	depth     int // of functions over rows, around the part being compiled
	readsRows bool
}

// missing is nil. It fits any type, so it also stands in for a part that has a problem.
func missing() *Value {
	return &Value{Number: func(int) float64 { return math.NaN() }, Text: func(int) string { return "" }, isNil: true}
}

func (c *compiler) fail(err error) *Value {
	c.problems.Add(err)
	return missing()
}

func constant(v float64) *Value { return &Value{Number: func(int) float64 { return v }} }

func (c *compiler) compile(node ast.Node) *Value {
	switch n := node.(type) {
	case *ast.NilNode:
		return missing()
	case *ast.IntegerNode:
		return constant(float64(n.Value))
	case *ast.FloatNode:
		return constant(n.Value)
	case *ast.BoolNode:
		return Truth(func(int) bool { return n.Value })
	case *ast.StringNode:
		text := privacy.HideHome(n.Value) // as the values that it is to match have been
		return &Value{Text: func(int) string { return text }, literal: text}
	case *ast.IdentifierNode:
		return c.variable(n.Value)
	case *ast.UnaryNode:
		return c.unary(n)
	case *ast.BinaryNode:
		return c.binary(n)
	case *ast.ConditionalNode:
		return c.choose(n, c.condition(n.Cond), c.compile(n.Exp1), c.compile(n.Exp2))
	case *ast.CallNode:
		return c.call(n.Callee.String(), n.Arguments)
	case *ast.BuiltinNode:
		return c.call(n.Name, n.Arguments)
	}
	return c.fail(failf("%v cannot be used in an expression", node).
		WithHint(`names are written in lower case with "_" for other characters, and text goes in double quotes`))
}

func (c *compiler) variable(name string) *Value {
	v, err := c.scope.Lookup(name)
	if err != nil {
		return c.fail(err)
	}
	if !v.ofCase {
		c.rowReads++
	}
	if v.Multiple == nil {
		return v
	}
	c.reads++
	c.readsRows = c.readsRows || c.depth > 0
	if !slices.Contains(c.metrics, v.Multiple) {
		c.metrics = append(c.metrics, v.Multiple)
	}
	return c.metric(v)
}

func (c *compiler) asNumber(node ast.Node, v *Value) numbers {
	if v.Number == nil {
		return c.fail(failf("%v is text, where a number is needed", node).WithHint("convert it with number(…)")).Number
	}
	return v.Number
}

func (c *compiler) asText(node ast.Node, v *Value) texts {
	if v.Text == nil {
		return c.fail(failf("%v is a number, where text is needed", node).WithHint("convert it with string(…)")).Text
	}
	return v.Text
}

func (c *compiler) number(node ast.Node) numbers { return c.asNumber(node, c.compile(node)) }
func (c *compiler) text(node ast.Node) texts     { return c.asText(node, c.compile(node)) }

func (c *compiler) condition(node ast.Node) numbers {
	v := c.compile(node)
	if !v.IsCondition && !v.isNil {
		v = c.fail(failf("%v is not a condition", node).WithHint("compare it with something"))
	}
	return v.Number
}

func (c *compiler) unary(n *ast.UnaryNode) *Value {
	switch n.Operator {
	case "+":
		return &Value{Number: c.number(n.Node)}
	case "-":
		x := c.number(n.Node)
		return &Value{Number: func(row int) float64 { return -x(row) }}
	}
	x := c.condition(n.Node)
	return &Value{IsCondition: true, Number: func(row int) float64 { return 1 - x(row) }}
}

func (c *compiler) binary(n *ast.BinaryNode) *Value {
	switch n.Operator {
	case "&&", "and":
		return logic(c.condition(n.Left), c.condition(n.Right), 0)
	case "||", "or":
		return logic(c.condition(n.Left), c.condition(n.Right), 1)
	case "==", "!=", "<", "<=", ">", ">=":
		return c.compare(n.Operator, n, c.compile(n.Left), c.compile(n.Right))
	case "in":
		return c.member(n)
	case "??":
		left := c.compile(n.Left)
		return c.choose(n, Truth(isMissing(left)).Number, c.compile(n.Right), left)
	case "matches":
		left, re := c.compile(n.Left), c.regexp(n.Right)
		text := c.asText(n.Left, left)
		c.checkSeen(left, re.String(), re.MatchString)
		matches := remember(re.MatchString)
		return Truth(func(row int) bool { return matches(text(row)) })
	case "contains", "startsWith", "endsWith":
		test := map[string]func(s, part string) bool{
			"contains": strings.Contains, "startsWith": strings.HasPrefix, "endsWith": strings.HasSuffix,
		}[n.Operator]
		left, right := c.compile(n.Left), c.compile(n.Right)
		text, part := c.asText(n.Left, left), c.asText(n.Right, right)
		c.checkSeen(left, right.literal, func(name string) bool { return test(name, right.literal) })
		return Truth(func(row int) bool { return test(text(row), part(row)) })
	}
	return c.arithmetic(n)
}

// checkSeen refuses to look for a text that no recorded name shows, since it may be in a hidden part.
func (c *compiler) checkSeen(v *Value, text string, isIn func(name string) bool) {
	d := v.masked
	if d == nil || text == "" || c.scope.SawWholeNames {
		return
	}
	if !slices.ContainsFunc(d.Values, func(value string) bool { return isIn(d.Written(value)) }) {
		c.fail(failf("no %s shows %q, and recorded runs do not hold the hosts and folders in a name", d.Name, text).
			WithHint("test the whole name with == or in, which still match it as it was written"))
	}
}

// logic is "and" or "or", whichever one side decides by being decisive, even if the other is missing.
func logic(left, right numbers, decisive float64) *Value {
	return &Value{IsCondition: true, Number: func(row int) float64 {
		a := left(row)
		if a == decisive {
			return a
		}
		if b := right(row); b == decisive || !math.IsNaN(a) {
			return b
		}
		return a
	}}
}

func isMissing(v *Value) func(int) bool {
	if v.Text != nil {
		return func(row int) bool { return v.Text(row) == "" }
	}
	return func(row int) bool { return math.IsNaN(v.Number(row)) }
}

func (c *compiler) compare(operator string, n *ast.BinaryNode, left, right *Value) *Value {
	// Whether the operator holds when the left side is less, equal and greater.
	less, equal, greater := operator[0] == '<', strings.HasSuffix(operator, "="), operator[0] == '>'
	if operator == "!=" {
		less, equal, greater = true, false, true
	}
	isEquality := less == greater
	if isEquality && (left.isNil || right.Canonical != nil) {
		left, right = right, left
	}
	for _, pair := range [][2]*Value{{left, right}, {right, left}} {
		if choices, literal := pair[0].Choices, pair[1].literal; choices != nil && literal != "" && !slices.Contains(choices, literal) {
			c.fail(failf("%q is not one of the choices", literal).WithHint(diag.Suggest(literal, "choices", choices)))
		}
	}
	if left.Canonical != nil && right.Text != nil && !right.isNil {
		text, canonical := right.Text, remember(left.Canonical)
		right = &Value{Text: func(row int) string { return canonical(text(row)) }}
	}
	switch {
	case right.isNil && isEquality:
		absent := isMissing(left)
		return Truth(func(row int) bool { return absent(row) == equal })
	case left.Text != nil && right.Text != nil && (isEquality || left.Number == nil || right.Number == nil):
		return Truth(func(row int) bool {
			order := strings.Compare(left.Text(row), right.Text(row))
			return order < 0 && less || order == 0 && equal || order > 0 && greater
		})
	}
	x, y := c.asNumber(n.Left, left), c.asNumber(n.Right, right)
	// A label such as "auto" is known not to equal 8, though it is no number.
	isLabel := isEquality && (left.Text != nil || right.Text != nil)
	return &Value{IsCondition: true, Number: func(row int) float64 {
		switch a, b := x(row), y(row); {
		case a < b:
			return boolean(less)
		case a == b:
			return boolean(equal)
		case a > b || isLabel:
			return boolean(greater)
		}
		return math.NaN()
	}}
}

func (c *compiler) member(n *ast.BinaryNode) *Value {
	list, ok := n.Right.(*ast.ArrayNode)
	if !ok {
		return c.fail(failf("%v is not a list", n.Right).WithHint(`write it as name in ["a", "b"]`))
	}
	left, found := c.compile(n.Left), Truth(func(int) bool { return false })
	for _, item := range list.Nodes {
		equals := c.compare("==", &ast.BinaryNode{Left: n.Left, Right: item}, left, c.compile(item))
		found = logic(found.Number, equals.Number, 1)
	}
	return found
}

// choose is yes where the condition holds, no where it does not, and otherwise missing.
func (c *compiler) choose(n ast.Node, condition numbers, yes, no *Value) *Value {
	v := &Value{IsCondition: yes.IsCondition && no.IsCondition}
	if yes.Number != nil && no.Number != nil {
		v.Number = pick(condition, yes.Number, no.Number, math.NaN())
	}
	if yes.Text != nil && no.Text != nil {
		v.Text = pick(condition, yes.Text, no.Text, "")
	}
	if v.Number == nil && v.Text == nil {
		return c.fail(failf("%v gives text on one side and a number on the other", n).
			WithHint("convert one with string(…) or number(…)"))
	}
	return v
}

func pick[T any](condition numbers, yes, no func(int) T, neither T) func(int) T {
	return func(row int) T {
		switch condition(row) {
		case 1:
			return yes(row)
		case 0:
			return no(row)
		}
		return neither
	}
}

func (c *compiler) arithmetic(n *ast.BinaryNode) *Value {
	before := c.reads
	left := c.compile(n.Left)
	between := c.reads
	right := c.compile(n.Right)
	if n.Operator == "+" && (left.Number == nil || right.Number == nil) {
		a, b := c.asText(n.Left, left), c.asText(n.Right, right)
		return &Value{Text: func(row int) string { return bounded(a(row) + b(row)) }}
	}
	x, y, v := c.asNumber(n.Left, left), c.asNumber(n.Right, right), &Value{}
	switch n.Operator {
	case "+":
		v.Number = func(row int) float64 { return finite(x(row) + y(row)) }
	case "-":
		v.Number = func(row int) float64 { return finite(x(row) - y(row)) }
	case "*":
		v.Number = func(row int) float64 { return finite(x(row) * y(row)) }
	case "/":
		v.Number = func(row int) float64 { return finite(x(row) / y(row)) }
	case "%":
		v.Number = func(row int) float64 { return math.Mod(x(row), y(row)) }
	case "**", "^":
		// Adding zero times each keeps a missing side missing: Pow(NaN, 0) is 1.
		v.Number = func(row int) float64 { a, b := x(row), y(row); return finite(math.Pow(a, b) + 0*a + 0*b) }
	default:
		return c.fail(failf("the operator %s cannot be used in an expression", n.Operator))
	}
	if c.reads == between && (n.Operator == "*" || n.Operator == "/") {
		v.Multiple = left.Multiple
	} else if before == between && n.Operator == "*" {
		v.Multiple = right.Multiple
	}
	return v
}

func bounded(text string) string {
	if len(text) > maxTextLength {
		return strings.ToValidUTF8(text[:maxTextLength], "")
	}
	return text
}

func (c *compiler) regexp(node ast.Node) *regexp.Regexp {
	literal, ok := node.(*ast.StringNode)
	if !ok {
		c.fail(failf("%v is not a regular expression in quotes", node))
		return regexp.MustCompile("")
	}
	re, err := regexp.Compile(literal.Value)
	if err != nil {
		c.fail(err)
		return regexp.MustCompile("")
	}
	return re
}

// remember calls f once for each distinct text: rows are many, and their labels few.
func remember[T any](f func(string) T) func(string) T {
	results := map[string]T{}
	return func(text string) T {
		result, ok := results[text]
		if !ok {
			result = f(text)
			results[text] = result
		}
		return result
	}
}
