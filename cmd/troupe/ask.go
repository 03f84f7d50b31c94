package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/troupe/troupe/internal/api"
	"github.com/troupe/troupe/internal/terminal"
	"github.com/troupe/troupe/pkg/protocol"
)

func askCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "ask TEXT",
		Short:   "Send a team one message",
		Example: "  troupe ask 'waterproof boots under $120, and can I return them?'\n  troupe ask --image boots.jpg 'something like this'",
	}
	var chat api.Chat
	conversationFlags(cmd, &chat)
	images := cmd.Flags().StringArray("image", nil, "photo `file` to send; may repeat")
	asJSON := cmd.Flags().Bool("json", false, "print the turn as JSON")
	remote := addRemoteFlags(cmd.Flags())
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		chat.Message = strings.Join(args, " ")
		if chat.Message == "" && len(*images) == 0 {
			return errors.New(`give a message, as in: troupe ask "a tent for two"`)
		}
		if chat.Images, err = api.ReadImages(*images); err != nil {
			return err
		}
		client, done, err := remote.connect(cmd.Context())
		if err != nil {
			return err
		}
		defer done()
		var turn api.Turn
		if *asJSON {
			if turn, err = client.Stream(cmd.Context(), chat, func(api.Event) {}); err == nil {
				err = json.NewEncoder(cmd.OutOrStdout()).Encode(turn)
			}
		} else if turn, err = terminal.Ask(cmd.Context(), client, chat, cmd.OutOrStdout(), cmd.ErrOrStderr()); err == nil {
			fmt.Fprintln(cmd.ErrOrStderr(), "\nTo go on, add: --conversation", turn.ConversationID)
		}
		if err == nil && turn.Status == protocol.StatusFailed {
			return errors.New("the turn failed")
		}
		return err
	}
	return cmd
}

func chatCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "chat", Short: "Talk to a team", Args: cobra.NoArgs}
	var chat api.Chat
	conversationFlags(cmd, &chat)
	remote := addRemoteFlags(cmd.Flags())
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		client, done, err := remote.connect(cmd.Context())
		if err != nil {
			return err
		}
		defer done()
		return terminal.Chat(cmd.Context(), client, chat, cmd.InOrStdin(), cmd.OutOrStdout(), cmd.ErrOrStderr())
	}
	return cmd
}

func conversationFlags(cmd *cobra.Command, chat *api.Chat) {
	cmd.Flags().StringVar(&chat.Team, "team", "", "`name` of the team (default: shop)")
	cmd.Flags().StringVar(&chat.ConversationID, "conversation", "", "`id` of a conversation to go on with")
}
