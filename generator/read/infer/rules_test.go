package infer

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"benchbook/generator/read/layout"
	"benchbook/generator/read/source"
)

// An example is a sheet whose reading package table checks against a written answer.
type example struct {
	sheet *layout.Sheet
	opts  source.Options
}

func examples(t *testing.T) (all []example) {
	paths, _ := filepath.Glob("../table/testdata/*.txtar")
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range archive.Files {
			input, _, _ := strings.Cut(string(file.Data), "=>\n")
			// Table's own tests check these options on these names.
			opts := source.Options{Dimensions: []string{"asked_dimension"}, Metrics: []string{"asked_size"}}
			if strings.Contains(file.Name, "a history") {
				opts.Dimensions = []string{"date"}
			}
			for _, s := range layout.Find(source.New("f", input, opts)) {
				all = append(all, example{s, opts})
			}
		}
	}
	return all
}

// roles returns what a reader of the tables would see. It does not tell the ways to ignore a column apart.
func (e example) roles() (roles []Role) {
	for _, c := range newSurvey(e.sheet, nil, nil, e.opts).columns {
		if c.role == counter || c.role == unvarying {
			c.role = Ignored
		}
		roles = append(roles, c.role)
	}
	return roles
}

func TestEveryRuleIsNeeded(t *testing.T) {
	all := examples(t)
	var want [][]Role
	for _, e := range all {
		want = append(want, e.roles())
	}
	for _, s := range rules {
		for i, r := range s.rules {
			s.rules[i].holds = func(*column) bool { return false }
			isNeeded := false
			for n := 0; n < len(all) && !isNeeded; n++ {
				isNeeded = !slices.Equal(all[n].roles(), want[n])
			}
			s.rules[i] = r
			if !isNeeded {
				t.Errorf("no example reads differently without the rule %q", r.name)
			}
		}
	}
}
