package vocabulary

// Small words that qualify the noun of a column's name.
const (
	// Auxiliaries make a yes or a no of a name: "is_ok".
	Auxiliaries List = " is has was did "
	Negations   List = " no without "
	// Numberings make an ordinal of a name, "run_no", or are one by themselves.
	Numberings List = " no nr "
	Subscripts List = " index idx "
	// Quantifiers make a count of a name: "num_threads".
	Quantifiers List = " num n nb "
	Ends        List = " start end "
	// Messages make the text of a name: "error_msg".
	Messages List = " msg message "
	// Coordinates are letters that more often name a result than a setting.
	Coordinates List = " t y "
)

// Words for what a row says of its run.
const (
	Tallies List = " n count "
	// Engagements are what has an id of its own for each run, besides Repeats.
	Engagements List = " job request trace session "
	// Mishaps name a column that is empty unless a run failed.
	Mishaps List = " error err exception failure "
	// Signers name who made a file, or with what right, and so spoil a title.
	Signers List = " username author password secret "
	// Compressors are what a compressor does, as the name of its time or speed.
	Compressors List = " compress encode "
)
