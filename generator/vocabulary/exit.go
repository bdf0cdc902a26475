package vocabulary

// Answerers are the programs whose exit code of 1 is an answer: no match, or a difference.
const Answerers List = " grep egrep fgrep zgrep ugrep ggrep rg ag ack diff cmp "

// SumNames are what tools call the row that sums up their others, as they spell it.
var SumNames = [...]string{"TOTAL", "Total", "total", "Totals", "Aggregated", "OVERALL", "Overall", "overall"}

// FatalSignals are the numbers of the signals that usually end a run, and 0 for none.
const FatalSignals List = " 0 6 9 11 15 "
