package supervisor

import (
	"regexp"
	"slices"
	"strings"

	"github.com/troupe/troupe/pkg/protocol"
)

// Only a whole message of these words decides. "Yes, but in blue" approves nothing.
var (
	yes = regexp.MustCompile(`^((yes|yeah|yep|yup|y|ok|okay|sure|confirm|confirmed|i confirm|approve|approved|go ahead|do it|correct|sounds good|that s right|order it|place the order|please do) )+(please |thanks |thank you )*$`)
	no  = regexp.MustCompile(`^((no|nope|n|cancel|cancel it|refuse|reject|stop|don t|do not|never mind|nevermind) )+(please |thanks |thank you )*$`)
	gap = regexp.MustCompile(`[\s.,!'’]+`)
)

// readAnswers returns the decisions that a user's message makes on what they were asked.
func readAnswers(asked []protocol.Approval, text string) (decisions []protocol.Decision) {
	words := strings.TrimSpace(gap.ReplaceAllString(strings.ToLower(text), " ")) + " "
	hasOpen := slices.ContainsFunc(asked, func(a protocol.Approval) bool { return a.Open })
	for _, approval := range asked {
		decision := protocol.Decision{Approval: approval.ID, By: protocol.User, Text: text}
		switch {
		case approval.Open:
			decision.Approved = true
		case hasOpen: // a "yes" may be meant for the open question
			continue
		case yes.MatchString(words):
			decision.Approved = true
		case !no.MatchString(words):
			continue
		}
		decisions = append(decisions, decision)
	}
	return decisions
}
