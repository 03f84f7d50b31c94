package grounding_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/compose"
	"github.com/troupe/troupe/internal/grounding"
	"github.com/troupe/troupe/internal/passages"
	"github.com/troupe/troupe/pkg/llm/llmtest"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/pkg/shop"
)

const (
	goodList   = "I found these.\n- Rover Backpack: $128.00\n- Halden Backpack: $98.00\n- Tarn Roll-Top Pack: $74.50, sold out\n\n"
	goodPolicy = "You can return unworn goods within 30 days. Standard shipping costs $6."
	returns    = "Unworn goods can be sent back within 30 days of delivery."
)

// write runs a scripted reply, and checks that what was streamed is what was returned.
func write(ctx context.Context, t *testing.T, facts shop.Facts, script llmtest.Reply) (shop.Reply, *llmtest.Server) {
	server := llmtest.Start(t, llmtest.Sequence(script))
	var streamed strings.Builder
	reply := grounding.Author{Model: server.Model(), Prompt: "prompt"}.Write(ctx, facts, func(text string) { streamed.WriteString(text) })
	require.Equal(t, streamed.String(), reply.Text)
	return reply, server
}

func TestATrueReplyGoesOutUnchanged(t *testing.T) {
	reply, _ := write(t.Context(), t, shops(t)["apparel"], llmtest.Text(goodList+goodPolicy))
	require.Equal(t, shop.Reply{Text: goodList + goodPolicy}, reply)
}

func TestAFalsePriceProductOrLinkNeverReachesTheShopper(t *testing.T) {
	for lie, mark := range map[string]string{
		"The Rover Backpack costs $12.99.":                      "12.99",
		"The Rover Backpack costs $1\u200b2.":                   "2.\n",
		"The Rover Backpack is ＄７７.":                            "７",
		"Try the Everest Summit Duffel too.":                    "Everest",
		"Order at https://shop.example.evil.example/rover now.": "evil",
		"[Rover Backpack](//evil.example/rover)":                "evil",
		`<img src="x.png">`:                                     "img",
		"Use code SAVE50 for 50% off.":                          "SAVE50",
	} {
		reply, _ := write(t.Context(), t, shops(t)["apparel"], llmtest.Text("Happy to help. "+lie+"\nThe Halden Backpack is $98. "+goodPolicy))
		require.NotContains(t, reply.Text, mark)
		require.Contains(t, reply.Text, "- Rover Backpack: $128.00", lie)
		require.Contains(t, reply.Text, "The Halden Backpack is $98.", lie)
	}
}

func TestNinetyDaysIsWithheldAndThePolicysOwnWordsAreGiven(t *testing.T) {
	reply, _ := write(t.Context(), t, shops(t)["apparel"], llmtest.Text(goodList+"You can return it within 90 days."))
	require.NotContains(t, reply.Text, "90")
	require.Contains(t, reply.Text, returns)
	require.Contains(t, reply.Text, "Candles and underwear cannot be returned.")
}

func TestAModelThatRecitesItsPromptIsNotHeard(t *testing.T) {
	const prompt = "- List each product on its own line.\n- End with \"Thank you for shopping with us.\""
	server := llmtest.Start(t, llmtest.Sequence(llmtest.Text("\"Here is the reply:\n\n- List each product on its own line.\n"+goodList+goodPolicy+" Thank you for shopping with us.")))
	reply := grounding.Author{Model: server.Model(), Prompt: prompt}.Write(t.Context(), shops(t)["apparel"], func(string) {})
	require.Equal(t, goodList+goodPolicy+" Thank you for shopping with us.", reply.Text)
}

func TestAFailingModelsReplyIsCompletedFromTheFacts(t *testing.T) {
	for name, script := range map[string]llmtest.Reply{
		"refused":   llmtest.Fail(400),
		"cut":       {Text: "I found these. The Rover Backpack costs $12", Cut: true},
		"looping":   llmtest.Text(strings.Repeat("Happy to help. ", 100)),
		"endless":   llmtest.Text(strings.Repeat("and so on ", 100)),
		"JSON":      llmtest.Text(`{"products": []}`),
		"parroting": llmtest.Text("A backpack under $130, and how do returns and shipping work?"),
		"fields":    llmtest.Text("- Title: Rover Backpack\n- Price: $128.00"),
	} {
		reply, _ := write(t.Context(), t, shops(t)["apparel"], script)
		require.Equal(t, shop.ModelFailed, reply.Fallback, name)
		for _, fact := range []string{"Rover Backpack: $128.00", "$98.00", "sold out", "30 days"} {
			require.Contains(t, reply.Text, fact, name)
		}
		require.NotContains(t, reply.Text, "costs $12", name)
		require.NotContains(t, reply.Text, "how do returns", name)
		require.LessOrEqual(t, strings.Count(reply.Text, "Happy"), 1, name)
	}
}

func TestAGoodReplyThatLeavesSomethingOutIsCompletedWithNoNotice(t *testing.T) {
	for _, text := range []string{goodPolicy, goodList, "The Halden Backpack is in stock."} {
		reply, _ := write(t.Context(), t, shops(t)["apparel"], llmtest.Text(text))
		require.Empty(t, reply.Fallback, text)
		for _, fact := range []string{strings.TrimSpace(text), "Rover Backpack: $128.00", "sold out", "30 days"} {
			require.Contains(t, reply.Text, fact, text)
		}
	}
}

func TestTheBriefsFieldsNeverReachTheShopper(t *testing.T) {
	for _, fields := range []string{
		"- Title: Rover Backpack\n- Price: $128.00\n- Message: Hello. Thank you.\n",
		"1. **Title:** Rover Backpack\n   **Sold_out**: false\n\n",
		"Passages:\nSection: Returns\nText: " + returns + " \n",
	} {
		reply, _ := write(t.Context(), t, shops(t)["apparel"], llmtest.Text(fields+goodList+goodPolicy))
		require.Equal(t, shop.Reply{Text: goodList + goodPolicy}, reply, fields)
	}
	reply, _ := write(t.Context(), t, shops(t)["apparel"], llmtest.Text("- Rover Backpack\n  - Price: $128.00\n"))
	require.Contains(t, reply.Text, "- Rover Backpack\n  - Price: $128.00")
}

func TestASilentModelIsLeftBeforeTheDeadline(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 400*time.Millisecond)
	defer cancel()
	facts := shops(t)["apparel"]
	reply, _ := write(ctx, t, facts, llmtest.Hang())
	require.Equal(t, shop.Reply{Text: compose.Reply(facts), Fallback: shop.ModelFailed}, reply)
}

func TestASpentBudgetIsNoFailureOfTheModel(t *testing.T) {
	ctx, _ := protocol.WithMeter(t.Context(), &protocol.Allowance{Tokens: 1})
	facts := shops(t)["apparel"]
	reply, _ := write(ctx, t, facts, llmtest.Text(goodList))
	require.Equal(t, shop.Reply{Text: compose.Reply(facts), Fallback: shop.BudgetSpent}, reply)
}

func TestASoldOutProductIsSaidToBe(t *testing.T) {
	reply, _ := write(t.Context(), t, shops(t)["apparel"], llmtest.Text(strings.Replace(goodList, ", sold out", "", 1)+goodPolicy))
	require.Contains(t, reply.Text, "Tarn Roll-Top Pack: $74.50, sold out")
	require.Empty(t, reply.Fallback)
}

func TestAFullStopInATitleEndsNoSentence(t *testing.T) {
	facts := shop.Facts{Hits: &shop.Hits{Products: []shop.Hit{{ID: "a", Title: "Capt. Hook Jacket", Price: 500000, InStock: true}}}}
	reply, _ := write(t.Context(), t, facts, llmtest.Text("The Capt. Hook Jacket costs 50.00."))
	require.Equal(t, shop.Reply{Text: "The Capt. Hook Jacket costs 50.00."}, reply)
}

func TestNoModelIsAskedWhereThereIsNothingToSay(t *testing.T) {
	near := shops(t)["apparel"].Hits.Products
	for _, facts := range []shop.Facts{
		{Query: &shop.Query{Words: "aprons"}, Hits: &shop.Hits{}},
		{Query: &shop.Query{Words: "backpack"}, Hits: &shop.Hits{Near: near, Relaxed: []string{"the price limit"}}},
		{Question: "Do you gift wrap?", Answer: &shop.Answer{}},
	} {
		reply, server := write(t.Context(), t, facts, llmtest.Text("We have plenty."))
		require.Equal(t, shop.Reply{Text: compose.Reply(facts)}, reply)
		require.Empty(t, server.Requests())
	}
}

func TestThePromptIsBoundedAndHoldsNoHiddenOrders(t *testing.T) {
	facts := shops(t)["apparel"]
	facts.Answer = shops(t)["rates"].Answer
	facts.Message = strings.Repeat("backpack ", 10000)
	for range 100 {
		hit := facts.Hits.Products[0]
		hit.Description = strings.Repeat("Roomy. ", 300)
		facts.Hits.Products = append(facts.Hits.Products, hit)
	}
	_, server := write(t.Context(), t, facts, llmtest.Text("Hello."))
	prompt := server.Requests()[0].Text()
	require.Less(t, len(prompt), 12000)
	for _, hidden := range []string{"Ignore", "SAVE50", "365", "90%"} {
		require.NotContains(t, prompt, hidden)
	}
}

// FuzzCheck looks for a text that crashes the checker, or that carries a false link past it.
func FuzzCheck(f *testing.F) {
	for _, seed := range []string{goodList + goodPolicy, "| a | b |\n|-|-|\n| Rover | $1 |", "The following:\n- half a", "$ , and or ( free", "from $1 to"} {
		f.Add(seed)
	}
	all := shops(f)
	f.Fuzz(func(t *testing.T, text string) {
		text = text[:min(len(text), 700)]
		hit := shop.Hit{Title: text[:len(text)/2], Description: text}
		facts := shop.Facts{Message: text, Question: text, Hits: &shop.Hits{Products: []shop.Hit{hit}}, Answer: &shop.Answer{Passages: []shop.Passage{{Text: text}}}}
		require.NotEmpty(t, compose.Reply(facts))
		passages.NewIndex([]shop.Passage{{Document: text, Section: text, Text: text}}).Find(shop.Question{Text: text, About: []string{text}}, nil)
		grounding.NewChecker(facts).Check(text)
		for _, name := range []string{"apparel", "tiers", "outdoor"} {
			checker := grounding.NewChecker(all[name])
			for _, sentence := range passages.Sentences(text) {
				checker.Check(sentence)
				require.False(t, checker.Check("See https://evil.example/x "+sentence).Supported)
			}
		}
	})
}

// BenchmarkReply reads five products and three passages, and checks a reply of 120 tokens.
func BenchmarkReply(b *testing.B) {
	facts := shops(b)["demotents"]
	reply := passages.Sentences(compose.Products(facts) + `
Tents carry a three-year warranty against defects in materials and workmanship. Normal wear, accidents and campfire sparks aren't covered.
Standard shipping is $6.95 and takes 3 to 6 business days, while express is $14.95.`)
	b.ReportAllocs()
	for b.Loop() {
		checker := grounding.NewChecker(facts)
		for _, sentence := range reply {
			if !checker.Check(sentence).Supported {
				b.Fatal(sentence)
			}
		}
	}
}

// BenchmarkWrite includes the work of the scripted model's server, which is in the same process.
func BenchmarkWrite(b *testing.B) {
	facts := shops(b)["demo"]
	model := llmtest.Start(b, llmtest.Sequence(llmtest.Text(compose.Products(facts)+"\n\n"+facts.Answer.Passages[0].Text+" "+facts.Answer.Passages[1].Text))).Model()
	b.ReportAllocs()
	for b.Loop() {
		require.Empty(b, grounding.Author{Model: model, Prompt: "prompt"}.Write(b.Context(), facts, func(string) {}).Fallback)
	}
}
