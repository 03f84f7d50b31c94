package main

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/troupe/troupe/internal/api"
	"github.com/troupe/troupe/internal/terminal"
)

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

func newTable(out io.Writer, heading string) *tabwriter.Writer {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, heading)
	return table
}

// oneLine fits a model's or a file's text into a table.
func oneLine(text string) string {
	return strings.Join(strings.Fields(terminal.Plain(text)), " ")
}
