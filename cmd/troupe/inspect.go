package main

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/troupe/troupe/internal/api"
	"github.com/troupe/troupe/pkg/protocol"
)

func inspectCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "inspect CONVERSATION", Short: "Show a turn's tasks and costs, or its state at a step", Args: cobra.ExactArgs(1)}
	number := cmd.Flags().Int("turn", 0, "`number` of the turn (default: the latest)")
	step := cmd.Flags().Int("step", 0, "print the state as the step with this `number` began")
	asJSON := cmd.Flags().Bool("json", false, "print all, with each task's input and output, as JSON")
	remote := addRemoteFlags(cmd.Flags())
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		turn, err := remote.turn(cmd.Context(), args[0], *number)
		if err != nil {
			return err
		}
		path := api.ConversationPath(args[0]) + "/turns/" + url.PathEscape(turn.TurnID)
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
