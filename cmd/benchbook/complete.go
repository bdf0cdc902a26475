package main

import (
	"strings"

	"github.com/spf13/cobra"

	"benchbook/generator/config"
	"benchbook/generator/diag"
)

// completeID offers the site's experiments as a command's first argument, and files after it.
// The command must have the config flag.
func completeID(cmd *cobra.Command, args []string, typed string) (ids []cobra.Completion, _ cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveDefault
	}
	if project, _ := config.Load(cmd.Flag("config").Value.String()); project != nil {
		defer project.Files.Close()
		for _, e := range project.Experiments {
			if strings.HasPrefix(e.ID, typed) {
				ids = append(ids, cobra.CompletionWithDesc(e.ID, diag.Printable(e.Title)))
			}
		}
	}
	return ids, cobra.ShellCompDirectiveNoFileComp
}

// addCompletions completes the arguments and flags that several commands share.
func addCompletions(root *cobra.Command) {
	root.InitDefaultCompletionCmd()
	for _, cmd := range root.Commands() {
		if cmd.Name() == "completion" {
			cmd.Example = "  source <(benchbook completion bash)\n  benchbook completion fish | source"
		}
		if strings.HasPrefix(cmd.Use, cmd.Name()+" ID") && cmd.ValidArgsFunction == nil {
			cmd.ValidArgsFunction = completeID
		}
		if cmd.Flag("decimal") != nil {
			cmd.RegisterFlagCompletionFunc("decimal",
				cobra.FixedCompletions([]string{".", ","}, cobra.ShellCompDirectiveNoFileComp))
		}
	}
}
