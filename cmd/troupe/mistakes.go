package main

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"

	"github.com/spf13/cobra"

	"github.com/troupe/troupe/internal/api"
)

// explainArguments shows how a command is used where cobra would only count its arguments.
func explainArguments(cmd *cobra.Command) {
	check := cmd.Args
	if check == nil {
		return
	}
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if check(cmd, args) == nil {
			return nil
		}
		fault := "an argument is missing"
		for fitting := range args {
			if check(cmd, args[:fitting]) == nil {
				fault = fmt.Sprintf("%q is not expected here", args[fitting])
			}
		}
		return fmt.Errorf("%s; see `%s --help`\n%s", fault, cmd.CommandPath(), cmp.Or(cmd.Example, "  "+cmd.UseLine()))
	}
}

// explainRefusal says where a command looks for a token, which the gateway cannot know.
func explainRefusal(err error) error {
	if problem, ok := errors.AsType[*api.Problem](err); ok && problem.Status == http.StatusUnauthorized {
		return fmt.Errorf("%w\nRun this in the folder where `troupe serve` runs, or give its --data, or set TROUPE_ADMIN_TOKEN (for a team, TROUPE_CHAT_KEY will do)", err)
	}
	return err
}
