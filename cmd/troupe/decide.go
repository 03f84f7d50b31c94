package main

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"

	"github.com/spf13/cobra"

	"github.com/troupe/troupe/internal/api"
)

func decideCommand(approved bool) *cobra.Command {
	cmd := &cobra.Command{Use: "refuse CONVERSATION [APPROVAL]", Short: "Refuse what a turn waits for", Args: cobra.RangeArgs(1, 2)}
	var edit string
	if approved {
		cmd.Use, cmd.Short = "approve CONVERSATION [APPROVAL]", "Approve what a turn waits for"
		cmd.Flags().StringVar(&edit, "arguments", "", "`JSON` to use in place of the proposed arguments; for the operator")
	}
	cmd.Long = cmd.Short + ". APPROVAL is needed only if it waits for several."
	text := cmd.Flags().String("text", "", "the reason for a refusal, or the answer to a question")
	asJSON := cmd.Flags().Bool("json", false, "print the turn as JSON")
	remote := addRemoteFlags(cmd.Flags())
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if edit != "" && !json.Valid([]byte(edit)) {
			return errors.New(`--arguments is not JSON; write it as '{"name": "value"}'`)
		}
		if len(args) == 1 {
			only, err := remote.onlyApproval(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			args = append(args, only)
		}
		var turn api.Turn
		decision := api.Decision{Approved: &approved, Text: *text, Arguments: json.RawMessage(edit)}
		if err := remote.do(cmd.Context(), http.MethodPost, api.ConversationPath(args[0])+"/approvals/"+url.PathEscape(args[1]), decision, &turn); err != nil {
			return err
		}
		return printTurn(cmd.OutOrStdout(), turn, *asJSON)
	}
	return cmd
}

func (f *remoteFlags) onlyApproval(ctx context.Context, conversation string) (string, error) {
	var read api.Conversation
	if err := f.do(ctx, http.MethodGet, api.ConversationPath(conversation), nil, &read); err != nil {
		return "", err
	}
	var ids []string
	var listed string
	for _, turn := range read.Turns {
		for _, approval := range turn.Approvals {
			ids = append(ids, approval.ID)
			listed += "\n  " + approval.ID + "  " + oneLine(approval.Text)
		}
	}
	switch len(ids) {
	case 0:
		return "", errors.New("the conversation waits for nothing that you may decide")
	case 1:
		return ids[0], nil
	default:
		return "", errors.New("the turn waits for several approvals; name one:" + listed)
	}
}
