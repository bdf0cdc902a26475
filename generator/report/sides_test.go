package report

import (
	"cmp"
	"slices"
	"testing"

	"benchbook/generator/internal/slice"
)

func TestShortNames(t *testing.T) {
	for _, test := range []struct {
		name        string
		sides, want []string // want is nil if they stay as they are
	}{
		{name: "short enough", sides: []string{"gcc -O2 main.c", "gcc -O3 main.c"}},
		{
			name:  "an option keeps its name",
			sides: []string{"./render --input scene.json --mode fast --quiet", "./render --input scene.json --mode exact --quiet"},
			want:  []string{"--mode fast", "--mode exact"},
		},
		{
			name:  "so does a number",
			sides: []string{"Results of the nightly load test with threads 4", "Results of the nightly load test with threads 16"},
			want:  []string{"threads 4", "threads 16"},
		},
		{
			name:  "a long run in the middle",
			sides: []string{"Monday: results of the nightly load test on alder", "Friday: results of the nightly load test on birch"},
			want:  []string{"Monday: … alder", "Friday: … birch"},
		},
		{
			name:  "a quote loses its partner",
			sides: []string{`python -c "from fixtures import by_loop"`, `python -c "from fixtures import by_map"`},
			want:  []string{"by_loop", "by_map"},
		},
		{
			name:  "a sentence loses its end",
			sides: []string{"Stock build", "After moving the parser into a thread of its own"},
			want:  []string{"Stock build", "After moving the parser into a…"},
		},
		{
			name:  "unless that tells it apart",
			sides: []string{"Stock", "After moving the parser into a thread of its own", "After moving the parser into a thread pool"},
		},
		{
			name:  "or a remark",
			sides: []string{"Stock build", "Current code (with the new parser, and no logging)"},
			want:  []string{"Stock build", "Current code…"},
		},
		{
			name:  "a shared number in another place",
			sides: []string{"./long_named_tool run --threads 4 --batch 8", "./long_named_tool run --threads 8 --batch 16"},
			want:  []string{"./long_named_tool run --threads 4…", "./long_named_tool run --threads 8…"},
		},
		{
			name:  "one side has no word of its own",
			sides: []string{"with pooling and prepared statements", "with pooling and no prepared statements"},
			want:  []string{"with pooling and prepared statements", "with pooling and no prepared…"},
		},
		{name: "little is shared", sides: []string{"gcc -O3 -mavx2", "gcc -O3 -flto -march=native -fopenmp -g"}},
		{name: "a letter is no name", sides: []string{"./target/release/long_program_name 300 s", "./target/release/long_program_name 300 m"}},
		{name: "one word", sides: []string{"throwExceptionWithoutAddingAnyStackTrace", "doNotThrow"}},
	} {
		short, want := shortNames(test.sides), test.want
		if want == nil {
			want = test.sides
		}
		got := slice.Map(test.sides, func(side string) string { return cmp.Or(short[side], side) })
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", test.name, got, want)
		}
	}
}
