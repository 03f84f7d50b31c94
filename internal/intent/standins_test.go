package intent

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/pkg/shop"
)

func TestAQuestionOnANamedProductIsStillEnglish(t *testing.T) {
	cards := []shop.Card{{ID: "a", Title: "Skyfell 2-Person Tent"}, {ID: "b", Title: "Tarnside Tent"}, {ID: "c", Title: "Emberlite Stove"}, {ID: "d", Title: "Zorblax"}}
	for message, want := range map[string]string{
		"What isn't covered by the Tarnside Tent's warranty?":                "What isn't covered by the tent's warranty?",
		"Is the Skyfell 2-Person Tent warranty transferable?":                "Is the tent warranty transferable?",
		"What is the warranty on the Skyfell?":                               "What is the warranty on the tent?",
		"What is the warranty on the Zorblax?":                               "What is the warranty on the product?",
		"Can I return two Tarnside Tents?":                                   "Can I return two tents?",
		"Is it possible to return the Emberlite Stove if I don't like it?":   "Is it possible to return the stove if I don't like it?",
		"What is the warranty on the Tarnside Tent and the Emberlite Stove?": "What is the warranty on the tent and the stove?",
		"What is the warranty on the Tarnside Tent and the Skyfell?":         "What is the warranty on the tents?",
		"Can I send the Emberlite Stove back?":                               "Can I send the stove back?",
		"How do I set the Tarnside Tent up?":                                 "How do I set it up?",
	} {
		named := Titled(message, cards)
		question := Read(shop.Message{Text: message, Titled: named}).Question
		require.NotNil(t, question, message)
		require.Equal(t, want, question.Text)
		require.Equal(t, titles(named), question.About, message)
	}
}
