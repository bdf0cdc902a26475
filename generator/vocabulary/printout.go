package vocabulary

import "benchbook/generator/unit"

// Words of the lines that programs print around their figures.
const (
	// Connectives join a name to its figure, as in "sorting took about 3 ms".
	Connectives List = " took take takes taken taking in for of is was were the a an at to with using and on by about approx " +
		"approximately has had needed required spent ran completed finished done executed measured => de del "
	// Participles are those that do not end in "ed", and say what was done before a time was taken.
	Participles List = " found built sent read written lost ready complete up "
	// Openings announce a case, as in "Running quicksort".
	Openings List = " running testing benchmarking starting measuring executing profiling evaluating results result "
	// Closings start a line that says no more than that something ended, or is being made ready.
	Closings List = " done finished finishing completed complete ended saved saving wrote writing written loading loaded warming " +
		"generating generated initializing initialising preparing cleaning compiling waiting please press note warning "
	// Confirmations end a line that says that the case above it went well.
	Confirmations List = " done finished completed complete verified validated passed ok correct correctly successfully "
	// Fillers say nothing of a case when they are all that a title has.
	Fillers = Openings + Closings + " benchmark benchmarks test tests performance summary statistics stats report start " +
		"end all up successfully output metrics timing timings analysis final "
	// Stages are numbered at the start of a title.
	Stages List = " phase part section experiment scenario benchmark test "
	// Tries are numbered titles that may count either repeats or inputs.
	Tries List = " test experiment measurement execution "
	// Figures are what a writer calls the contents of all the tables.
	Figures List = " numbers values figures results times timings measurements "
	// Answers name what a program computed, as opposed to how fast.
	Answers List = " result answer sum checksum crc crc32 hash digest expected solution output pi integral "
	// Verifications name the verdict on an answer.
	Verifications List = " check verify verification validation valid correctness test "
	// Memories are whole names for what a machine has installed.
	Memories List = " memory ram mem totalmemory systemmemory vram "
	// Stoppings are ways to end work early, with their words run together.
	Stoppings List = " gaveup stopped cancelled canceled interrupted terminated "
	// Conclusions head a program's own conclusion from its figures.
	Conclusions List = " winner fastest slowest best worst conclusion verdict recommendation observation warning help "
	// Recaps head a part that sums up the results above it.
	Recaps List = " summary comparison recap ranking conclusion "
	// Drivers start a command that was pasted without its prompt.
	Drivers List = " sudo taskset numactl mpirun mpiexec srun docker python python3 npx " +
		"ruby node deno bun cargo java julia mix k6 hey oha wrk wrk2 ab locust jmeter autocannon bombardier " +
		"pgbench sysbench fio iperf3 redis-benchmark memtier_benchmark "
	// Allowances make a setting of a time or a rate.
	Allowances List = " timeout limit interval deadline budget target threshold "
	// Ticks are units of a clock that does not count seconds.
	Ticks List = " cycles cycle cyc ticks clocks cpb "
	// TimeLetters stand for a time where they have fractions.
	TimeLetters List = " t dt "
	// Preparations are timed beside the alternatives, and are none of them.
	Preparations List = " initialization initialisation init setup warmup loading load generation allocation " +
		"preprocessing teardown cleanup "
	// ShellClocks are the times that a shell reports of a command.
	ShellClocks List = " real user sys system elapsed wall "
	// WallClocks time the whole of a run, beside the clocks of the Processors that it used.
	WallClocks List = " wall real "
	Processors List = " cpu gpu cuda "
	// Shares start the names of a profiler's clocks, which all run for one piece of work.
	Shares List = " self inclusive exclusive "
	// Ranks are the percentiles that people print. A tenth or a half is as often a setting.
	Ranks List = " 50 75 90 95 98 99 99.5 99.9 99.99 99.999 "
	// Tags are those of HTML that stand around pasted output.
	Tags List = " pre code details summary br div p img "
	// Commentaries head what a person wrote about the results.
	Commentaries = Notes + " methodology observations observation conclusions takeaways caveats interpretation "
	// Pronouns and other small words are used by people, and seldom printed by programs.
	Pronouns List = " i we you it its our they this that these which but so because could would should also very " +
		"than probably only just "
	// Deeds stand before a count of the work that was done.
	Deeds List = " did ran processed completed performed executed handled "
	// Comparatives mark a remark that sets a figure against another.
	Comparatives List = " faster slower improvement better worse vs target expected limit budget "
	// PlainTimes are all the words of a name such as "elapsed time", which says no more than "time".
	PlainTimes List = " time elapsed execution exec running run runtime duration "
	// Alarms end the words before an error's message.
	Alarms List = " error exception panic fatal warning "
	// Ordinals count the files of repeats in words.
	Ordinals List = " first second third fourth fifth one two three four five again rerun retry copy final last latest "
	// Calendar has the words of a date.
	Calendar List = " mon tue wed thu fri sat sun jan feb mar apr may jun jul aug sep oct nov dec am pm " +
		"utc gmt cet cest est edt cst cdt pst pdt ist jst bst started run "
	// measures qualify a measurement without saying what it is of.
	measures = Statistics + " execution exec running processing computation compute real user sys system clock peak usage " +
		"used per op ops operation call iteration run second sec rate standard dev best worst fastest slowest overall " +
		"percentile variance factor minimal maximal ejecución ejecucion execução execucao promedio médio "
)

// Multiplier returns the prefix that a word such as "million" stands for, or "".
func Multiplier(word string) string {
	switch word {
	case "k", "K", "thousand":
		return "K"
	case "M", "million", "Million":
		return "M"
	case "G", "billion", "Billion":
		return "G"
	}
	return ""
}

// DescribesMeasurement reports whether a word says what kind of figure follows, like "average" and
// "latency", rather than what was measured, like "quicksort".
func DescribesMeasurement(word string) bool {
	return describes(word, func(w string) bool { return Better(w, unit.Unit{}) != unit.Unknown })
}

// DescribesTime is like DescribesMeasurement for a figure that is known to be a time.
// Beside one, a word such as "heap" or "gc" says what was timed.
func DescribesTime(word string) bool {
	return describes(word, func(w string) bool { return Durations.Has(w) || isCompoundExpense(w) })
}

func describes(word string, isNoun func(string) bool) bool {
	if _, quantity, isPercentile := ParsePercentile(word); isPercentile && quantity == "" {
		return true // "p99.9" is one word
	}
	words := Split(word)
	for _, w := range words {
		isUnit := len(w) > 1 && unit.Parse(w).Known()
		if !measures.Has(w) && !IsPercentile(w) && !isNoun(w) && !isUnit {
			return false
		}
	}
	return len(words) > 0
}
