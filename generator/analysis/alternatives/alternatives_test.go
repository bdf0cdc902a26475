package alternatives

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"benchbook/generator/analysis/shape"
	"benchbook/generator/config"
	"benchbook/generator/read"
)

// sidesIn returns the dimension that is found in some results, its values with the baseline first,
// and the metrics after any split.
func sidesIn(t *testing.T, results string, opts Options) string {
	t.Helper()
	file, err := read.Read("results", strings.NewReader(results), read.Options{})
	if err != nil {
		t.Fatal(err)
	}
	merge := func(data config.Data) *shape.Result {
		r, err := shape.Merge([]shape.Input{{Data: data, Tables: file.Tables}})
		if err != nil {
			t.Fatal(err)
		}
		return r
	}
	choice := Find(merge(config.Data{}).Table, opts)
	if choice == nil {
		return ""
	}
	var data config.Data
	if choice.Split != "" {
		data.Split = regexp.MustCompile("^" + choice.Split + "$")
	}
	r := merge(data)
	if err := r.Apply(nil, choice.Columns); err != nil {
		t.Fatal(err)
	}
	sides := []string{choice.Baseline}
	for _, value := range r.Table.FindDimension(choice.By).Values[1:] {
		if value != choice.Baseline {
			sides = append(sides, value)
		}
	}
	return choice.By + ": " + strings.Join(sides, ", ")
}

func goText(names string) (text string) {
	for i, name := range strings.Fields(names) {
		text += fmt.Sprintf("Benchmark%s-8 100 %d.5 ns/op\n", name, 10+i)
	}
	return text
}

func TestFind(t *testing.T) {
	for name, c := range map[string]struct{ results, want string }{
		"a dimension named for it": {"input,codec,ms\na,x,1.5\na,y,2.5\na,z,2.6\nb,x,3.5\nb,y,4.5\nb,z,4.6\n", "codec: x, y, z"},
		"a baseline that says so":  {"case,tree,ms\na,patched,1.5\nb,patched,2.5\na,main,2.6\nb,main,3.5\n", "tree: main, patched"},
		"a column that describes them": {
			"algorithm,n,ms,growth\nscan,10,1.5,linear\nscan,100,2.5,linear\nchain,10,3.5,square\nchain,100,4.5,square\n",
			"algorithm: scan, chain",
		},
		"a flat list":         {"queue,ms\nmutex,15.5\nlock-free,12.5\n", "queue: mutex, lock-free"},
		"a shared word":       {goText("BubbleSort QuickSort HeapSort"), "benchmark: BubbleSort, QuickSort, HeapSort"},
		"unrelated cases":     {"case,ms\nfib,1.5\nnbody,2.5\nspectral,3.5\n", ""},
		"operations":          {"name,ms\ninsert,1.5\nlookup,2.5\ndelete,3.5\n", ""},
		"unrelated Go":        {goText("Fib Nbody Spectral"), ""},
		"a sweep":             {"threads,ms\n1,8.5\n2,4.5\n4,2.5\n8,1.5\n", ""},
		"a sweep of sizes":    {goText("Mmap/4KB Mmap/64KB Mmap/1MB Pread/4KB Pread/64KB"), "variant: Mmap, Pread"},
		"operations by size":  {goText("Encode/10 Encode/100 Decode/10 Decode/100"), ""},
		"the last of a name":  {goText("Encode/json Encode/gob Decode/json Decode/gob"), "variant: json, gob"},
		"the first of a name": {goText("btree/insert btree/get trie/insert trie/get"), "variant: btree, trie"},
		"the middle":          {goText("Hash/fnv/8 Hash/fnv/64 Hash/xxh/8 Hash/xxh/64"), "variant: fnv, xxh"},
		"camel case":          {goText("MarshalStd MarshalSonic UnmarshalStd UnmarshalSonic"), "variant: Std, Sonic"},
		"before and after":    {"name,after,before\na,1.53,2.51\nb,3.57,4.59\n", "variant: before, after"},
		"whole columns":       {"n,serial_s,openmp_s\n10,1.5,0.6\n100,15.5,4.5\n", "variant: serial, openmp"},
		"a shared suffix":     {"n,setup_ms,fast_scan_ms,naive_scan_ms\n10,0.1,1.5,2.6\n100,0.2,15.5,44.5\n", "variant: fast, naive"},
		"a shared prefix":     {"n,time_heap,time_list\n10,1.5,2.6\n100,15.5,44.5\n", "variant: heap, list"},
		"columns that a speedup names": {
			"model,n,CPU Seq (s),CPU Par (s),GPU Seq (s),GPU Par (s),GPU Speedup\n" +
				"gru,10,1.5,1.4,0.6,0.5,2.5\nlstm,10,2.5,2.4,0.8,0.7,3.1\n" +
				"gru,100,15.5,14.4,6.6,5.5,2.3\nlstm,100,25.5,24.4,8.8,7.7,2.9\n",
			"variant: CPU, GPU",
		},
		"a partial copy": {
			"name,mode,n,ms\nx,,10,1.5\ny,y,10,2.5\nz,z,10,3.5\nx,,100,4.5\ny,y,100,5.5\nz,z,100,6.5\n", "name: x, y, z",
		},
		"files in one folder": {"file,ms\nbooks/toys.wat,382\nbooks/cons.wat,458\n", ""},
		"sorts beside a tree": {
			"algorithm,ms\nQuickSort,32.3\nHeapSort,63.6\nAVL Tree,68.9\n",
			"algorithm: QuickSort, HeapSort, AVL Tree",
		},
		"a total for one side": {
			"n,GPU total (s),CPU (s)\n10,1.5,2.6\n100,15.5,44.5\n",
			"variant: GPU total, CPU",
		},
		"sorts in columns": {
			"n,Insertion_ms,QuickSort_ms\n10,1.5,0.6\n100,15.5,4.5\n",
			"variant: Insertion, QuickSort",
		},
		"a serial program beside threads": {
			"mode,threads,n,ms\nomp,2,10,4.5\nomp,4,10,2.5\nserial,1,10,8.5\nomp,2,99,45.5\nserial,1,99,85.5\n",
			"variant: serial, omp, threads 2, omp, threads 4",
		},
		"remarks on unrelated cases": {"case,ms,seen\nfib,1.5,all cores busy\nnbody,2.5,one core busy\n", ""},
		"a baseline that did little": {
			"server,op,ms\nx,a,1.5\nx,b,2.5\ny,a,3.5\ny,b,4.5\ny (default),c,5.5\n",
			"server: x, y, y (default)",
		},
		"methods of one class": {"benchmark,ms\nLoops.forEach,1.5\nLoops.stream,2.5\n", "benchmark: forEach, stream"},
		"classes that share a word": {
			"benchmark,ms\nPoolBench.borrow,1.5\nPoolBench.tagged,2.5\nPoolRace.hotkey,3.5\n", "",
		},
		"classes with the same methods": {
			"benchmark,ms\nGob.marshalling,1.5\nGob.unmarshalling,2.5\nXml.marshalling,3.5\nXml.unmarshalling,4.5\n",
			"variant: Gob, Xml",
		},
		"a library before an operation": {
			"benchmark,ms\nOut.gobEncoding,1.5\nOut.xmlEncoding,2.5\nIn.gobDecoding,3.5\nIn.xmlDecoding,4.5\n",
			"variant: gob, xml",
		},
		"a parameter in brackets": {
			"benchmark,ms\nfold left[8],1.5\nfold left[64],2.5\nloop[8],3.5\nloop[64],4.5\n", "variant: fold left, loop",
		},
		"a folder that repeats the side": {
			goText("with_gob/gob_Read with_gob/gob_Write with_xml/xml_Read with_xml/xml_Write"), "variant: gob, xml",
		},
		"an input within the names": {
			"func,n,ms\nheap-random,1,1.5\nheap-sorted,1,2.5\nshell-random,1,3.5\nshell-sorted,1,4.5\n" +
				"heap-random,9,11.5\nheap-sorted,9,12.5\nshell-random,9,13.5\nshell-sorted,9,14.5\n",
			"variant: heap, shell",
		},
		"shapes":              {"name,ms\nstem 3x224,1.5\ndeep 64x56,2.5\nwide 128x28,3.5\n", ""},
		"a side with a slash": {goText("Idle/own Idle/net/http Busy/own Busy/net/http"), "variant: own, net/http"},
		"one command on each file": {
			"## mmap\nscan a.txt: 1.5 s\nscan b.txt: 90.5 s\n## read\nscan a.txt: 1.7 s\nscan b.txt: 99.5 s\n",
			"section: mmap, read",
		},
		"nested titles": {
			"section,ms\nHello › Ash,1.5\nHello › Elm,2.5\nPrimes › Ash,3.5\nPrimes › Elm,4.5\n", "variant: Ash, Elm",
		},
		"a word between the side and the task": {
			goText("MutexMapIntWrite SyncMapIntWrite MutexMapIntRead SyncMapIntRead MutexMapTextRead SyncMapTextRead"),
			"variant: Mutex, Sync",
		},
		"one module of tests":    {"benchmark,ms\ntests::spawn,1.5\ntests::timer,2.5\ntests::yields,3.5\n", ""},
		"sides of several words": {goText("MapSet BigCacheSet MapGet BigCacheGet"), "variant: Map, BigCache"},
		"operations first":       {goText("MulFixed MulBigInt DivFixed DivBigInt CmpFixed CmpBigInt"), "variant: Fixed, BigInt"},
		"classes that name the work": {
			"benchmark,ms\nParseTree.ash,1.5\nParseTree.elm,2.5\nParseText.ash,3.5\nParseText.elm,4.5\n", "variant: ash, elm",
		},
		"a side that did one task": {
			goText("Rgb/naive Rgb/tuned Rgb/vec Gray/naive Gray/vec Bgr/naive Bgr/vec"), "variant: naive, tuned, vec",
		},
		"known algorithms":           {goText("CRC32 Fnv64a MD5 SHA256"), "benchmark: CRC32, Fnv64a, MD5, SHA256"},
		"numbered tasks":             {goText("Ash_Param Ash_Param5 Elm_Param Elm_Param5 Oak_Param Oak_Param5"), "variant: Ash, Elm, Oak"},
		"benchmarks and their parts": {goText("NaivePool SharedPool PoolMemory/naive PoolMemory/shared"), ""},
		"mostly a sweep":             {goText("grid_step_16 grid_step_32 grid_step_64 grid_seed"), ""},
		"a contest in each group":    {"group,impl,ms\nclone,a,1.5\nclone,b,2.5\nsort,c,30.5\nsort,d,40.5\n", ""},
		"counters":                   {"case,branch-misses,cache-misses\nfib,7048,3734\nnbody,8123,4211\n", ""},
		"phases":                     {"n,parse_ms,render_ms\n10,1.5,2.6\n100,15.5,44.5\n", ""},
		"parts of a total":           {"n,alpha_ms,beta_ms,total_ms\n10,1.5,2.6,4.1\n100,15.5,44.5,60.1\n", ""},
		"statistics":                 {"n,mean_ms,median_ms,user_ms\n10,1.5,2.6,1.1\n100,15.5,44.5,9.1\n", ""},
	} {
		if got := sidesIn(t, c.results, Options{}); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestOptions(t *testing.T) {
	const sweep = "codec,threads,ms\nx,1,8.5\nx,2,4.5\nx,4,2.5\ny,1,9.5\ny,2,5.5\ny,4,3.5\n"
	if got := sidesIn(t, sweep, Options{Baseline: "2"}); got != "threads: 2, 1, 4" {
		t.Errorf("with the baseline 2, got %q", got)
	}
	if got := sidesIn(t, goText("Encode/json Encode/gob Decode/json Decode/gob"), Options{KeepNames: true}); got != "" {
		t.Errorf("names that were to be kept gave %q", got)
	}
}
