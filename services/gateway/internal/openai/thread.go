package openai

import (
	"context"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/services/gateway/internal/desk"
)

// A client that only resends its history holds no secret: two shoppers can type the same words and
// get the same reply. So a history alone never leads into a conversation. Its message starts a new
// one, which inherits what the team remembered after that very history. A turn that waits for its
// user must be answered in its own conversation, so its reply ends with a reference that holds the id.

var reference = regexp.MustCompile(`\s*\(Reference: ([A-Z2-7]{26})-([0-9]{1,9})\)$`)

func newReference(conversationID string, turn protocol.Turn) string {
	return fmt.Sprintf("(Reference: %s-%d)", conversationID, turn.Number)
}

// placeInThread makes a message answer the turn that its history refers to, or else follow that history.
func (h door) placeInThread(ctx context.Context, chat *desk.Chat, said dialogue, past digest) error {
	if len(said.past) == 0 {
		return nil
	}
	if ref := reference.FindStringSubmatch(said.past[len(said.past)-1].reply); ref != nil {
		number, _ := strconv.Atoi(ref[2]) // the pattern admits only digits
		if answers, err := h.answers(ctx, ref[1], number, said); answers || err != nil {
			// Under this key, a "yes" that is sent again gets the same turn and cannot confirm twice.
			chat.ConversationID, chat.IdempotencyKey = ref[1], "answer to turn "+ref[2]
			return err
		}
	}
	chat.History, chat.Follows = said.history(), h.trail.find(ctx, past)
	return nil
}

// answers reports whether the message answers the given turn, or repeats the message that did. The
// turn must be the one that the client shows, since a model could have been led to write a reference.
func (h door) answers(ctx context.Context, conversationID string, number int, said dialogue) (bool, error) {
	turns, err := h.Client.Conversation(conversationID).Turns(ctx)
	if protocol.CodeOf(err) == protocol.NotFound {
		return false, nil
	}
	if number < 1 || number > len(turns) {
		return false, err
	}
	asking, shown := turns[number-1], said.past[len(said.past)-1]
	if asking.Message != shown.text || !strings.HasPrefix(standing(shown.reply), strings.TrimSpace(asking.Reply)) {
		return false, nil
	}
	if number == len(turns) {
		return asking.Status == protocol.StatusWaiting, nil
	}
	return turns[number].Message == said.text, nil
}
