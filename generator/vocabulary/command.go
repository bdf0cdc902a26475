package vocabulary

// Programs, by what their arguments may hold.
const (
	// LocalPrograms work on files and text, and take no account or host as a plain argument.
	LocalPrograms List = " ls eza exa lsd tree du dust find fd fdfind locate grep egrep fgrep rg ag ack ugrep ug " +
		"sed sd awk gawk mawk cut sort uniq tr wc head tail cat bat tac tee diff cmp comm join paste shuf seq yes " +
		"xxd od base64 cp mv rm mkdir touch cd pwd true false sleep dd sync md5sum sha1sum sha256sum sha512sum " +
		"b2sum b3sum xxhsum cksum gzip gunzip zcat pigz bzip2 pbzip2 lbzip2 xz zstd lz4 lzop brotli tar zip unzip " +
		"7z jq jaq gojq yq xsv qsv mlr datamash sqlite3 git jj hg make gmake ninja cmake meson bazel buck2 just " +
		"cargo rustc go gofmt gcc g++ cc c++ clang clang++ ld lld mold javac ghc zig nim swiftc tsc esbuild swc " +
		"webpack vite rollup eslint prettier biome oxlint ruff flake8 pylint black mypy pytest npm pnpm yarn pip " +
		"uv poetry mvn gradle gradlew convert magick ffmpeg x264 x265 cwebp cjxl optipng oxipng pandoc tokei cloc " +
		"scc stress-ng "
	// Launchers run the command that follows their own options.
	Launchers List = " sudo doas env time nice ionice chrt taskset numactl timeout nohup exec stdbuf xargs " +
		"sh bash zsh dash fish valgrind strace setarch "
	// Interpreters run a script or another program, and so start a command even with no option.
	Interpreters List = " python pypy ruby perl php lua luajit node deno bun npx java julia dotnet docker podman " +
		"kubectl mpirun mpiexec srun wget ping "
	// Handovers pass the rest of a command to a program of the user's own.
	Handovers List = " run exec -- "
	// Choices name an option whose value is a way of doing the work.
	Choices = Alternatives + Settings + Benchmarks + " mode type kind format codec model dataset workload scenario " +
		"suite strategy policy layout pattern distribution precision dtype preset profile optimizer allocator " +
		"scheduler solver filter features flags cflags cxxflags ldflags rustflags cc cxx "
	// CommandColumns name a column of command lines, or of their arguments.
	CommandColumns List = " command commands cmd cmdline commandline invocation args arguments argv "
	// Prose names a column of sentences that were written to be read.
	Prose List = " subject title description "
)

// DataExtensions end the names of files, besides FileExtensions.
const DataExtensions List = " json jsonl ndjson xml html htm css md rst tex pdf js jsx tsx cjs wasm lua pl php r jl " +
	"kt scala swift zig nim hs ml ex exs cu cxx hh s asm ll bc bf in out raw img iso zip bz2 lz4 br 7z tgz png jpg " +
	"jpeg gif webp avif jxl ppm bmp tif tiff svg wav flac mp3 mp4 mkv webm y4m yuv fa fasta fq fastq bam sam vcf " +
	"bed arrow avro orc npy npz h5 pkl safetensors sqlite duckdb pcap cnf smt2 mtx ini cfg lock mod ps1 bat jmx fio "

// ordinary are words that say what a command does, and nothing of who ran it or where.
const ordinary = works + merits + expenses + Descriptions + CommonFolders + LocalPrograms + Interpreters +
	FileExtensions + DataExtensions + HTTPMethods +
	" help info list show status start stop init install clean all check lint format fmt fix compile link bundle " +
	"benchmark perf measure profile prepare cleanup setup warmup serve process analyze analyse extract pack unpack " +
	"import export dump restore backup train predict generate compute count sum filter map reduce split replace " +
	"print print0 pipe pthread parallel serial sequential concurrent async single multi naive simple basic native " +
	"small medium large big huge tiny short long mixed random sorted reverse uniform empty full none null auto on " +
	"off yes cold warm hot quiet verbose force plain binary static dynamic safe unsafe simd avx sse neon cuda " +
	"stdin stdout stderr temp tests examples samples fixtures assets docs corpus script tool dist vendor public " +
	"http https tcp udp tls grpc postgres mysql redis sqlite nginx alpine ubuntu debian latest stable nightly " +
	"aes sha md5 rsa oltp only point preset port height unit hello world app play flush one two quorum " +
	"tpcc tpch tpcds ycsb cassandra kafka mongo mlx eth nvme pub sub subscribe topic queue hook compose container core numa socket loadtest speedtest shell repl "

// IsOrdinary reports whether a lower-case word is one that commands are commonly made of.
func IsOrdinary(word string) bool { return ordinary.hasNoun(word) }

// RouteParts are parts of a web server's routes, and seldom folders.
const RouteParts List = " api v1 v2 v3 rest graphql rpc auth login logout register signup health healthz ready ping " +
	"status metrics search static assets images index users user account profile cart checkout orders order " +
	"products product items item posts post articles comments catalog category admin upload download "

// Words of sentences that say who ran something, or where.
const (
	// Actions make a person of the word after "by", and a host of that after "on".
	Actions List = " run ran runs created started triggered submitted tested measured recorded reported " +
		"benchmarked executed generated collected captured reviewed written suggested requested results "
	// Articles start a description rather than a name.
	Articles List = " the this that these our your each every both any same another different hand "
	// Computers make a name of the word beside them: "host zeus", "Ann's laptop".
	Computers = Hosts + PersonalComputers + " server machine box mac computer "
)
