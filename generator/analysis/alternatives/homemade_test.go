package alternatives

import "testing"

func TestFindInHomeMadeTables(t *testing.T) {
	for name, c := range map[string]struct{ results, want string }{
		"camel case":        {"n,ParallelTime,SerialTime\n10,0.6,1.5\n100,4.5,15.5\n", "variant: Parallel, Serial"},
		"capitals":          {"n,CPUTimeMs,GPUTimeMs\n10,1.5,0.6\n100,15.5,4.5\n", "variant: CPU, GPU"},
		"names of one word": {"n,QuickSort (ms),HeapSort (ms)\n10,1.5,0.6\n100,15.5,4.5\n", "variant: QuickSort, HeapSort"},
		"one table of several": {
			"algorithm,ms\nx,1.5\ny,2.5\n\nstep,ms\nload,1.1\nsave,2.1\nparse,3.1\nprint,4.1\n",
			"algorithm: x, y",
		},
		"bare times, some of which share a word": {
			"name,north ORM,south ORM,raw SQL\nfirst,0.016,0.0021,0.09\nlast,0.061,0.0034,0.08\n",
			"variant: north ORM, south ORM, raw SQL",
		},
		"a blank first cell": {"engine,p50_ms,p99_ms\nx,,9.5\ny,1.5,4.5\n", "engine: x, y"},
		"columns of bare times": {
			"name,north,south\nfirst job,0.016,0.0021\nlast job,0.061,0.0034\nodd job,0.0047,0.051\n",
			"variant: north, south",
		},
	} {
		if got := sidesIn(t, c.results, Options{}); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
