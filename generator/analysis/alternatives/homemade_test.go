package alternatives

import "testing"

func TestFindInHomeMadeTables(t *testing.T) {
	for name, c := range map[string]struct{ results, want string }{
		"short names of sorts": {"benchmark,ms\nquick,1.5\nmerge,2.5\n", "benchmark: quick, merge"},
		"devices under models": {
			"model,device,mode,ms\nmlp,cpu,full,8.5\nmlp,cuda,full,7.5\nmlp,cuda,half,6.5\ncnn,cpu,full,301\ncnn,cuda,full,87\ncnn,cuda,half,93\n",
			"device: cpu, cuda",
		},
		"different problems":       {"algorithm,n,ms\nquicksort,5,1.5\nsieve,5,2.5\nquicksort,50,9.5\nsieve,50,7.5\n", "n: 5, 50"},
		"one problem":              {"algorithm,ms\ndijkstra,1.5\nbfs,2.5\n", "algorithm: dijkstra, bfs"},
		"endpoints":                {"name,rps\nroot endpoint,700.5\nheader endpoint,800.5\n", ""},
		"two sizes beside a sweep": {"n,threads,ms\n30,1,9.5\n30,2,5.5\n30,4,3.5\n40,1,19.5\n40,2,10.5\n40,4,6.5\n", ""},
		"work under hosts":         {"section,rps\nbare › cpu,3.5\nguest › cpu,3.4\nguest › disk,2900.5\n", ""},
		"camel case":               {"n,ParallelTime,SerialTime\n10,0.6,1.5\n100,4.5,15.5\n", "variant: Parallel, Serial"},
		"capitals":                 {"n,CPUTimeMs,GPUTimeMs\n10,1.5,0.6\n100,15.5,4.5\n", "variant: CPU, GPU"},
		"names of one word":        {"n,QuickSort (ms),HeapSort (ms)\n10,1.5,0.6\n100,15.5,4.5\n", "variant: QuickSort, HeapSort"},
		"the standard library's": {
			"n,flat_ms,robin_ms,std_map_ms,std_dev_ms\n10,1.5,0.6,2.5,0.1\n100,15.5,4.5,31.5,0.4\n",
			"variant: flat, robin, std_map",
		},
		"a verb that two tasks share": {
			"benchmark,n,ms\nadd shop,5,1.5\nadd user,5,2.5\nget id,5,0.5\nbuy,5,4.5\nadd shop,50,1.7\nadd user,50,2.7\nget id,50,0.7\nbuy,50,4.7\n",
			"",
		},
		"before and after, below other tables": {
			"run,north (ops/s),south (ops/s)\n1,1.5,2.5\n2,1.6,2.4\n3,1.4,2.6\n4,1.5,2.7\n\nstep,before_ms,after_ms\nload,1.5,0.5\nsave,2.5,1.5\n",
			"variant: before, after",
		},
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
		"benchmarks with a prefix": {
			"group,benchmark,secs\nx,bm_a,1.5\nx,bm_b,9.5\nx,bm_c,0.5\ny,bm_a,1.7\ny,bm_b,8.5\ny,bm_c,0.6\n",
			"group: x, y",
		},
		"a surer heading": {
			"framework,mode,secs\nx,plain,1.5\nx,native,1.2\ny,plain,3.5\ny,native,3.2\n",
			"framework: x, y",
		},
		"parts of a total": {
			"n,t_dist,t_mst,t_total\n10,0.001,0.002,0.003\n100,0.004,0.003,0.007\n",
			"",
		},
		"rivals with like names": {
			"n,BF Grid (ms),BF Perm (ms),Opt Sets (ms),Opt Mask (ms)\n4,1.5,1.2,0.5,0.2\n8,9.5,7.2,2.5,1.2\n",
			"variant: BF Grid, BF Perm, Opt Sets, Opt Mask",
		},
		"well-known names": {
			"{\"Load rows\": {\"Go\": {\"ms\": 4.5}, \"Rust\": {\"ms\": 3.5}, \"Lua\": {\"ms\": 9.5}},\n" +
				"\"Sum rows\": {\"Go\": {\"ms\": 1.5}, \"Rust\": {\"ms\": 1.2}, \"Lua\": {\"ms\": 4.5}}}",
			"name 2: Go, Rust, Lua",
		},
		"a serial program beside one thread": {
			"impl,threads,secs\nseq,1,4.1\nomp,1,4.2\nomp,2,2.2\nomp,4,1.2\n",
			"variant: seq, omp, threads 1, omp, threads 2, omp, threads 4",
		},
		"a setting of either sign": {
			"method,workers,ms\nnorth,-1,1.5\nsouth,-1,2.5\nnorth,1,3.5\nsouth,1,4.5\n",
			"method: north, south",
		},
		"a setting before a size": {"n,nice,ms\n10,0,1.5\n10,5,1.6\n40,0,6.5\n40,5,6.6\n", "nice: 0, 5"},
		"a word in the classes alone": {
			"benchmark,ms\nCacheA.cacheWarm,1.5\nCacheA.cacheTags,2.5\nCacheB.contention,9.5\n",
			"",
		},
		"brackets in names": {
			"op,kv (strict-json),kv (loose-json),sql (memory)\nput,1.5 ms,1.2 ms,4.5 ms\nget,0.5 ms,0.4 ms,0.7 ms\n",
			"variant: kv (strict-json), kv (loose-json), sql (memory)",
		},
		"columns rather than titles": {
			"# a.map\n\n|op|north|south|\n|-|-|-|\n|put|1.5 ms|1.2 ms|\n|get|0.5 ms|0.4 ms|\n\n" +
				"# b.map\n\n|op|north|south|\n|-|-|-|\n|put|3.5 ms|2.2 ms|\n|get|1.5 ms|1.4 ms|\n",
			"variant: north, south",
		},
		"a side that mostly failed": {`{"old": [1.21, 1.32, 1.25, 1.27], "new": [1.22, -1, -1, -1]}`, "variant: old, new"},
		"kinds of score":            {"n,ms,exact_accuracy,fuzzy_accuracy\n10,1.5,0.61,0.72\n100,9.5,0.65,0.77\n", ""},
		"ways to do one thing": {
			"benchmark,ms\nserial,9.5\nserial_fused,5.5\nsimd_fused,1.5\n",
			"benchmark: serial, serial_fused, simd_fused",
		},
		"ranges":     {"threads,secs,range\n1,3.9,3.85-4.25\n2,2.2,2.08-2.48\n4,1.1,1.10-1.27\n", ""},
		"operations": {"operation,atoms,ms\nalign,50,6.2\nalign,200,8.2\nalign,500,9.2\npca,50,5.4\npca,200,20.9\npca,500,50.9\n", ""},
		"sides of one word or two": {
			"name,ms\nash_large_top,1.5\nash_small_top,1.2\nelm_large_top,2.5\nelm_small_top,2.2\n" +
				"red_oak_large_top,3.5\nred_oak_small_top,3.2\n",
			"variant: ash, elm, red_oak",
		},
		"rows that are relative to one": {
			"type,ms,relative speed\nnorth,12.5,1.0x\nsouth,10.5,1.19x\nwest,25.0,0.5x\n",
			"type: north, south, west",
		},
		"a threshold beside the sides": {
			"mode,before,after,our threshold\ncalm,326 ms,176 ms,250 ms\npeak,572 ms,329 ms,410 ms\n",
			"variant: before, after",
		},
		"titles over two clocks": {
			"== naive ==\nCPU time: 12.5 ms\nCUDA time: 1.5 ms\n\n== fused ==\nCPU time: 11.5 ms\nCUDA time: 0.7 ms\n",
			"section: naive, fused",
		},
		"stages": {
			"bits,Prime generation (s),Factorization (s)\n16,0.2,0.1\n32,0.5,0.3\n",
			"",
		},
		"bare columns under well-known names": {
			"task,Go,Rust\nfirst job,130,121\nlast job,412,377\n",
			"variant: Go, Rust",
		},
	} {
		if got := sidesIn(t, c.results, Options{}); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
