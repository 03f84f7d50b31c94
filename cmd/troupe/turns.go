package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/troupe/troupe/internal/api"
	"github.com/troupe/troupe/internal/terminal"
	"github.com/troupe/troupe/pkg/protocol"
)

// do makes one request of the deployment.
func (f *remoteFlags) do(ctx context.Context, method, path string, in, out any) error {
	client, done, err := f.connect(ctx)
	if err != nil {
		return err
	}
	defer done()
	return client.Do(ctx, method, path, in, out)
}

func conversationPath(id string) string { return "/v1/conversations/" + url.PathEscape(id) }

// turn reads a turn by its number, or the latest if that is zero.
func (f *remoteFlags) turn(ctx context.Context, conversation string, number int) (api.Turn, error) {
	var read api.Conversation
	if err := f.do(ctx, http.MethodGet, conversationPath(conversation), nil, &read); err != nil {
		return api.Turn{}, err
	}
	if number = cmp.Or(number, len(read.Turns)); number < 1 || number > len(read.Turns) {
		return api.Turn{}, fmt.Errorf("--turn: the conversation has turns 1 to %d", len(read.Turns))
	}
	return read.Turns[number-1], nil
}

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
		if err := remote.do(cmd.Context(), http.MethodPost, conversationPath(args[0])+"/approvals/"+url.PathEscape(args[1]), decision, &turn); err != nil {
			return err
		}
		return printTurn(cmd.OutOrStdout(), turn, *asJSON)
	}
	return cmd
}

func (f *remoteFlags) onlyApproval(ctx context.Context, conversation string) (string, error) {
	var read api.Conversation
	if err := f.do(ctx, http.MethodGet, conversationPath(conversation), nil, &read); err != nil {
		return "", err
	}
	var id, listed string
	count := 0
	for _, turn := range read.Turns {
		for _, approval := range turn.Approvals {
			id, listed, count = approval.ID, listed+"\n  "+approval.ID+"  "+oneLine(approval.Text), count+1
		}
	}
	switch count {
	case 0:
		return "", errors.New("the conversation waits for nothing that you may decide")
	case 1:
		return id, nil
	default:
		return "", errors.New("the turn waits for several approvals; name one:" + listed)
	}
}

func forkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "fork CONVERSATION", Short: "Start a new conversation from a step of a past turn", Args: oneArgument("a conversation's id"),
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
		if err := remote.do(cmd.Context(), http.MethodPost, conversationPath(args[0])+"/fork", map[string]any{"turn_id": from.TurnID, "step": *step}, &turn); err != nil {
			return err
		}
		defer fmt.Fprintln(cmd.ErrOrStderr(), "\nThe new conversation is", turn.ConversationID)
		return printTurn(cmd.OutOrStdout(), turn, *asJSON)
	}
	return cmd
}

func inspectCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "inspect CONVERSATION", Short: "Show a turn's tasks and costs, or its state at a step", Args: oneArgument("a conversation's id")}
	number := cmd.Flags().Int("turn", 0, "`number` of the turn (default: the latest)")
	step := cmd.Flags().Int("step", 0, "print the state as the step with this `number` began")
	asJSON := cmd.Flags().Bool("json", false, "print all, with each task's input and output, as JSON")
	remote := addRemoteFlags(cmd.Flags())
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		turn, err := remote.turn(cmd.Context(), args[0], *number)
		if err != nil {
			return err
		}
		path := conversationPath(args[0]) + "/turns/" + url.PathEscape(turn.TurnID)
		if *step != 0 {
			path += "?step=" + strconv.Itoa(*step)
		}
		var inside protocol.Inspection
		switch err := remote.do(cmd.Context(), http.MethodGet, path, nil, &inside); {
		case err != nil:
			return err
		case *asJSON:
			return printJSON(cmd.OutOrStdout(), inside)
		case *step != 0 && inside.State == nil:
			return errors.New("no supervisor has this turn's version of the team, so its state cannot be rebuilt")
		case *step != 0:
			return printJSON(cmd.OutOrStdout(), inside.State)
		default:
			return printInspection(cmd.OutOrStdout(), inside)
		}
	}
	return cmd
}

func printInspection(out io.Writer, inside protocol.Inspection) error {
	fmt.Fprintf(out, "Turn %d of %s, version %d: %s\n\n", inside.Turn.Number, inside.Turn.Team, inside.Version, inside.Turn.Status)
	table := newTable(out, "STEP\tNODE\tTOOK\tTOKENS\tPROMPT\tNOTE")
	var agents []string
	spent := map[string]protocol.Usage{}
	for _, event := range inside.Events {
		task := event.Task
		if event.Kind != protocol.TaskEnded {
			continue
		}
		note := task.Notes[protocol.NoteReason]
		if task.Error != nil {
			note = string(task.Error.Code) + ": " + task.Error.Message
		} else if task.Agent == "" {
			note = string(task.Output)
		}
		fmt.Fprintf(table, "%d\t%s\t%s\t%d\t%s\t%s\n", task.Step, task.Node, task.Took.Round(time.Millisecond), task.Usage.Tokens(), task.Notes[protocol.NotePrompt], oneLine(note))
		if _, known := spent[task.Agent]; !known && task.Agent != "" {
			agents = append(agents, task.Agent)
		}
		spent[task.Agent] = spent[task.Agent].Plus(task.Usage)
	}
	fmt.Fprintln(table, "\nAGENT\tINPUT\tOUTPUT\tCOST")
	for _, name := range agents {
		fmt.Fprintf(table, "%s\t%d\t%d\t%.6f\n", name, spent[name].InputTokens, spent[name].OutputTokens, float64(spent[name].CostMicros)/1e6)
	}
	for _, approval := range inside.Turn.Approvals {
		fmt.Fprintf(table, "\nWaiting for the %s: approval %s, %s\n", approval.To, approval.ID, oneLine(approval.Text))
	}
	return table.Flush()
}

func printTurn(out io.Writer, turn api.Turn, asJSON bool) error {
	if asJSON {
		return json.NewEncoder(out).Encode(turn)
	}
	terminal.Print(out, turn)
	return nil
}

func printJSON(out io.Writer, value any) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// oneLine fits a model's or a file's text into a table.
func oneLine(text string) string {
	return strings.Join(strings.Fields(terminal.Plain(text)), " ")
}
