package vocabulary

import (
	"slices"
	"strings"
)

// Words that tell the tasks of a suite from the alternatives that do them.
const (
	// Rivals name a dimension of alternatives, besides those in Alternatives.
	Rivals = SureRivals + " model mode format server driver structure container device method policy arm paradigm " +
		"system runtime platform provider protocol scheduler optimizer cipher hasher architecture arch target host "
	// SureRivals seldom name anything else, whereas a "mode" or a "model" may be what each rival is tried with.
	SureRivals List = " framework language lang strategy approach technique scheme codec compressor database db " +
		"allocator tool solver lib library parser serializer impl implementation algorithm algo alg engine backend " +
		"algoritmo algoritma algorithme algorithmus metodo método methode méthode алгоритм метод 算法 "
	// Implementations are what people call one way of doing something.
	Implementations List = " cpu gpu cuda serial sequential parallel naive scalar simd native std stdlib ours " +
		"standard iterative recursive secuencial sequencial paralelo iterativo recursivo "
	// Brands are languages, runtimes, libraries and stores that people often set against each other.
	Brands List = " cpp rust go golang java python cpython pypy ruby php perl lua luajit julia zig nim swift kotlin " +
		"scala haskell ocaml csharp dotnet javascript js typescript nodejs bun deno wasm gcc clang llvm msvc numpy " +
		"numba cython pandas polars dask spark ray flink pytorch torch tensorflow jax onnx onnxruntime tensorrt triton vllm " +
		"sklearn scipy eigen mkl openblas cublas openmp omp mpi pthread pthreads tbb opencl postgres postgresql " +
		"mysql mariadb sqlite duckdb clickhouse mongodb redis memcached rocksdb leveldb kafka nginx apache express " +
		"fastify fastapi flask django react vue svelte "
	// Unparallel programs run with one thread, whatever the others are given.
	Unparallel List = " serial sequential seq secuencial sequencial "
	// Workers, with a number, are the parts of one run.
	Workers List = " client worker thread rank "
	// Extents are sizes of an image or a matrix.
	Extents List = " width height dim dims cols "
	// Resources name a setting that a serial program has no use for.
	Resources = Threads + " nodes gpus np blocks block tile chunk "
	// Tasks name a dimension whose values are different work.
	Tasks List = " benchmark bench test testcase case function query operation op task workload scenario dataset data input " +
		"file matrix graph problem instance prompt endpoint route url page phase stage step distribution pattern " +
		"experiment suite group category day part package pkg label event metric type " +
		"text sentence question video image class project "
	// Works head a column that surely says what was done, where a "type" or a "group" may say how.
	Works List = " kernel benchmark query operation op task workload problem "
	// Endpoints make a name that of a part of a service, which is work and no rival.
	Endpoints List = " endpoint endpoints route routes "
	// Abbreviations stand for "benchmark" at the start of a name.
	Abbreviations List = " bm tc "
	// NumberedTasks stand before the number of a task, as in "q12" and llama-bench's "pp512".
	NumberedTasks = Tasks + " q n pp tg "
	// NeverSides are whole names for how or where a tool measured. Their values are compared only when asked.
	NeverSides List = " jmhmode pkg "
	// Parties each do a part of one run.
	Parties List = " client server sender receiver producer consumer "
	// Events are counted for several parts of one run, as "branch-misses" and "cache-misses" are.
	Events List = " misses faults loads stores "
	// Exponents are sizes of a problem whose values stay small.
	Exponents List = " bits digits depth order degree vertices "
	// Operations are things that code does. Each alternative may do all of them.
	Operations List = " get set put add insert inserts insertion delete deletion remove update search lookup find read reads " +
		"write writes load loading store save parse parsing print render encode encoding decode decoding marshal " +
		"unmarshal serialize deserialize compress compression decompress decompression encrypt decrypt sign verify " +
		"keygen encaps decaps build compile link init setup teardown create destroy open close connect send receive " +
		"sender receiver " +
		"upload download push pop enqueue dequeue iterate scan copy merge sort filter map reduce hash train training " +
		"inference predict eval forward backward prefill preprocess postprocess startup warmup login query select " +
		"allocate io gc wait queue transfer kernel h2d d2h dns tls first " +
		"encap decap sets gets fillseq fillrandom fillsync overwrite readseq readrandom readreverse randread randwrite " +
		"peek offer poll drain fill contains exist exists present append prepend clear resize validate prove verification " +
		"mul div sub cmp compare convert flip generate factorize extract transform preprocessing aggregate tokenize " +
		"emit lex compute execute dump traverse traversal commit checkout " +
		"fetch retrieve retrieval prompt generation fit solve assemble assembly initialize deserialization export import ingest "
	// Edits are work where a name has a part for who did it, but alone they may be rival ways to do one thing.
	Edits List = " concat replace index join split format "
	// Structures are Operations that as often name a way to do the work, as in "HashMap" and "merge sort".
	Structures List = " map hash queue sort merge insertion "
	// Algorithms are well-known ways to hash, compress and serialize, which are benchmarked against each other.
	Algorithms List = " crc md sha fnv adler blake xxh xxhash murmur siphash cityhash wyhash gzip zlib deflate flate " +
		"zstd lz lzma xz snappy brotli bzip gob protobuf msgpack cbor avro thrift flatbuffers gson jackson kryo "
	// DataFiles end the names of what a command is given to work on.
	DataFiles List = " txt csv tsv json xml dat bin in gz tar png jpg wav mp4 pdf fasta parquet "
	// Groupings name a dimension whose values each hold a contest of their own.
	Groupings List = " group suite testcase section "
	// Quotients name a column that sets two others against each other.
	Quotients List = " speedup speedups ratio vs versus slowdown improvement "
	// Differences are whole names for one that subtracts them.
	Differences List = " difference delta change "
	// Paces name a speed, even with no unit.
	Paces       = throughputs + " speed speedup bandwidth flops gflops tflops "
	Totals List = " total overall "
	// Inputs are kinds of data that each alternative may be given.
	Inputs List = " tiny small medium large big huge short long simple complex random sorted reversed reverse ascending " +
		"descending empty full cold warm hot hit miss dense sparse uniform almost nearly "
)

// IsOperation reports whether a word is one of Operations, or is made from one, as "marshalling" is.
func IsOperation(word string) bool {
	for _, ending := range []string{"", "ing", "ling", "ation", "s"} {
		stem, ok := strings.CutSuffix(word, ending)
		if ok && (Operations.Has(stem) || ending != "" && Operations.Has(stem+"e")) {
			return true
		}
	}
	return false
}

// NamesAlgorithm reports whether a name has one of Algorithms, in any size or version: "SHA256", "fnv32a".
func NamesAlgorithm(name string) bool {
	return slices.ContainsFunc(Split(name), func(word string) bool {
		if digit := strings.IndexAny(word, "0123456789"); digit > 0 {
			word = word[:digit]
		}
		return Algorithms.Has(word)
	})
}

// problems are textbook exercises, each with the words that name it or a way to solve it.
var problems = [...]List{
	" sort sorting quicksort mergesort heapsort bubblesort ",
	" dijkstra bellman floyd warshall astar bfs dfs sssp ",
	" kruskal prim mst ",
	" knapsack ", " tsp salesman ", " fib fibonacci ", " factorial ", " queens nqueens ", " sudoku ", " hanoi ",
	" sieve primes ", " mandelbrot ", " nbody ", " fannkuch ", " matmul gemm ", " fft ", " pagerank ", " arithmetic ",
}

// ProblemOf returns a number for the textbook problem that a name mentions, or -1 unless there is just one.
func ProblemOf(name string) int {
	words, found := Split(name), -1
	for i, problem := range problems {
		if words.Any(problem) {
			if found >= 0 {
				return -1
			}
			found = i
		}
	}
	return found
}

// NamesSort knows algorithms such as "quicksort", beside which "insertion" and "merge" are algorithms too.
func NamesSort(name string) bool {
	name = strings.ToLower(name)
	const sorts List = " quick bubble radix shell selection "
	return strings.HasSuffix(name, "sort") && name != "sort" || sorts.Names(name[strings.LastIndexByte(name, '.')+1:])
}
