package main

import (
	"fmt"
	"net/http"

	"github.com/spf13/cobra"

	"github.com/troupe/troupe/internal/api"
)

func forkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "fork CONVERSATION", Short: "Start a new conversation from a step of a past turn", Args: cobra.ExactArgs(1),
		Long: "Start a new conversation from a step of a past turn. Earlier steps keep their results.\nAnything that would act on the outside world waits for the operator.",
	}
	number := cmd.Flags().Int("turn", 0, "`number` of the turn (default: the latest)")
	step := cmd.Flags().Int("step", 1, "`number` of the first step to run again")
	asJSON := cmd.Flags().Bool("json", false, "print the new turn as JSON")
	remote := addRemoteFlags(cmd.Flags())
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		from, err := remote.turn(cmd.Context(), args[0], *number)
		if err != nil {
			return err
		}
		var turn api.Turn
		if err := remote.do(cmd.Context(), http.MethodPost, api.ConversationPath(args[0])+"/fork", map[string]any{"turn_id": from.TurnID, "step": *step}, &turn); err != nil {
			return err
		}
		defer fmt.Fprintln(cmd.ErrOrStderr(), "\nThe new conversation is", turn.ConversationID)
		return printTurn(cmd.OutOrStdout(), turn, *asJSON)
	}
	return cmd
}
