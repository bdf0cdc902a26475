package vocabulary

import (
	"slices"
	"strings"

	"benchbook/generator/unit"
)

// Words for work done. Only these make a rate better high, so a trouble that no list has is never taken for speed.
const (
	// works are in the singular. What is also done for other work's sake, such as a flush, is left out.
	works List = " op kop mop gop operation iter iteration it call invocation loop run round pass rep execution " +
		"exec eval evaluation task job work unit item elem element entry object obj value number num result output " +
		// Services and stores.
		"req request rq query qry response resp reply transaction txn tx trx xact commit statement stmt command " +
		"cmd rpc connection conn handshake session login order trade payment transfer booking view visit user " +
		"client message msg event ev evt notification email mail log span trace metric datapoint sample series " +
		"packet pkt datagram ack ping roundtrip trip stream record rec row tuple doc document key pair cell column " +
		"batch chunk block file dir url entity fact triple rule report workflow action activity post tweet article " +
		"read write get put set insert insertion update upsert delete deletion select lookup search scan seek " +
		"fetch load store append push pop enqueue dequeue send receive recv publish produce consume ingest index " +
		"join merge sort copy move create creation open stat upload download launch spawn add io " +
		// Data.
		"b byte bit kb mb gb tb kib mib gib tib kbit mbit gbit megabyte gigabyte kilobyte char character rune " +
		"word line loc sentence string text symbol int integer float digit base " +
		"parse encode decode compress compression decompress decompression serialize serialization " +
		"deserialize deserialization marshal unmarshal conversion validation match comparison " +
		// Cryptography.
		"h kh mh gh hash digest sign signature sig verify verification encrypt encryption decrypt decryption keygen " +
		"proof guess gas " +
		// Models, graphics, games and simulation.
		"token tok t inference infer inf prediction pred generation gen completion prompt embedding vector vec " +
		"example instance seq sequence step epoch episode rollout env ex image img im picture frame video clip " +
		"pixel pix px texel voxel ray triangle tri polygon vertex vertice vtx draw render tile mesh point particle " +
		"atom body interaction site lup timestep tick simulation sim game battle playout position node edge path " +
		"solution solve puzzle test case trial flop mac fma "
	// completions are the participles that leave work as work. Any other, such as "shed", puts it in doubt.
	completions List = " processed completed finished handled served delivered produced consumed generated " +
		"published received transferred transmitted committed executed inserted updated deleted selected " +
		"indexed ingested parsed encoded decoded compressed decompressed uncompressed encrypted decrypted " +
		"signed verified hashed rendered loaded stored uploaded downloaded copied scanned searched sorted " +
		"created accepted acked acknowledged confirmed succeeded achieved sustained measured observed " +
		"estimated normalized normalised weighted aggregated combined mixed batched cached buffered " +
		"unbuffered pipelined threaded optimized optimised fused compiled quantized packed vectorized " +
		"distributed shared evaluated simulated solved sampled predicted visited crawled analyzed speed " +
		"embed feed sent written done served "
	// detours make something else of the work that they qualify: "swap writes", "full scans".
	detours List = " slow lazy full hard recursive re extra redundant duplicate dup dead bogus junk spam garbage " +
		"churn swap spill waste late partial empty useless spurious unnecessary poison shed cold lock checkpoint " +
		"compaction background dirty growth overhead idle unknown illegal over not no non without "
	// Billions are what "7B" counts billions of, and not bytes.
	Billions List = " params parameters tokens instructions cycles ops operations flops rows "
	// periods are what a rate is for each of.
	periods List = " s sec secs second seconds ms us ns min minute h hr hour day "
	// rateWords say that something is a rate, but not of what.
	rateWords = Statistics + " rate peak overall count of in out 1 k m g ki mi gi ti million millions thousand billion "
)

// isWork reports whether a word is a kind of work, or thousands or millions of it, as "Mlookups" are.
func isWork(word string) bool {
	return works.hasNoun(word) || isMultiple(word)
}

func isMultiple(word string) bool {
	const shortest = 4 // "top" is no trillion operations
	hasPrefix := len(word) >= shortest && strings.IndexByte("kmg", word[0]) >= 0 && !works.hasNoun(word)
	return hasPrefix && word != "grow" && works.hasNoun(word[1:])
}

// isDetour reports whether a word may turn the work beside it into a trouble.
func isDetour(word string) bool {
	return detours.Has(word) || len(word) > 4 && strings.HasSuffix(word, "ed") && !completions.Has(word)
}

// ofRate judges something for each second, cycle, watt or dollar.
func (q quotient) ofRate() unit.Direction {
	counted := q.counted.Without(rateWords)
	switch {
	case q.what.Any(throughputs), q.what.Any(" performance ") && !q.what.Any(waits):
		return unit.Higher
	case q.what.Any(waits):
		return unit.Lower
	case ofLastNoun(q.what) == unit.Lower && !q.what.Any(" read write copy ") && !counted.EndIn(" gas comparisons "):
		return unit.Unknown
	case isQualified(q.what):
		return unit.Unknown
	case len(counted) == 0, counted.EndIn(merits + achievements + completions + " perf performance "):
		return unit.Higher
	case isWork(counted[len(counted)-1]):
		return unit.Higher
	}
	return unit.Unknown
}

// MayBeWork reports whether a metric is a rate of something unfamiliar. Most such are of work done.
func MayBeWork(name string, u unit.Unit) bool {
	q := splitQuotient(name, u)
	isOther := ofLastNoun(q.what) == unit.Lower || q.what.Any(margins+changes+Deviations+detours)
	return (u.IsRate() || q.per.StartIn(periods)) && !isOther && Better(name, u) == unit.Unknown
}

// isQualified reports whether a name has a detour before the work. After it, as in "ops_full", that names a variant.
func isQualified(what Words) bool {
	for i, word := range what {
		isVariant := detours.Has(word) && slices.ContainsFunc(what[:i], isWork)
		if isDetour(word) && !isVariant {
			return true
		}
	}
	return false
}

// CountsWork reports whether a name is of an amount of work, such as "requests" or "rows_returned".
func CountsWork(name string) bool {
	if Split(name).Are(" count ") {
		return true
	}
	if strings.HasSuffix(strings.ToLower(name), "flops") {
		return false // as often a speed
	}
	words := Split(name).Without(Statistics + completions + " n no num number count of out returned ")
	if len(words) != 1 || words.Are(Threads+Nodes+RunCounts+" clients connections users ") {
		return false
	}
	return strings.HasSuffix(words[0], "s") && isWork(words[0])
}

// CountsOutput reports whether an amount of work is what a run is for, rather than its means, as steps are.
// Rows that were only scanned are a means.
func CountsOutput(name string) bool {
	const outputs List = " responses transactions records rows documents tests frames images items results "
	words := Split(name)
	return words.Any(outputs) && !words.Any(" scanned searched visited evaluated loaded buffered cached ")
}

// MayBeTotal reports whether a time may be that of a whole run, rather than of each piece of its work.
func MayBeTotal(name string, u unit.Unit) bool {
	const typical = Centres + Extremes + Delays + Latencies + " per each "
	return !strings.Contains(name+u.Name, "/") && !typical.In(name) && !IsPercentile(name)
}

// IsBareAverage reports whether a metric is no more than "mean" or "median". Most such are of times.
func IsBareAverage(name string, u unit.Unit) bool { return u.Name == "" && Centres.Names(name) }

// MayBeCost reports whether a metric with no sure direction is more often than not better low.
func MayBeCost(name string, u unit.Unit) bool {
	return IsBareAverage(name, u) || !u.IsRate() && Split(name).Without(Centres+Totals).Are(" size rtf realtimefactor ")
}

// IsNameless reports whether a metric's name says nothing of what was measured.
func IsNameless(name string) bool { return Split(name).Are(" value val result measurement ") }
