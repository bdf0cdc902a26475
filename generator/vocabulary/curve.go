package vocabulary

// Words for a sweep of load. Of several settings, the one that comes first here is the load.
const (
	// Offers mark a rate that was asked for, and so is a setting even where it looks like a throughput.
	Offers  List = " offered target requested arrival "
	Clients List = " connections conns clients vus users "
	Loads        = Offers + " rate load rps qps tps " + Clients + " conn vu concurrency " +
		"iodepth qd qdepth inflight outstanding threads jobs numjobs workers c "
	Throughputs List = " throughput rps qps tps iops reqs goodput achieved "
	// Delays are the time that one operation takes, besides Latencies and percentiles.
	Delays List = " clat response resp delay "
	// FailureCounts count failed operations, or give their share.
	FailureCounts = Failures + " errors failures non2xx "
)

// Words for a trade of quality against time.
const (
	// Efforts are settings that buy quality with time.
	Efforts List = " level lvl preset effort quality crf ef efsearch nprobe "
	// Codecs name a dimension whose values are families of such settings.
	Codecs List = " tool codec compressor encoder method format program index "
	// Corpora name what the families were given. Each has a frontier of its own.
	Corpora List = " file filename corpus dataset data input workload image "
	// Outputs are better when smaller, and Qualities when larger.
	Outputs   List = " compressed compr output out size bytes encoded "
	Qualities List = " recall accuracy psnr ssim vmaf savings "
	// Compressions say that a size or a ratio is a compressor's.
	Compressions List = " compressed compression compr "
	// Decodings are the lesser of a codec's two speeds.
	Decodings List = " decompress decompression decomp decode decoding "
)
