package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/troupe/troupe/pkg/shop"
	"github.com/troupe/troupe/teams"
)

// addCompletions tells the shell what a command's flags take. Without it, the shell offers files.
func addCompletions(cmd *cobra.Command) {
	folders := cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)
	for name, complete := range map[string]cobra.CompletionFunc{
		"data": folders, "teams": folders, "team": completeTeams(shop.Team),
		"log-format": completeWords("text", "json"), "log-level": completeWords("debug", "info", "warn", "error"),
	} {
		_ = cmd.RegisterFlagCompletionFunc(name, complete) // it fails for a flag that the command lacks or inherits
	}
	if !strings.Contains(cmd.Use, " ") {
		cmd.ValidArgsFunction = cobra.NoFileCompletions
	}
}

func completeWords(words ...string) cobra.CompletionFunc {
	return cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)
}

// completeTeams offers the given teams, and those whose files ship.
func completeTeams(names ...string) cobra.CompletionFunc {
	return func(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
		for file := range teams.Files() {
			names = append(names, strings.TrimSuffix(file, ".yaml"))
		}
		return names, cobra.ShellCompDirectiveNoFileComp
	}
}
