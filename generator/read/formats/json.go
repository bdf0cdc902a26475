package formats

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"benchbook/generator/internal/tomldoc"
	"benchbook/generator/read/jsondoc"
	"benchbook/generator/read/source"
)

// A jsonBlock makes a row of each value that its paths lead to.
type jsonBlock struct {
	each   []path
	fields []jsonField
}

// A jsonField is found at some paths from a row's value, or is constant.
type jsonField struct {
	fieldSpec
	paths []path
}

// A path leads from a value to others.
type path struct {
	fromTop bool
	steps   []step
}

// A step is the name of a member, the index of an element, "..", "*" or a pattern for a name.
type step struct {
	name    string
	member  string // if set, the step is to each part whose member of this name equals name
	pattern *pattern
}

func decodeJSON(top *tomldoc.Table) (blocks []jsonBlock) {
	for _, t := range top.Tables("json") {
		block := jsonBlock{each: decodePaths(t, "each")}
		if block.each == nil {
			block.each = []path{{}}
		}
		for _, name := range t.KeysAsWritten() {
			if name == "each" {
				continue
			}
			f := jsonField{fieldSpec: newSpec(name, site{table: t, key: name})}
			if texts := t.Texts(name); len(texts) == 1 && strings.HasPrefix(texts[0], "=") {
				f.constant, f.isConstant = texts[0][1:], true
			} else {
				f.paths = decodePaths(t, name)
			}
			block.fields = append(block.fields, f)
		}
		blocks = append(blocks, block)
	}
	return blocks
}

func decodePaths(t *tomldoc.Table, key string) (paths []path) {
	for i, text := range t.Texts(key) {
		p := path{fromTop: strings.HasPrefix(text, "/")}
		for name := range strings.SplitSeq(text, "/") {
			// As in a JSON Pointer, ~1 stands for a slash within a name.
			s := step{name: strings.ReplaceAll(name, "~1", "/")}
			if strings.Contains(name, "{") {
				s.pattern = decodePattern("^(?:"+s.name+")$", site{t, key, i})
			} else if member, value, ok := strings.Cut(s.name, "="); ok {
				s.member, s.name = member, value
			}
			if name != "" && name != "." {
				p.steps = append(p.steps, s)
			}
		}
		paths = append(paths, p)
	}
	return paths
}

func (p path) patterns() (patterns []*pattern) {
	for _, s := range p.steps {
		if s.pattern != nil {
			patterns = append(patterns, s.pattern)
		}
	}
	return patterns
}

// A node is a value with the way to it.
type node struct {
	jsondoc.Value
	parent   *node
	captures []capture // from the names on the way
}

// follow returns the nodes that some steps lead to from n.
func follow(n *node, steps []step) (found []*node) {
	if len(steps) == 0 {
		return []*node{n}
	}
	s := steps[0]
	if s.name == ".." {
		if n.parent == nil {
			return nil
		}
		return follow(&node{n.parent.Value, n.parent.parent, n.captures}, steps[1:])
	}
	for name, part := range parts(n.Value) {
		child := &node{part, n, n.captures}
		switch {
		case s.pattern != nil:
			for _, match := range s.pattern.find(name) {
				child.captures = slices.Concat(n.captures, s.pattern.captures(name, match, part.Line()))
				found = append(found, follow(child, steps[1:])...)
			}
		case s.name == "*", s.member != "" && part.Member(s.member).String() == s.name:
			found = append(found, follow(child, steps[1:])...)
		case s.member == "" && s.name == name:
			return follow(child, steps[1:])
		}
	}
	return found
}

// parts yields an object's members, or an array's elements under their indexes.
func parts(v jsondoc.Value) iter.Seq2[string, jsondoc.Value] {
	if !v.IsArray() {
		return v.Members()
	}
	return func(yield func(string, jsondoc.Value) bool) {
		i := 0
		for element := range v.Elements() {
			if !yield(strconv.Itoa(i), element) {
				return
			}
			i++
		}
	}
}

func (d *Description) readJSON(doc *source.Document) {
	var rows []*row
	var read []jsondoc.Value
	c := newCollector(d)
	for v := range jsondoc.Values(doc) {
		if !d.detect(v.Text) {
			continue
		}
		for _, block := range d.json {
			c.addBlock(block, &node{Value: v})
		}
		c.endRecord()
		if found := d.results(c.rows); found != nil {
			rows, read = append(rows, found...), append(read, v)
		}
		for _, r := range c.rows {
			r.invocation = len(read)
		}
		c.rows, c.recordStart = nil, 0
	}
	for _, r := range rows {
		for _, v := range r.values {
			doc.Claim(v.line, source.Result)
		}
	}
	for _, v := range read {
		v.Claim(source.Header)
	}
	d.write(doc, d.name+" JSON", rows)
}

// addBlock adds a row for each value that a block leads to.
func (c *collector) addBlock(block jsonBlock, top *node) {
	fromTop := map[*step][]*node{} // the same for every row
	for _, each := range block.each {
		for _, at := range follow(top, each.steps) {
			c.variables = map[string]string{}
			fields := c.resolve(at.captures, false)
			at.captures = nil
			for _, f := range block.fields {
				if f.isConstant {
					fields = append(fields, c.resolve([]capture{{fieldSpec: f.fieldSpec, line: at.Line()}}, false)...)
				}
				for _, p := range f.paths {
					fields = c.appendFound(fields, f.fieldSpec, p.from(at, top, fromTop))
				}
			}
			c.add(fields)
			c.endRow()
			c.labels = nil
		}
	}
}

// from returns the nodes that p leads to from a row's value.
func (p path) from(at, top *node, known map[*step][]*node) []*node {
	if !p.fromTop || p.steps == nil {
		return follow(at, p.steps)
	}
	found, ok := known[&p.steps[0]]
	if !ok {
		found = follow(top, p.steps)
		known[&p.steps[0]] = found
	}
	return found
}

func (c *collector) appendFound(fields []field, spec fieldSpec, found []*node) []field {
	for _, n := range found {
		isNull := n.Text == "null" && c.roleOf(spec.name) != measure
		if n.Err == nil && !isNull && !n.IsObject() {
			own := capture{fieldSpec: spec, text: n.String(), line: n.Line()}
			fields = append(fields, c.resolve(append(slices.Clip(n.captures), own), false)...)
		}
	}
	return fields
}
