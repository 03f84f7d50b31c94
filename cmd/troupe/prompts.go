package main

import (
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/troupe/troupe/internal/api"
	"github.com/troupe/troupe/internal/prompts"
)

// promptAction is a subcommand of `troupe prompts`.
type promptAction func(cmd *cobra.Command, remote *remoteFlags, args []string) error

func promptsCommand() *cobra.Command {
	sub := func(use, short string, args cobra.PositionalArgs, act promptAction) *cobra.Command {
		cmd := &cobra.Command{Use: use, Short: short, Args: args}
		remote := addRemoteFlags(cmd.Flags())
		cmd.RunE = func(cmd *cobra.Command, args []string) error { return act(cmd, remote, args) }
		return cmd
	}
	cmd := sub("prompts", "List and override the prompts of a running deployment", cobra.NoArgs, listPrompts)
	cmd.Example = "  troupe prompts show synth > synth.txt\n  troupe prompts put synth synth.txt\n  troupe prompts split synth builtin=90 v1=10\n  troupe prompts rollback synth"
	cmd.AddCommand(
		sub("list", "List the prompts, their versions and who gets which", cobra.NoArgs, listPrompts),
		sub("show PROMPT [VERSION]", "Print a prompt's built-in text, or a version of it", cobra.RangeArgs(1, 2), showPrompt),
		sub("put PROMPT FILE", "Store a new version, which gets no traffic until a split names it", cobra.ExactArgs(2), putPrompt),
		sub("split PROMPT VERSION[=WEIGHT]...", "Share conversations between versions", cobra.MinimumNArgs(2), splitPrompt),
		sub("rollback PROMPT", "Undo the latest split", cobra.ExactArgs(1), rollBackPrompt),
	)
	return cmd
}

func readPrompts(cmd *cobra.Command, remote *remoteFlags) ([]api.Prompt, error) {
	var answer api.Prompts
	err := remote.do(cmd.Context(), http.MethodGet, "/v1/prompts", nil, &answer)
	return answer.Prompts, err
}

func listPrompts(cmd *cobra.Command, remote *remoteFlags, _ []string) error {
	list, err := readPrompts(cmd, remote)
	if err != nil {
		return err
	}
	table := newTable(cmd.OutOrStdout(), "PROMPT\tVERSIONS\tIN FORCE")
	for _, p := range list {
		versions := []string{prompts.Builtin}
		for _, version := range p.Versions {
			versions = append(versions, version.ID)
		}
		fmt.Fprintf(table, "%s\t%s\t%s\n", p.Name, strings.Join(versions, ","), shares(p.Split))
	}
	return table.Flush()
}

func shares(split prompts.Split) string {
	total := 0
	for _, weight := range split {
		total += weight
	}
	var parts []string
	for _, version := range slices.Sorted(maps.Keys(split)) {
		parts = append(parts, fmt.Sprintf("%s %.4g%%", version, 100*float64(split[version])/float64(total)))
	}
	return strings.Join(parts, ", ")
}

func showPrompt(cmd *cobra.Command, remote *remoteFlags, args []string) error {
	list, err := readPrompts(cmd, remote)
	if err != nil {
		return err
	}
	name, id := args[0], prompts.Builtin
	if len(args) > 1 {
		id = args[1]
	}
	for _, p := range list {
		for _, version := range append(p.Versions, prompts.Version{ID: prompts.Builtin, Text: p.Builtin}) {
			if p.Name == name && version.ID == id {
				_, err = fmt.Fprintln(cmd.OutOrStdout(), strings.TrimSuffix(version.Text, "\n"))
				return err
			}
		}
	}
	return fmt.Errorf("there is no version %q of a prompt %q; `troupe prompts` lists them", id, name)
}

func promptPath(name, action string) string {
	return "/v1/prompts/" + url.PathEscape(name) + "/" + action
}

func putPrompt(cmd *cobra.Command, remote *remoteFlags, args []string) error {
	text, err := os.ReadFile(args[1])
	if err != nil {
		return err
	}
	if !utf8.Valid(text) {
		return fmt.Errorf("%s is not UTF-8; save it in that encoding", args[1])
	}
	var version prompts.Version
	if err := remote.do(cmd.Context(), http.MethodPost, promptPath(args[0], "versions"), api.Text{Text: string(text)}, &version); err != nil {
		return err
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "Stored as %s. To use it: troupe prompts split %s %[1]s\n", version.ID, args[0])
	return err
}

func splitPrompt(cmd *cobra.Command, remote *remoteFlags, args []string) (err error) {
	split := prompts.Split{}
	for _, arg := range args[1:] {
		version, weight, weighed := strings.Cut(arg, "=")
		if !weighed && len(args) == 2 { // a version alone needs no weight
			weight = "1"
		}
		if split[version], err = strconv.Atoi(strings.TrimSuffix(weight, "%")); err != nil {
			return fmt.Errorf("%q: give each version a whole number as its weight, as in builtin=90 v1=10", arg)
		}
	}
	if err := remote.do(cmd.Context(), http.MethodPut, promptPath(args[0], "split"), api.Split{Split: split}, nil); err != nil {
		return err
	}
	return printSplit(cmd.OutOrStdout(), args[0], split)
}

func rollBackPrompt(cmd *cobra.Command, remote *remoteFlags, args []string) error {
	var answer api.Split
	if err := remote.do(cmd.Context(), http.MethodPost, promptPath(args[0], "rollback"), nil, &answer); err != nil {
		return err
	}
	return printSplit(cmd.OutOrStdout(), args[0], answer.Split)
}

func printSplit(out io.Writer, name string, split prompts.Split) error {
	_, err := fmt.Fprintf(out, "In force for %s: %s\n", name, shares(split))
	return err
}
