package terminal

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/troupe/troupe/internal/api"
)

const chatHelp = "Type a message. /image FILE adds a photo to the next one, /new starts over, and /quit ends."

// Chat holds a conversation, a line of in at a time, until in or ctx ends.
func Chat(ctx context.Context, client api.Client, chat api.Chat, in io.Reader, out, status io.Writer) error {
	fmt.Fprintln(status, chatHelp)
	lines := readLines(ctx, in)
	for {
		fmt.Fprint(status, "\n> ")
		var line string
		var open bool
		select {
		case line, open = <-lines:
		case <-ctx.Done():
		}
		var err error
		switch command, argument, _ := strings.Cut(strings.TrimSpace(line), " "); {
		case !open || command == "/quit":
			return nil
		case command == "/new":
			chat = api.Chat{Team: chat.Team}
		case command == "/image":
			var images []string
			// A file that is dropped on a terminal comes in quotes.
			images, err = api.ReadImages([]string{strings.Trim(argument, ` "'`)})
			chat.Images = append(chat.Images, images...)
		case strings.HasPrefix(command, "/"):
			fmt.Fprintln(status, chatHelp)
		case command != "" || len(chat.Images) > 0:
			var turn api.Turn
			chat.Message = line
			turn, err = Ask(ctx, client, chat, out, status)
			chat = api.Chat{Team: chat.Team, ConversationID: cmp.Or(turn.ConversationID, chat.ConversationID)}
		}
		if err != nil && ctx.Err() == nil {
			fmt.Fprintln(status, "Error:", Plain(err.Error()))
		}
	}
}

// readLines reads beside the conversation, since a read from a terminal cannot be interrupted.
func readLines(ctx context.Context, in io.Reader) <-chan string {
	lines := make(chan string)
	go func() {
		defer close(lines)
		for reader := bufio.NewReader(in); ; {
			line, err := reader.ReadString('\n')
			if line == "" && err != nil {
				return
			}
			select {
			case lines <- strings.TrimSpace(line):
			case <-ctx.Done():
				return
			}
		}
	}()
	return lines
}
