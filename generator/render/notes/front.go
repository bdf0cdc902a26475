package notes

import (
	"bytes"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/BurntSushi/toml"
	"go.yaml.in/yaml/v3"
)

// FrontMatter is what a note says of itself above its text, in YAML or TOML as other generators take it.
type FrontMatter struct {
	Title         string
	Date, Updated string // YYYY-MM-DD, or empty
	Authors, Tags []string
	Draft         bool
}

// frontMatter must start with a key, so that a note may still open with a rule.
var frontMatter = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:---[ \t]*\r?\n(?:#.*\n)*([\w-]+:(?s:.*?)\n)(?:---|\.\.\.)|` +
		`\+\+\+[ \t]*\r?\n((?s:.*?)\n)\+\+\+)[ \t]*(?:\r?\n|$)`)
})

// ReadFrontMatter returns the front matter of a note, and its length in bytes. It passes over
// keys that it does not know. Text that does not parse is no front matter, and stays in the note.
func ReadFrontMatter(source []byte) (front FrontMatter, length int) {
	if !bytes.HasPrefix(source, []byte("---")) && !bytes.HasPrefix(source, []byte("+++")) {
		return FrontMatter{}, 0
	}
	m := frontMatter().FindSubmatch(source)
	if m == nil {
		return FrontMatter{}, 0
	}
	var keys struct {
		Title, Date, Updated, Lastmod, Author, Authors, Tags texts
		Draft                                                bool
	}
	unmarshal, text := yaml.Unmarshal, m[1]
	if text == nil {
		unmarshal, text = toml.Unmarshal, m[2]
	}
	if unmarshal(text, &keys) != nil {
		return FrontMatter{}, 0
	}
	return FrontMatter{
		Title:   strings.Join(keys.Title, " "),
		Date:    keys.Date.date(),
		Updated: append(keys.Updated, keys.Lastmod...).date(),
		Authors: append(keys.Author, keys.Authors...),
		Tags:    keys.Tags,
		Draft:   keys.Draft,
	}, len(m[0])
}

// texts is one value or a list of them, as text. Anything else is empty.
type texts []string

func (t *texts) UnmarshalYAML(node *yaml.Node) error {
	items := []*yaml.Node{node}
	if node.Kind == yaml.SequenceNode {
		items = node.Content
	}
	for _, item := range items {
		if item.Kind == yaml.ScalarNode && item.Value != "" {
			*t = append(*t, item.Value)
		}
	}
	return nil
}

func (t *texts) UnmarshalTOML(value any) error {
	switch value := value.(type) {
	case string:
		*t = append(*t, value)
	case time.Time:
		*t = append(*t, value.Format(time.DateOnly))
	case []any:
		for _, item := range value {
			t.UnmarshalTOML(item)
		}
	}
	return nil
}

// date returns the day that the first text starts with, or "".
func (t texts) date() string {
	if len(t) == 0 {
		return ""
	}
	day := t[0][:min(len(t[0]), len(time.DateOnly))]
	if _, err := time.Parse(time.DateOnly, day); err != nil {
		return ""
	}
	return day
}
