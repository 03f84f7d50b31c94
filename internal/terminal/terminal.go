// Package terminal shows turns in a terminal.
package terminal

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"
	"unicode"

	"github.com/troupe/troupe/internal/api"
	"github.com/troupe/troupe/pkg/protocol"
)

// Ask sends a message, and streams the reply to out and the progress to status. If ctx ends first,
// it cancels the turn.
func Ask(ctx context.Context, client api.Client, chat api.Chat, out, status io.Writer) (api.Turn, error) {
	speaking := false
	turn, err := client.Stream(ctx, chat, func(event api.Event) {
		var data api.Text
		_ = json.Unmarshal(event.Data, &data) // only the events below have text
		switch event.Name {
		case api.EventText:
			speaking = true
			fmt.Fprint(out, Plain(data.Text))
		case api.EventReset:
			fmt.Fprint(out, "\n[The reply starts again.]\n")
		case api.EventProgress:
			if !speaking {
				fmt.Fprintln(status, "…", Plain(data.Text))
			}
		}
	})
	if speaking {
		fmt.Fprintln(out)
	}
	if ctx.Err() != nil && turn.ConversationID != "" {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
		defer cancel()
		_ = client.Do(ctx, http.MethodPost, api.ConversationPath(turn.ConversationID)+"/cancel", nil, nil)
	}
	if err == nil {
		fmt.Fprint(out, Plain(footer(turn)))
	}
	return turn, err
}

// Print shows a turn that was not streamed.
func Print(out io.Writer, turn api.Turn) { fmt.Fprint(out, Plain(turn.Reply+"\n"+footer(turn))) }

func footer(turn api.Turn) string {
	var b strings.Builder
	for _, p := range turn.Products {
		stock := "in stock"
		if !p.InStock {
			stock = "sold out"
		}
		fmt.Fprintln(&b, strings.TrimRight(fmt.Sprintf("Product: %s, %s, %s  %s", p.Title, p.Price.In(p.Currency), stock, p.URL), " "))
	}
	for _, c := range turn.Citations {
		fmt.Fprintln(&b, "Source: ", strings.TrimSuffix(c.Source+", "+c.Section, ", "))
	}
	for _, notice := range turn.Notices {
		fmt.Fprintln(&b, "Notice: ", notice)
	}
	for _, a := range turn.Approvals {
		if a.To == protocol.Operator {
			fmt.Fprintf(&b, "Waiting: approval %s, %s\n", a.ID, a.Text)
		}
	}
	if b.Len() == 0 {
		return ""
	}
	return "\n" + b.String()
}

// Plain drops control characters, so that text from a catalog or a model cannot command the terminal.
func Plain(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, text)
}
