package vocabulary

import (
	"slices"
	"strings"

	"benchbook/generator/unit"
)

// Nouns that settle a direction.
const (
	// harms are bad at any rate.
	harms List = " error errors err errs errored fail fails failed failing failure failures unsuccessful ko " +
		"timeout timeouts timedout timed miss misses missed mispredicts mispredictions mispredicted drop drops " +
		"dropped lost loss losses retry retries retried retransmit retransmits retransmitted retransmissions " +
		"retrans retr reject rejects rejected rejections refused denied throttled discarded discards abort aborts " +
		"aborted rollback rollbacks deadlock deadlocks conflicts collisions contention crash crashes panics " +
		"exceptions oom kills restarts resets disconnects fault faults evictions evicted spills stall stalls " +
		"stalled violations false incorrect wrong bad invalid mismatches leak leaks leaked wasted jank stutters " +
		"underruns overruns 4xx 5xx non2xx nack nacks stale flaky overflow overflows dlq deopts breaches expired " +
		"corrupt corrupted regret hiccups glitches alerts alarms warnings cancellations cancelled canceled outages " +
		"incidents defects hangs freezes spikes duplicates reconnects redeliveries segfaults regressions anomalies " +
		"preemptions fallback backpressure contended blocked starved starvation missing malformed unavailable " +
		"unhandled undelivered unreachable misprediction underflow thrash thrashing rebuffer rebuffering hitch " +
		"hallucination bug vulnerability exception violation eviction collision conflict disconnect retx rto viol " +
		"dropd squeezd majflt minflt pgfault pgmajfault pswpin pswpout iowait penalty degradation invalidation " +
		"delayed cost costs price usd eur dollars cents spend "
	// waits are bad at any rate, but are also the word for a latency.
	waits List = " wait waits waiting pauses "
	// Durations are times, whatever their unit.
	Durations List = " time times timing timings latency latencies lat duration elapsed runtime wall " +
		"ttft tpot itl ttfb ttlb rtt " +
		"delay lag jitter pause pauses wait startup paint lcp fcp tbt tti inp tempo tiempo temps zeit czas время "
	// TestLengths are whole names for how long a load test ran.
	TestLengths List = " duration testduration totalduration elapsed totaltime wall walltime "
	// expenses are better low for the same work. Their rate says nothing, since it also rises when code runs faster.
	expenses = Durations + " cycles instructions instruction insns cpi alloc allocs allocated allocations " +
		"mallocs gc memory mem heap rss footprint switches migrations overhead slowdown amplification " +
		"fragmentation energy power gas " +
		"deviation perplexity ppl rmse mse mae mape wer cer cls shift backlog vram kwh joules watts co2 wakeups " +
		"interrupts comparisons swaps compares gcs cswch fid lpips nll bpc bpb brier drawdown ece eer smape rmsle " +
		"logloss regret makespan tardiness "
	throughputs List = " throughput thrpt tput goodput "
	// merits are better high.
	merits = throughputs + " bandwidth bw speed speedup ipc mips flops hashrate framerate efficiency eficiencia eficiência accuracy acc " +
		"recall f1 auc auroc ap iou miou mrr rouge bleu ndcg psnr ssim vmaf availability uptime tpm tpmc apdex " +
		"reliability fidelity relevance nopm ap50 ap75 ap5095 map50 map5095 hota mota auprc dice meteor cider bertscore pesq stoi " +
		"rtfx snr sdr mcc r2 gflops tflops mflops gups teps gteps mlups "
	// achievements are better high, unless the name says that they failed.
	achievements List = " ops kops mops gops qps rps tps fps iops pps kpps mpps nps ips sps wps qph hit hits success successes " +
		"successful succeeded "
	// lifetimes are the times that are better long.
	lifetimes List = " mtbf mttf uptime life endurance survival "
	// grades are better high where they are of a model's answers, and are otherwise often settings.
	grades List = " precision correlation match reward "
	// assessments mark a grade as such: "eval_precision".
	assessments List = " eval val valid validation test train macro micro weighted exact episode rank matthews " +
		"spearman pearson "
	// budgets are what work is done with, so more work for each is better.
	budgets List = " cycle clock clk watt w joule j kwh dollar usd "
	// artefacts are better small.
	artefacts List = " binary bundle compressed code file image output index package artifact "
	// paces are what a "rate" with no unit is better high of.
	paces List = " frame hash request req transfer message msg op insert ingest pass win "
)

// Words that put a direction in doubt.
const (
	// margins turn a quantity around, or leave its sign open.
	margins List = " saved saving savings improvement gain headroom slack idle remaining spare budget " +
		"limit target offered " +
		"setting profit revenue pnl earnings income "
	// changes do the same, except that a time may be how long the "diff" or the "free" took.
	changes List = " reduction reduced decrease delta change diff free available avail pending corrected injected " +
		"detected avoided prevented bitrate frequency freq "
	// turns, after a noun, name something else than it: "latency_score", "bandwidth_used", "fault_coverage".
	turns List = " gap variance var cv spread stability tolerance coverage compliance attainment met factor " +
		"scale correction recovered handled caught found fixed resistance performance "
	// demands, after a merit, make an expense of it.
	demands List = " used usage consumed consumption needed required "
	// volumes grow with speed in a run of fixed length.
	volumes List = " processed transferred transfer received sent "
	// neutrals have no direction of their own, and so their percentiles have none.
	neutrals List = " score value count ratio rank rate utilization utilisation util temperature size length depth "
)

// Better says which direction is good for a metric. The noun decides, and then the unit. In doubt it is unknown.
func Better(name string, u unit.Unit) unit.Direction {
	if name == u.Name && !u.Known() {
		// Go's custom metrics have one word for both, such as "commit-ms".
		if within, known := SplitHeader(name); known.Known() {
			name, u = within, known
		}
	}
	_, quantity, isPercentile := ParsePercentile(name)
	if isPercentile {
		name = quantity
	}
	q := splitQuotient(name, u)
	what := q.what
	if said, ok := ofComparative(name+u.Name, slices.Concat(what, q.per)); ok {
		return said
	}
	switch {
	case what.StartIn(" neg ") && what.EndIn(" error loss mse mae rmse deviance "):
		// scikit-learn negates an error, so that every score is better high.
		return unit.Higher
	case u.Base == unit.Simulated, isFreeOfHarm(what) && (!u.IsTime() || what.EndIn(" free ")):
		return unit.Higher
	case what.EndIn(" found ") && !what.Any(" not "):
		// A fuzzer or a search that finds more has done better.
		return unit.Unknown
	case what.Any(margins), what.Without(" x ").Are(" realtimefactor "), isChange(what) && !u.IsTime():
		return unit.Unknown
	case what.Any(lifetimes) || what.Any(" between ") && what.Any(" failures crashes "):
		return unit.Higher
	case u.Base == unit.Seconds && what.Any(throughputs) && !what.Any(Durations) && len(q.per) == 0:
		// Either the noun or the unit is loosely used.
		return unit.Unknown
	case u.IsTime() && q.per.StartIn(periods) && ofLastNoun(what) != unit.Lower && !what.Any(harms+waits):
		// Seconds for each second may be of audio that is played, or of waiting.
		return unit.Unknown
	case u.IsTime(), what.Are(" speedindex "), what.StartIn(" seconds ") && what.Any(" to "):
		return unit.Lower
	case what.EndIn(Deviations + " dev n "), what.EndIn(" count ") && what.Any(" duration seconds latency "):
		// It describes the measurement, not the thing measured.
		return unit.Unknown
	case isTurned(what):
		return unit.Unknown
	case strings.Contains(name, "FLOPs") && len(q.per) == 0 && !what.Any(throughputs+" performance perf speed "):
		// With a small "s" it is as often the size of a model as the speed of a machine.
		return unit.Unknown
	case slices.ContainsFunc(what, harms.hasNoun):
		return ofHarm(what, u)
	case q.per.StartIn(budgets) && what.EndIn(" instructions insns insn uops "):
		return unit.Higher
	case u.IsRate(), q.per.StartIn(periods + budgets), q.per.EndIn(periods) && q.per.StartIn(" cpu core gpu "):
		return q.ofRate()
	}
	return q.ofAmount(u, isPercentile)
}

// DirectionNames are in the header of a column that says which way is good.
const DirectionNames List = " direction goal objective polarity "

// StatedDirection reads a cell such as "lower", or "true" under "higher_is_better".
func StatedDirection(header Words, cell string) unit.Direction {
	ofFlag, _ := ofComparative("", header)
	switch word := strings.ToLower(cell); {
	case ofFlag != unit.Unknown && Yeses.Has(word):
		return ofFlag
	case ofFlag != unit.Unknown && Noes.Has(word):
		return unit.Lower + unit.Higher - ofFlag
	case Split(cell).Are(" higher higherisbetter biggerisbetter maximize maximise "):
		return unit.Higher
	case Split(cell).Are(" lower lowerisbetter smallerisbetter minimize minimise "):
		return unit.Lower
	}
	return unit.Unknown
}

// ofComparative obeys "higher is better" or an arrow, and knows that the time in "2x faster" is no longer a time.
func ofComparative(name string, words Words) (better unit.Direction, ok bool) {
	const highs, lows List = " higher more larger bigger greater ", " lower less smaller fewer shorter "
	isStated, isFactor := words.EndIn(" better "), words.Any(" x times ")
	switch {
	case strings.ContainsAny(name, "↑⬆"), isStated && words.Any(highs), isFactor && words.Any(" faster "):
		return unit.Higher, true
	case strings.ContainsAny(name, "↓⬇"), isStated && words.Any(lows), isFactor && words.Any(" slower "):
		return unit.Lower, true
	}
	return unit.Unknown, words.Any(" x ") && words.Any(highs+lows)
}

// ofAmount judges what is not a rate.
func (q quotient) ofAmount(u unit.Unit, isPercentile bool) unit.Direction {
	what := q.what
	switch better := ofLastNoun(what); {
	case better == unit.Higher && q.isDoubtfulMerit():
		return unit.Unknown
	case better == unit.Lower && u.Base == unit.Percent && isShareOfOther(what):
		return unit.Unknown
	case better != unit.Unknown:
		return better
	case isSpent(u) && !what.Any(" capacity ") && (!what.Any(volumes) || len(q.per) > 0 || what.Any(" size ")):
		return unit.Lower
	case what.Any(waits), what.Any(" queue ") && what.EndIn(" length len "):
		return unit.Lower
	case what.Any(artefacts) && what.EndIn(" size "):
		return unit.Lower
	case what.Any(paces) && what.EndIn(" rate ") && !isQualified(what):
		return unit.Higher
	case what.EndIn(grades) && what.Any(assessments):
		return unit.Higher
	case isPercentile && (!u.Known() || u.Base == unit.Count && len(what) == 0) && !what.Any(neutrals):
		// A percentile of nothing in particular is of latency.
		return unit.Lower
	}
	return unit.Unknown
}

// isDoubtfulMerit knows "shed_qps", "fan_speed", "bandwidth_used", and the "ops" that a query takes.
func (q quotient) isDoubtfulMerit() bool {
	isShared := q.per.StartIn(Threads + Nodes + " core gpu cpu ")
	isEffort := q.what.EndIn(" ops flops gflops tflops mflops ") && len(q.per) > 0 && !isShared
	isOther := q.what.EndIn(demands) || q.what.StartIn(Deviations) || q.what.Any(" fan wind ")
	return isEffort || isOther || q.what.Any(achievements) && isQualified(q.what)
}

// isShareOfOther reports whether a percentage only mentions an expense, as "in-memory sorts" and "on time" do.
func isShareOfOther(what Words) bool {
	head := what.Without(Statistics + demands + " pct percent util utilization utilisation ")
	return ofLastNoun(head[max(len(head)-1, 0):]) != unit.Lower || what.Any(" on within under ")
}

// A quotient is a metric's name and unit, as words.
type quotient struct {
	what    Words // all but the denominator
	counted Words // what stands just before it, so that the last is the thing counted
	per     Words
}

// splitQuotient cuts at "per" or a slash. A header's unit may have taken words of both sides, as "cache" in
// "misses/sec" has.
func splitQuotient(name string, u unit.Unit) (q quotient) {
	// A sum of money may be a price or a profit, but what is paid for each of something is a price.
	if strings.Contains(name, "$/") || strings.Contains(name, "/$") {
		name = strings.ReplaceAll(name, "$", " usd ")
	}
	q.what = Split(name)
	// What follows is a condition, as in "throughput at 10 ms latency".
	if i := slices.IndexFunc(q.what, List(" at under within ").Has); i > 0 && q.what[:i].Any(merits+achievements) {
		q.what = q.what[:i]
	}
	slash := strings.LastIndexByte(name, '/')
	if i := slices.Index(q.what, "per"); i >= 0 {
		q.what, q.per = q.what[:i], q.what[i+1:]
	} else if bottom := Split(name[slash+1:]); slash >= 0 && bottom.StartIn(budgets+periods+" op ") {
		q.what, q.per = Split(name[:slash]), bottom
	}
	top, bottom, isQuotient := strings.Cut(strings.ReplaceAll(u.Name, "$", "usd"), "/")
	if isQuotient {
		q.per = Split(bottom)
	}
	if isQuotient && !strings.Contains(name, top) || !u.Known() && !strings.Contains(name, top) {
		q.what = append(slices.Clip(q.what), Split(top)...)
	}
	q.counted = q.what
	if isQuotient && len(Split(top).Without(rateWords)) > 0 {
		q.counted = Split(top)
	} else if u.IsRate() && !isQuotient {
		q.counted = nil // a unit such as "qps" is of work
	}
	if i := slices.Index(q.what, "non"); i >= 0 && q.what[i:].Any(" 2xx 200 ok ") {
		q.what[i] = "non2xx"
	}
	return q
}

// isChange reports whether a name is of a difference, or of what is left. A "free list" is neither.
func isChange(what Words) bool {
	return what.Any(changes) && !what.EndIn(Durations+merits+" stalls ")
}

// isTurned reports whether the last word makes something else of a noun before it.
func isTurned(what Words) bool {
	if len(what) < 2 {
		return false
	}
	before := what[:len(what)-1]
	isBad := before.Any(harms) || ofLastNoun(before) == unit.Lower
	return what.EndIn(turns) && (isBad || before.Any(merits+achievements) && !what.EndIn(" factor performance ")) ||
		what.EndIn(" score ") && isBad && !before.Any(" fid lpips perplexity ")
}

// isFreeOfHarm knows names such as "crash_free_sessions".
func isFreeOfHarm(what Words) bool {
	i := slices.Index(what, "free")
	return i > 0 && harms.Has(what[i-1]) && ofLastNoun(what) != unit.Lower
}

// ofHarm judges a name that mentions something bad. In "retry_success_rate" that is not what is counted.
func ofHarm(what Words, u unit.Unit) unit.Direction {
	last := len(what) - 1
	for !harms.hasNoun(what[last]) {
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
	if word == "realtime" || word == "lifetime" || word == "ontime" {
		return false
	}
	return strings.HasSuffix(word, "time") || strings.HasSuffix(word, "latency") || strings.HasSuffix(word, "rss")
}

// isSpent reports whether u measures space or energy, alone or for each of something.
func isSpent(u unit.Unit) bool {
	base, _, _ := strings.Cut(u.Base, "/")
	return base == unit.Bytes || base == unit.Allocs || base == unit.Joules || base == "bit"
}
