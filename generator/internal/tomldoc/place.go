package tomldoc

import (
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"benchbook/generator/diag"
)

// A Place is where a block stands in its file. The zero Place, that of a config made in memory,
// gives empty positions.
type Place struct {
	file *tomlFile
	path string // keys and indexes from the top, each after a separator
}

const separator = "\x00"

func (p Place) child(key string) Place {
	if key != "" {
		p.path += separator + key
	}
	return p
}

// At returns the position of a key's value, or of the block if it lacks the key.
func (p Place) At(key string) diag.Position {
	return p.child(key).position(func(s span) int { return s.value })
}

// AtItem returns the position of an item of a key's list, or of its value if that is no list.
func (p Place) AtItem(key string, index int) diag.Position {
	return p.child(key).At(strconv.Itoa(index))
}

// AtKey returns the position of a key itself.
func (p Place) AtKey(key string) diag.Position {
	return p.child(key).position(func(s span) int { return s.key })
}

// Blame gives err, which may be nil, the position of a key's value.
func (p Place) Blame(key string, err error) error {
	if err == nil {
		return nil
	}
	var problems diag.List
	problems.AddAt(p.At(key), err)
	return problems
}

func (p Place) position(pick func(span) int) diag.Position {
	if p.file == nil {
		return diag.Position{}
	}
	before := p.file.text[:pick(p.span())]
	line := before[strings.LastIndexByte(before, '\n')+1:]
	return diag.Position{File: p.file.name, Line: strings.Count(before, "\n") + 1, Column: utf8.RuneCountInString(line) + 1}
}

// span returns where p stands, or else the nearest block around it.
func (p Place) span() span {
	p.file.once.Do(p.file.locate)
	found, ok := p.file.spans[p.path]
	for !ok && p.path != "" {
		p.path = p.path[:strings.LastIndex(p.path, separator)]
		found, ok = p.file.spans[p.path]
	}
	return found
}

// A span is the offsets of a key and of its value.
type span struct{ key, value int }

// A tomlFile finds keys in text that is known to be valid TOML, since the decoder keeps
// positions to itself. That work waits until there is a problem to report.
type tomlFile struct {
	name, text string

	once   sync.Once
	spans  map[string]span
	offset int
}

func (f *tomlFile) locate() {
	f.spans = map[string]span{}
	f.offset = len(f.text) - len(strings.TrimPrefix(f.text, "\ufeff"))
	blocks := map[string]int{} // how many each array of tables has so far
	path := ""
	for f.skipSpace() {
		if f.text[f.offset] != '[' {
			f.pair(path)
			continue
		}
		start, isArray := f.offset, strings.HasPrefix(f.text[f.offset:], "[[")
		f.skip("[")
		keys := f.dottedKey()
		f.skip("]")
		path = ""
		for i, key := range keys {
			path += separator + key
			f.note(path, start, start)
			if isArray && i == len(keys)-1 {
				blocks[path]++
			}
			if n := blocks[path]; n > 0 {
				path += separator + strconv.Itoa(n-1)
			}
		}
		f.note(path, start, start)
	}
}

func (f *tomlFile) note(path string, key, value int) {
	if _, ok := f.spans[path]; !ok {
		f.spans[path] = span{key, value}
	}
}

func (f *tomlFile) skip(set string) {
	f.offset = len(f.text) - len(strings.TrimLeft(f.text[f.offset:], set))
}

// skipUntil moves at least one byte on, so that every loop ends.
func (f *tomlFile) skipUntil(set string) {
	f.offset = min(f.offset+1, len(f.text))
	if i := strings.IndexAny(f.text[f.offset:], set); i >= 0 {
		f.offset += i
	} else {
		f.offset = len(f.text)
	}
}

// skipSpace also passes comments and commas, and reports whether any text is left.
func (f *tomlFile) skipSpace() bool {
	for f.skip(" \t\r\n,"); strings.HasPrefix(f.text[f.offset:], "#"); f.skip(" \t\r\n,") {
		f.skipUntil("\n")
	}
	return f.offset < len(f.text)
}

func (f *tomlFile) dottedKey() (keys []string) {
	for f.skipSpace() {
		start := f.offset
		if !f.quoted() {
			f.skipUntil(" \t.=]")
		}
		keys = append(keys, strings.Trim(f.text[start:f.offset], `"'`))
		if f.skip(" \t"); !strings.HasPrefix(f.text[f.offset:], ".") {
			break
		}
		f.offset++
	}
	return keys
}

func (f *tomlFile) pair(path string) {
	start := f.offset
	keys := f.dottedKey()
	f.skip("= \t")
	for _, key := range keys {
		path += separator + key
		f.note(path, start, f.offset)
	}
	f.value(path)
}

func (f *tomlFile) value(path string) {
	if f.offset == len(f.text) || f.quoted() {
		return
	}
	opener := f.text[f.offset]
	if opener != '[' && opener != '{' {
		f.skipUntil(",]}#\n")
		return
	}
	f.offset++
	for i := 0; f.skipSpace() && f.text[f.offset] != ']' && f.text[f.offset] != '}'; i++ {
		if opener == '{' {
			f.pair(path)
		} else {
			item := path + separator + strconv.Itoa(i)
			f.note(item, f.offset, f.offset)
			f.value(item)
		}
	}
	f.offset = min(f.offset+1, len(f.text))
}

// quoted passes a string, if one comes next.
func (f *tomlFile) quoted() bool {
	for _, quote := range []string{`"""`, `'''`, `"`, `'`} {
		if !strings.HasPrefix(f.text[f.offset:], quote) {
			continue
		}
		for f.offset += len(quote); f.offset < len(f.text) && !strings.HasPrefix(f.text[f.offset:], quote); f.offset++ {
			if quote[0] == '"' && f.text[f.offset] == '\\' && f.offset+1 < len(f.text) {
				f.offset++
			}
		}
		f.skip(quote[:1])
		return true
	}
	return false
}
