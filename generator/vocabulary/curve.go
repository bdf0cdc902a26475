package vocabulary

import (
	"regexp"
	"strings"
	"sync"
)

// Words for a sweep of load. Of several settings, the one that comes first here is the load.
const (
	// Offers mark a rate that was asked for, and so is a setting even where it looks like a throughput.
	Offers  List = " offered target requested arrival "
	Clients List = " connections conns clients vus users "
	// Rates name a setting in operations a second.
	Rates = Offers + " rate rps qps tps "
	Loads = Rates + " load " + Clients + " conn vu concurrency " +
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

var (
	loadInName = sync.OnceValue(func() *regexp.Regexp {
		words := strings.Join((Clients + " c conn vu concurrency rate rps qps iodepth qd ").Words(), "|")
		before, after := `(`+words+`)[-_=]?(\d+k?)`, `(\d+k?)[-_]?(`+words+`)`
		return regexp.MustCompile(`(?i)(?:^|[-_. ])(?:` + before + `|` + after + `)($|[-_. ])`)
	})
	roundInName = sync.OnceValue(func() *regexp.Regexp {
		words := strings.Join((SureRepeats + " r round ").Words(), "|")
		return regexp.MustCompile(`(?i)[-_. ](?:` + words + `)[-_]?\d+($|[-_. ])`)
	})
)

// CutLoad finds the load in a file's name: "v1-c16-r2" has 16 connections. rest is the name without
// the load and the round. With no load, all three are empty.
func CutLoad(name string) (setting, value, rest string) {
	m := loadInName().FindStringSubmatch(name)
	if m == nil {
		return "", "", ""
	}
	setting, value = strings.ToLower(m[1]+m[4]), m[2]+m[3]
	switch {
	case Rates.Has(setting):
		setting = "rate"
	case setting == "c" || strings.HasPrefix(setting, "conn"):
		setting = "connections"
	case setting == "vu":
		setting = "vus"
	case setting == "qd":
		setting = "iodepth"
	}
	rest = roundInName().ReplaceAllString(strings.Replace(name, m[0], m[5], 1), "$1")
	return setting, value, strings.Trim(rest, "-_. ")
}
