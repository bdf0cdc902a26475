package vocabulary

import "strings"

// Answerers are the programs whose exit code of 1 is an answer: no match, or a difference.
const Answerers List = " grep egrep fgrep zgrep ugrep ggrep rg ag ack diff cmp "

// SumNames are what tools call the row that sums up their others, as they spell it.
var SumNames = [...]string{"TOTAL", "Total", "total", "Totals", "Aggregated", "OVERALL", "Overall", "overall"}

// FatalSignals are the numbers of the signals that usually end a run, and 0 for none.
const FatalSignals List = " 0 6 9 11 15 "

// What shells and runtimes print when a program dies.
var (
	// FaultNames are the signals by which a program brings itself down, and KillNames those that others send.
	FaultNames = [...]string{
		"Segmentation fault", "Bus error", "Illegal instruction", "Illegal hardware instruction",
		"Floating point exception", "Aborted", "Abort trap", "Abort", "Trace/breakpoint trap",
	}
	KillNames = [...]string{"Killed", "Terminated"}
	// CrashOpenings start a runtime's report of an error that nothing caught.
	CrashOpenings = [...]string{
		"Traceback (most recent call last):", `Exception in thread "main"`, "Unhandled exception. ",
		"Unhandled Exception: ", "terminate called ", "libc++abi: terminating", "thread 'main' ", "panic: ",
		"fatal error: ", "FATAL ERROR: ", "*** stack smashing detected", "double free or corruption",
		"# A fatal error has been detected by the Java", "ERROR: LoadError: ", "MPI_ABORT was invoked",
		"Program received signal SIG", "forrtl: severe", "slurmstepd: error: *** ", "slurmstepd: error: Detected ",
	}
	// CrashReports follow a process's name or number, when an assertion or a sanitizer stops it.
	CrashReports = [...]string{": Assertion `", "Assertion failed: ", "==ERROR: AddressSanitizer", "] Check failed: "}
	// ExitReports open what a CI service or Maven prints of a step that failed.
	ExitReports = [...]string{
		"Error: Process completed with exit code", "##[error]Process completed with exit code", "ERROR: Job failed: exit code",
		"BUILD FAILURE",
	}
	// DeviceErrors open a program's report of a GPU's status, which some print even when it is one of DeviceSuccesses.
	DeviceErrors    = [...]string{"CUDA error: ", "CUDA error at ", "CUDA Error: ", "Cuda error: ", "HIP error: ", "GPUassert: "}
	DeviceSuccesses = [...]string{"no error", "No error", "uccess", ": 0", ": none"}
	// LaunchErrors are part of what a shell or loader prints of a program that never started.
	LaunchErrors = [...]string{
		": command not found", ": not found", ": No such file or directory", ": Permission denied",
		": error while loading shared libraries", ": cannot execute", ": no such file or directory", ": permission denied",
	}
)

// SpeaksOfTrouble reports whether a line of a log may say that something went wrong.
func SpeaksOfTrouble(line string) bool {
	const troubles = Failures + " fatal invalid corrupted exhausted interrupted terminated signal refused "
	line = strings.TrimSpace(line)
	words := Split(line)
	isExit := words.Any(" exit exited ") && !words.EndIn(" 0 ")
	return words.Any(troubles) || isExit || strings.HasPrefix(line, "^C") || strings.Contains(strings.ToLower(line), "out of memory")
}

// ErrorMessage returns the words of a line such as "fatal: not a repository", or nil. Programs also call
// a distance from the right answer an error, and go on after some that are none.
func ErrorMessage(line string) Words {
	level, message, _ := strings.Cut(line, ": ")
	if !strings.EqualFold(level, "error") && !strings.EqualFold(level, "fatal") {
		return nil
	}
	words := Split(message)
	hasOther := strings.Contains(message, ", using") || strings.Contains(message, "; using")
	goesOn := hasOther || words.Any(" fallback falling continuing ignored ignoring retrying skipping ")
	if len(words) == 0 || goesOn || isDigit(words[0][0]) || words.Are(" none nil null false ") {
		return nil
	}
	return words
}

// FatalMessage is like ErrorMessage for one that surely ends a program, such as "Error: cannot open input.db".
func FatalMessage(line string) Words {
	words := ErrorMessage(line)
	says := func(phrase string) bool { return strings.Contains(line, phrase) }
	isStop := words.Any(" cannot failed unable refused denied ") || words.StartIn(" could couldn can invalid ") ||
		says("out of memory") || says("timed out") || says("not found")
	if !isStop {
		return nil
	}
	return words
}
