package vocabulary

import (
	"slices"
	"strings"

	"benchbook/generator/unit"
)

// Nouns that settle a direction.
const (
	// harms are bad at any rate.
	harms List = " error errors err errs errored fail fails failed failing failure failures " +
		"unsuccessful ko timeout timeouts " +
		"timedout timed miss misses missed mispredicts mispredictions mispredicted drop drops dropped " +
		"lost loss losses " +
		"retry retries retried retransmit retransmits retransmitted retransmissions retrans retr reject rejects " +
		"rejected rejections refused denied throttled discarded discards abort aborts aborted rollback rollbacks " +
		"deadlock deadlocks conflicts collisions contention crash crashes panics exceptions oom kills restarts " +
		"resets disconnects fault faults evictions evicted spills stall stalls stalled violations false incorrect " +
		"wrong bad invalid mismatches leak leaks leaked wasted jank stutters underruns overruns 4xx 5xx non2xx " +
		"nack nacks stale flaky overflow overflows dlq deopts breaches expired corrupt corrupted regret " +
		"hiccups glitches alerts alarms warnings cancellations cancelled canceled outages incidents defects " +
		"hangs freezes spikes duplicates reconnects redeliveries segfaults regressions anomalies preemptions " +
		"cost costs price usd eur dollars cents spend "
	// Durations are times, whatever their unit.
	Durations List = " time times timing timings latency latencies lat duration elapsed runtime wall " +
		"ttft tpot itl ttfb ttlb rtt " +
		"delay lag jitter pause pauses wait startup paint lcp fcp tbt tti inp "
	// TestLengths are whole names for how long a load test ran.
	TestLengths List = " duration testduration totalduration elapsed totaltime "
	// expenses are better low for the same work. Their rate says nothing, since it also rises when code runs faster.
	expenses = Durations + " cycles instructions insns cpi alloc allocs allocated allocations mallocs " +
		"gc memory mem heap rss " +
		"footprint switches migrations overhead slowdown amplification fragmentation energy power gas " +
		"deviation perplexity ppl rmse mse mae mape wer cer cls shift backlog vram kwh joules watts co2 wakeups interrupts comparisons swaps "
	// merits are better high.
	merits List = " throughput thrpt tput goodput bandwidth bw speed speedup ipc mips flops hashrate " +
		"framerate efficiency " +
		"accuracy acc recall f1 auc auroc ap iou miou mrr rouge bleu ndcg psnr ssim vmaf availability uptime tpm tpmc apdex "
	// achievements are better high, unless the name says that they failed.
	achievements List = " ops qps rps tps fps iops pps kpps mpps nps qph hit hits success successes " +
		"successful succeeded "
	// lifetimes are the times that are better long.
	lifetimes List = " mtbf mttf uptime life "
	// budgets are what work is done with, so more work for each is better.
	budgets List = " cycle clock clk watt w joule j kwh dollar usd "
	// artefacts are better small.
	artefacts List = " binary bundle compressed code file image output index package artifact "
	// paces are what a "rate" with no unit is better high of.
	paces List = " frame hash request req transfer message msg op insert ingest pass "
)

// Words that put a direction in doubt.
const (
	// margins turn a quantity around, or leave its sign open.
	margins List = " saved saving savings improvement gain headroom slack idle remaining spare budget " +
		"limit target offered " +
		"setting "
	// changes do the same, except that a time may be how long the "diff" or the "free" took.
	changes List = " reduction reduced decrease delta change diff free available avail pending corrected injected " +
		"detected avoided prevented bitrate frequency freq "
	// volumes grow with speed in a run of fixed length.
	volumes List = " processed transferred transfer received sent "
	// neutrals have no direction of their own, and so their percentiles have none.
	neutrals List = " score value count ratio rank rate utilization utilisation util temperature size length depth "
)

// Better says which direction is good for a metric. The noun decides, and then the unit. In doubt it is unknown.
func Better(name string, u unit.Unit) unit.Direction {
	_, quantity, isPercentile := ParsePercentile(name)
	if isPercentile {
		name = quantity
	}
	what, per := splitQuotient(name, u)
	switch {
	case isFreeOfHarm(what) && !u.IsTime():
		return unit.Higher
	case what.Any(margins), what.Any(changes) && !u.IsTime() && !what.EndIn(Durations+merits):
		return unit.Unknown
	case what.Any(lifetimes) || what.Any(" between ") && what.Any(" failures crashes "):
		return unit.Higher
	case u.IsTime(), what.Are(" speedindex "):
		return unit.Lower
	case what.EndIn(Deviations + " dev n "):
		// It describes the measurement, not the thing measured.
		return unit.Unknown
	case what.Any(harms):
		return ofHarm(what, u)
	case u.IsRate():
		return ofRate(what)
	case per.StartIn(budgets):
		return ofYield(what)
	}
	if better := ofLastNoun(what); better != unit.Unknown {
		return better
	}
	switch {
	case isSpent(u) && (!what.Any(volumes) || len(per) > 0 || what.Any(" size ")):
		return unit.Lower
	case what.Any(artefacts) && what.EndIn(" size "):
		return unit.Lower
	case what.Any(paces) && what.EndIn(" rate "):
		return unit.Higher
	case isPercentile && !u.Known() && !what.Any(neutrals):
		// A percentile of nothing in particular is of latency.
		return unit.Lower
	}
	return unit.Unknown
}

// splitQuotient returns the words of what is counted, and of what it is counted for each of.
// A header's unit may have taken words of both, as "cache" in "misses/sec" has.
func splitQuotient(name string, u unit.Unit) (what, per Words) {
	name = strings.ReplaceAll(name, "$", " usd ")
	what = Split(name)
	if i := slices.Index(what, "per"); i >= 0 {
		what, per = what[:i], what[i+1:]
	} else if top, bottom, ok := strings.Cut(name, "/"); ok && budgets.Names(bottom) {
		what, per = Split(top), Split(bottom)
	}
	top, bottom, isQuotient := strings.Cut(strings.ReplaceAll(u.Name, "$", "usd"), "/")
	if isQuotient {
		per = Split(bottom)
	}
	if isQuotient && !strings.Contains(name, top) || !u.Known() {
		what = append(slices.Clip(what), Split(top)...)
	}
	if i := slices.Index(what, "non"); i >= 0 && what[i:].Any(" 2xx 200 ok ") {
		what[i] = "non2xx"
	}
	return what, per
}

// isFreeOfHarm knows names such as "crash_free_sessions".
func isFreeOfHarm(what Words) bool {
	i := slices.Index(what, "free")
	return i > 0 && harms.Has(what[i-1]) && ofLastNoun(what) != unit.Lower
}

// ofHarm judges a name that mentions something bad. In "retry_success_rate" that is not what is counted.
func ofHarm(what Words, u unit.Unit) unit.Direction {
	last := len(what) - 1
	for !harms.Has(what[last]) {
		last--
	}
	isNegated := what[:last].Any(" no non without zero ")
	// "drop" and "abort" are also operations, whose speed is good.
	isOperation := (u.IsRate() || what.Any(achievements)) && what[last:].StartIn(" drop abort rollback ") &&
		last < len(what)-1
	if isNegated || isOperation || what[last:].Any(merits+" success ") {
		return unit.Unknown
	}
	return unit.Lower
}

func ofRate(what Words) unit.Direction {
	if ofLastNoun(what) == unit.Lower && !what.Any(" read write copy ") || what.Any(" churn ") {
		return unit.Unknown
	}
	return unit.Higher
}

// ofYield judges something for each cycle, watt or dollar.
func ofYield(what Words) unit.Direction {
	if what.Without(" instructions insns ").Any(expenses) {
		return unit.Unknown
	}
	return unit.Higher
}

// ofLastNoun lets the last noun decide, as in English: "memory throughput" is a throughput.
func ofLastNoun(what Words) unit.Direction {
	for _, word := range slices.Backward(what) {
		switch {
		case merits.Has(word), achievements.Has(word):
			return unit.Higher
		case expenses.Has(word), isCompoundExpense(word):
			return unit.Lower
		}
	}
	return unit.Unknown
}

// isCompoundExpense knows words that are run together, such as "walltime" and "maxrss".
func isCompoundExpense(word string) bool {
	if word == "realtime" || word == "lifetime" {
		return false
	}
	return strings.HasSuffix(word, "time") || strings.HasSuffix(word, "latency") || strings.HasSuffix(word, "rss")
}

// isSpent reports whether u measures space or energy, alone or for each of something.
func isSpent(u unit.Unit) bool {
	base, _, _ := strings.Cut(u.Base, "/")
	return base == unit.Bytes || base == unit.Allocs || base == unit.Joules || base == "bit"
}
