package vocabulary

import (
	"strings"

	"benchbook/generator/unit"
)

// The spellings of counters and clocks, as keys, best first.
const (
	Instructions List = " instructions instructions_op insns instr inst_retired_any "
	Cycles       List = " cycles cpu_cycles cycles_op "
	CPUTimes     List = " task_clock cpu_clock cpu_time "
	WallTimes    List = " elapsed elapsed_time time_elapsed wall wall_time real real_time time seconds duration_time "
)

// Interruptions count what the scheduler did to a process, which differs severalfold between runs.
const Interruptions List = " switches migrations "

// Timings are times, or follow from one, so they never repeat exactly.
const Timings = Durations + " clock cycles throughput samples ns us ms sec seconds "

// A MissRate is the share of some accesses that missed, with the spellings of both counters.
type MissRate struct {
	Name             string
	Misses, Accesses List
}

// MissRates returns the rates that follow from hardware counters.
func MissRates() []MissRate {
	return []MissRate{
		{Name: "branch_miss_rate", Misses: " branch_misses ", Accesses: " branches branch_instructions "},
		{Name: "cache_miss_rate", Misses: " cache_misses ", Accesses: " cache_references cache_refs "},
		{Name: "l1_miss_rate", Misses: " l1_dcache_load_misses ", Accesses: " l1_dcache_loads "},
		{Name: "llc_miss_rate", Misses: " llc_load_misses ", Accesses: " llc_loads "},
		{Name: "dtlb_miss_rate", Misses: " dtlb_load_misses ", Accesses: " dtlb_loads "},
	}
}

// IsCounted tells allocations and sizes, which are the same on every run, from readings of
// memory in use, which are not.
func IsCounted(name string, u unit.Unit) bool {
	name = strings.ToLower(name)
	switch {
	case u.IsRate() || u.IsTime():
		return false
	case u.Base == unit.Bytes:
		return List(" size alloc length ").within(name) && !List(" rss peak resident heap ").within(name) || name == "bytes"
	}
	return u.Base == unit.Allocs || List(" allocs allocations ").within(name)
}

// CountsHarm reports whether a metric is a number of errors, retries or the like.
func CountsHarm(name string, u unit.Unit) bool {
	return (!u.Known() || u.Base == unit.Count) && Split(name).Without(" op count total num n ").EndIn(harms)
}
