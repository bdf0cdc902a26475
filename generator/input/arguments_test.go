package input

import (
	"strings"
	"testing"
)

func TestFileNames(t *testing.T) {
	for arguments, want := range map[string]string{
		"old.txt runs/new.json.gz":             "old,new",
		"v1.2 v1.3":                            "v1.2,v1.3",
		"a.csv a.json":                         "a.csv,a.json",
		"main/out/bench.txt pr/out/bench.txt":  "main,pr",
		"/srv/a/bench.txt /srv/b/bench.txt c":  "a,b,c",
		"/home/ann/bench.txt /tmp/bench.txt":   "~,tmp",
		"same.txt same.txt":                    "same,same (2)",
		"base=a.txt base=b.txt base.txt - x=-": "base,base,base (2),stdin,x",
	} {
		names, paths, err := splitArguments(strings.Fields(arguments))
		if nameFiles(names, paths); err != nil || strings.Join(names, ",") != want {
			t.Errorf("%s: got %q, %v; want %s", arguments, names, err, want)
		}
	}
}
