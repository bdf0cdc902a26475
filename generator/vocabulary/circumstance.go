package vocabulary

// Words for where, when and from what a run was made.
const (
	// Hosts name one computer. Their values are private.
	Hosts List = " host hostname nodename fqdn computername "
	// Machines name the computer or a part of it. A column of measurements, such as "cpu_time", may hold one too.
	Machines = Hosts + " machine runner platform hardware cpu processor gpu os arch architecture goos goarch "
	// Toolchains name what built or ran the code.
	Toolchains List = " runtime compiler toolchain "
	Commits    List = " commit sha "
	Branches   List = " branch "
	Versions   List = " version ver "
	// Releases label points of a history that sort as version numbers.
	Releases      = Versions + " release tag "
	Clocks   List = " timestamp date datetime ts "
	// Circumstances do not block pairing while they are constant within each side.
	Circumstances = Machines + Toolchains + Commits + Branches + " date "
	// Revisions change with the code. Along a history they describe a point, and are no part of a series' identity.
	Revisions = Commits + Branches + Toolchains + Releases + " hash rev revision subject message author build "
	// Points are nouns for one point of a history, fit for a sentence.
	Points List = " commit version release date day build revision "
	// Dates are the keys of the columns that date a point of a history, best first.
	Dates List = " commit_date committer_date commit_time author_date date datetime timestamp "
	// MainBranches are the usual names of a repository's main branch, likeliest first.
	MainBranches List = " main master trunk "
)

// IsMachine reports whether a change in the named label is a change of machine.
// Readers report the number of processors as "procs".
func IsMachine(name string) bool { return (Machines + " procs ").In(name) }
