package intent

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/pkg/shop"
)

func TestAModelCannotSpoilAPlainMessage(t *testing.T) {
	wants := []shop.Want{shop.WantProducts, shop.WantPolicy, shop.WantBoth, shop.WantSupport, shop.WantGreeting, shop.WantOffTopic, shop.WantUnclear}
	for _, text := range []string{
		"a backpack under $130, and how do returns work?", "do you sell aprons?", "boots size 10", "is there free shipping over $75?",
		"where is my order", "hello", "hmm", "cheaper?", "the second one in large", "What is the Lark tent made of?",
		"How do I carry the Lark tent around?", "I am planning to get a mattress", "call mi", "wool socks",
	} {
		message := shop.Message{Text: text, Memory: afterBoots}
		for _, want := range wants {
			wild := Proposal{want, "kayak", new(75.0), new(10.0), []string{"waterproof"}, "10", "red", "cheapest", "Do you deliver?"}
			require.Equal(t, Read(message), Weigh(message, wild), "%s as %s", text, want)
		}
	}
}

func TestAModelCannotStopTheSearchForAPhrase(t *testing.T) {
	for _, want := range []shop.Want{shop.WantPolicy, shop.WantSupport, shop.WantOffTopic, shop.WantUnclear} {
		require.Equal(t, "words:salon chair", brief(t, Weigh(shop.Message{Text: "salon chair"}, Proposal{Want: want, Words: "tent"}).Query))
	}
}

func TestAModelsRandomAnswerLosesNoQuestion(t *testing.T) {
	for _, text := range []string{"What does the Summit Club cost?", "are the opals real", "ps5 controller price", "Haben Sie einen Schlafsack?"} {
		message := shop.Message{Text: text}
		for _, want := range []shop.Want{shop.WantThanks, shop.WantGreeting, shop.WantProducts} {
			got := Weigh(message, Proposal{Want: want, Words: "material"})
			require.Equal(t, Read(message).Want, got.Want, "%s as %s", text, want)
			require.Equal(t, Read(message).Query, got.Query, "%s as %s", text, want)
		}
	}
	for _, want := range []shop.Want{shop.WantUnclear, shop.WantSupport} {
		require.NotNil(t, Weigh(shop.Message{Text: "What does the Summit Club cost?"}, Proposal{Want: want}).Question, want)
	}
	require.Equal(t, shop.WantThanks, Weigh(shop.Message{Text: "grazie mille"}, Proposal{Want: shop.WantThanks}).Want)
}

func TestAForeignWordDoesNotUndoAPlainCue(t *testing.T) {
	require.Equal(t, shop.WantPolicy, Weigh(shop.Message{Text: "cod hai kya"}, Proposal{Want: shop.WantProducts, Words: "cod"}).Want)
	require.Equal(t, shop.WantSupport, Weigh(shop.Message{Text: "mera order kaha hai"}, Proposal{Want: shop.WantProducts, Words: "tea"}).Want)
}

func TestAModelHelpsWhereTheRulesCannot(t *testing.T) {
	for text, c := range map[string]struct {
		proposal Proposal
		want     string
	}{
		"my feet get cold when I camp": {Proposal{Want: shop.WantProducts, Words: "wool socks", MaxPrice: new(50.0)}, "words:wool socks"},
		"busco unas botas impermeables por menos de 100 euros": {
			Proposal{Want: shop.WantProducts, Words: "boots", Attributes: []string{"waterproof"}, MaxPrice: new(1000.0)},
			"words:boots,max_price:100.00,attributes:[waterproof]",
		},
		"防水のジャケットはありますか":                                              {Proposal{Want: shop.WantProducts, Words: "jacket", Size: "M", Color: "black"}, "words:jacket"},
		"busco una chaqueta negra":                                    {Proposal{Want: shop.WantProducts, Words: "jacket", Color: "black"}, "words:jacket,color:black"},
		"I need a tent my two dogs can sleep in on long summer trips": {Proposal{Want: shop.WantProducts, Words: "summer tent"}, "words:summer tent"},
	} {
		require.Equal(t, c.want, brief(t, Weigh(shop.Message{Text: text}, c.proposal).Query), text)
	}
	got := Weigh(shop.Message{Text: "kann ich die Schuhe zurückgeben?"}, Proposal{Want: shop.WantPolicy, Question: "Can I return shoes?"})
	require.Equal(t, shop.Intent{Want: shop.WantPolicy, Question: &shop.Question{Text: "Can I return shoes?"}}, got)
	require.Equal(t, shop.WantOffTopic, Weigh(shop.Message{Text: "Is France in Europe?"}, Proposal{Want: shop.WantOffTopic}).Want)
}
