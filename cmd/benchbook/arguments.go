package main

import (
	"os"
	"strings"

	"github.com/spf13/cobra"

	"benchbook/generator/diag"
)

// asUsed checks a command's arguments against its usage line, such as "new ID FILE...".
func asUsed(cmd *cobra.Command, args []string) error {
	usage, _, _ := strings.Cut(cmd.Use, " -")
	wanted := strings.Fields(usage)[1:]
	fail := func(format string, a ...any) error {
		return diag.Position{}.Errorf(format, a...).
			WithHint("for example: " + strings.TrimSpace(strings.Split(cmd.Example, "\n")[0]))
	}
	if len(args) > 0 && wanted[0] == "ID" && strings.Contains(args[0], ".") {
		if info, err := os.Stat(args[0]); err == nil && info.Mode().IsRegular() {
			return fail("%s takes an experiment's id first, and %s is a file", cmd.Name(), args[0])
		}
	}
	if len(args) < len(wanted) || len(args) > len(wanted) && !strings.HasSuffix(usage, "...") {
		return fail("the usage is: benchbook %s", cmd.Use)
	}
	return nil
}
