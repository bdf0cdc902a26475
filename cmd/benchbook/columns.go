package main

import (
	"strings"

	"github.com/spf13/cobra"

	"benchbook/generator/config"
	"benchbook/generator/diag"
	"benchbook/generator/unit"
)

// columnFlags say what a file leaves unsaid of its columns, as column blocks do in a config.
type columnFlags struct{ units, directions, ignored []string }

func (f *columnFlags) addTo(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringSliceVar(&f.units, "unit", nil, "name the unit of a metric's values, as `metric=unit`; may be repeated")
	flags.StringSliceVar(&f.directions, "better", nil, "which way is better, as `metric=lower` or higher; may be repeated")
	flags.StringSliceVar(&f.ignored, "ignore", nil, "leave out this `column`; may be repeated")
}

// blocks checks the flags, once they are parsed. Units come first, since each implies a direction.
func (f *columnFlags) blocks() (blocks []config.Column, err error) {
	var problems diag.List
	for _, text := range f.units {
		name, value := cutAssignment(text)
		if name == "" {
			problems.Add(diag.Position{}.Errorf("--unit %q names no metric", text).WithHint("write it as time=ms"))
		}
		blocks = append(blocks, config.Column{Name: name, Unit: new(unit.Parse(value))})
	}
	for _, text := range f.directions {
		name, value := cutAssignment(text)
		better := unit.ParseDirection(value)
		if name == "" || better.String() != value {
			problems.Add(diag.Position{}.Errorf("--better is %q", text).
				WithHint("write it as cost=lower or score=higher"))
		}
		blocks = append(blocks, config.Column{Name: name, Better: &better})
	}
	return blocks, problems.Err()
}

// cutAssignment splits at the last "=", since a metric's name may hold one. With none, the name is empty.
func cutAssignment(text string) (name, value string) {
	cut := strings.LastIndexByte(text, '=')
	return text[:max(cut, 0)], text[cut+1:]
}

// amend adds what the flags say to an experiment that was made from a command line.
func (f *columnFlags) amend(e *config.Experiment) (err error) {
	for i := range e.Data {
		e.Data[i].Ignore = f.ignored
	}
	e.Columns, err = f.blocks()
	return err
}
