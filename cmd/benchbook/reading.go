package main

import (
	"regexp"
	"strconv"

	"github.com/spf13/cobra"

	"benchbook/generator/config"
	"benchbook/generator/diag"
	"benchbook/generator/read/source"
)

// readingFlags override what the readers would guess.
type readingFlags struct {
	dimensions, metrics []string
	descriptions        []string
	decimal, pattern    string
	requests            source.Choice
}

// addReadingFlags gives a command the flags that say how to read its files.
func addReadingFlags(cmd *cobra.Command) *readingFlags {
	f := &readingFlags{}
	flags := cmd.Flags()
	flags.StringSliceVar(&f.dimensions, "dimension", nil, "read this `column` as a dimension")
	flags.StringSliceVar(&f.metrics, "metric-column", nil, "read this `column` as a metric")
	flags.StringVar(&f.decimal, "decimal", "", "the decimal `mark`, . or , (default: tell from the numbers)")
	flags.StringVar(&f.pattern, "pattern", "", "read lines by the named groups of this `regexp`")
	flags.StringArrayVar(&f.descriptions, "description",
		nil, "read the format that this TOML `file` describes; may be repeated")
	flags.BoolFunc("requests", "take each row for a request, and give percentiles; =false never does", func(text string) error {
		yes, err := strconv.ParseBool(text)
		f.requests = source.Choose(yes)
		return err
	})
	return f
}

// options checks the flags, once they are parsed.
func (f *readingFlags) options() (source.Options, error) {
	opts := source.Options{Dimensions: f.dimensions, Metrics: f.metrics, Requests: f.requests}
	var problems diag.List
	switch f.decimal {
	case "":
	case ".", ",":
		opts.Decimal = f.decimal[0]
	default:
		problems.Add(diag.Position{}.Errorf("--decimal is %q", f.decimal).WithHint(`it must be "." or ","`))
	}
	if f.pattern != "" {
		var err error
		if opts.Pattern, err = regexp.Compile(f.pattern); err != nil {
			problems.Add(diag.Position{}.Errorf("--pattern: %v", err))
		}
	}
	for _, name := range f.descriptions {
		format, err := config.CommandLineFiles(nil).Format(name)
		problems.Add(err)
		opts.Formats = append(opts.Formats, format)
	}
	return opts, problems.Err()
}

// optionsHere is like options for a command that reads files itself. It adds the formats that the
// working folder describes, as the run of an experiment would.
func (f *readingFlags) optionsHere() (source.Options, error) {
	opts, err := f.options()
	if err != nil {
		return opts, err
	}
	described, _, err := config.CommandLineFiles(nil).Formats()
	opts.Formats = append(opts.Formats, described...)
	return opts, err
}
