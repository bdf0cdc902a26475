package privacy

import (
	"os"
	"slices"
	"strings"
	"testing"
)

// cases yields the lines of a file of examples, each a value or else a column's name, a tab and a value.
func cases(t *testing.T, file string, check func(c Column, value string)) {
	text, err := os.ReadFile("testdata/" + file)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		name, value, isNamed := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
		if !isNamed {
			name, value = "benchmark", name
		}
		check(ColumnOf(name), value)
	}
}

func TestPrivateTextIsHidden(t *testing.T) {
	cases(t, "private.txt", func(c Column, value string) {
		hidden, masked := c.Hide(value), c.Mask(value)
		if strings.Contains(strings.ToLower(hidden+masked), "zqx") || hidden == value {
			t.Errorf("%s\n became %s", value, hidden)
		}
		if c.Hide(hidden) != hidden || c.Hide(masked) != hidden || c.Mask(masked) != masked {
			t.Errorf("%s\n became %s\n and then %s", value, masked, c.Hide(masked))
		}
	})
}

func TestOrdinaryNamesAreKept(t *testing.T) {
	cases(t, "public.txt", func(c Column, value string) {
		if got := c.Hide(value); got != value {
			t.Errorf("%s\n became %s", value, got)
		}
	})
}

func TestWhatIsLeftStillSaysWhatRan(t *testing.T) {
	for value, want := range map[string]string{
		"/srv/acme/old/bin/app -j 4":                      "…/old/bin/app -j 4",
		"/home/ann/acme/gcc-13/run.sh":                    "~/…/gcc-13/run.sh",
		`D:\acme\Release\app.exe`:                         `…\Release\app.exe`,
		"curl https://ann:pw@db.acme.com:8443/q?n=10&k=x": "curl https://***@HOST:8443/q?n=10&k=x",
		"PGPASSWORD=pw psql -h db1 -f q.sql":              "PGPASSWORD=*** psql -h … -f q.sql",
		"wrk -H 'X-Team: a' -c 64 http://localhost/a":     "wrk -H 'X-Team: ***' -c 64 http://localhost/a",
		"Fix by Ann Lee <ann@acme.com>":                   "Fix by EMAIL",
	} {
		if got := Hide(value); got != want {
			t.Errorf("%s\n got %s\nwant %s", value, got, want)
		}
	}
}

func TestHiddenValuesStayDistinct(t *testing.T) {
	got := ColumnOf("command").HideAll([]string{"", "/srv/a/x", "/srv/b/x", "…/x (2)", "ls"})
	if want := []string{"", "…/x", "…/x (2)", "…/x (2) (2)", "ls"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if got := ColumnOf("hostname").HideAll([]string{"", "b", "a"}); !slices.Equal(got, []string{"", "host 1", "host 2"}) {
		t.Errorf("got %q", got)
	}
}

func TestCommandsKeepTheWordsThatTellThemApart(t *testing.T) {
	for values, want := range map[string]string{
		"./app turbo zeus|./app fast zeus":          "./app turbo …|./app fast …",
		"./app zeus|./app --cache zeus":             "./app …|./app --cache …",
		"./app zeus|./app fast zeus":                "./app …|./app fast …",
		"./app ann tiger|./app bob walrus":          "./app ann …|./app bob …",
		"./old -p tiger|./new -p walrus":            "./old -p …|./new -p …",
		"./old alpha|./old gamma|./new alpha":       "./old alpha|./old gamma|./new alpha",
		"./app -j 1 zeus|./app -j 2 zeus":           "./app -j 1 …|./app -j 2 …",
		"./app 54321|./app 1000":                    "./app 54321|./app 1000",
		"/shop/browse|/blog/browse|/clinic/vets":    "/shop/browse|/blog/browse|/clinic/vets",
		"/clinic/owners|/clinic/vets":               "…/owners|…/vets",
		"../../ann/a/app -x|../../ann/a/other -x":   "…/app -x|…/other -x",
		"./app --token aa11bb|./app --token cc22dd": "./app --token ***|./app --token *** (2)",
	} {
		c := ColumnOf("benchmark")
		got := strings.Split(values, "|")
		if hidden := c.HideAll(got); hidden != nil {
			got = hidden
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%s\n got %s\nwant %s", values, strings.Join(got, "|"), want)
		}
		if again := c.HideAll(got); again != nil {
			t.Errorf("%s\n then became %s", want, strings.Join(again, "|"))
		}
	}
}

func TestFingerprintsTellPlacesApartButNotCredentials(t *testing.T) {
	if Mask("/srv/a/x") == Mask("/srv/b/x") {
		t.Error("two paths have one mask")
	}
	if Mask("/srv/a/x --token abc123") != Mask("/srv/a/x --token def456") {
		t.Error("a new token changes the mask")
	}
}

func FuzzHide(f *testing.F) {
	f.Add(`A_KEY="x" ssh -p 2 a@b 'mysql -px' https://a:b@[::1]:80/c?d=e C:\a b\c ~/d/e Ann <a@b.cd> 10.0.0.1`)
	f.Fuzz(func(t *testing.T, text string) {
		ColumnOf("command").MaskAll([]string{text, text[len(text)/2:]})
		if masked := Mask(text); masked == "" && text != "" {
			t.Errorf("nothing is left of %q", text)
		}
	})
}

func BenchmarkHide(b *testing.B) {
	c := ColumnOf("benchmark")
	for _, name := range []string{"Sort1024", "Encode/size=1024/kind=text", "net/http.(*conn).serve", "sort -n big.txt"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				c.Hide(name)
			}
		})
	}
}
