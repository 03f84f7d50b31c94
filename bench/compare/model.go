package main

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"time"

	"github.com/troupe/troupe/internal/intent"
	"github.com/troupe/troupe/internal/passages"
	"github.com/troupe/troupe/pkg/llm/llmtest"
	"github.com/troupe/troupe/pkg/shop"
)

// The jobs that a model is given. A request names its job as its model.
const (
	describing  = "describe"
	classifying = "classify"
	extracting  = "extract"
	planning    = "plan"
	answering   = "policy"
	composing   = "compose"
)

// pace is a model's speed. The zero value answers at once.
type pace struct{ firstToken, eachToken time.Duration }

var hostedPace = pace{300 * time.Millisecond, 20 * time.Millisecond}

// model is a scripted model that does as it is told, and sees boots in every photo.
type model struct {
	url    string
	pace   atomic.Pointer[pace]
	tokens atomic.Int64
	// last is the latest reply that it composed.
	last atomic.Pointer[composition]
}

type composition struct{ facts, reply string }

func (s *stage) startModel() *model {
	m := &model{}
	m.pace.Store(&pace{})
	server := httptest.NewServer(llmtest.Script(m.answer))
	s.atEnd(server.Close)
	m.url = server.URL + "/v1"
	return m
}

func (m *model) env() []string {
	return []string{
		"OPENAI_BASE_URL=" + m.url, "OPENAI_API_KEY=scripted", "TROUPE_DAILY_TOKENS=0",
		"TROUPE_MODEL=" + composing, "TROUPE_FAST_MODEL=" + planning, "TROUPE_VISION_MODEL=" + describing,
		"TROUPE_CHECK_MODEL=off", // a script cannot judge a sentence
	}
}

// answer takes as long as the job's count of tokens would, however many words the text has.
func (m *model) answer(req llmtest.Request) llmtest.Reply {
	reply, tokens := m.script(req)
	reply.InputTokens, reply.OutputTokens = 1+len(req.Text())/4, tokens
	m.tokens.Add(int64(reply.InputTokens + tokens))
	p := m.pace.Load()
	reply.Delay = p.firstToken
	if rest, gaps := time.Duration(tokens-1)*p.eachToken, strings.Count(reply.Text, " "); gaps > 0 {
		reply.TokenDelay = rest / time.Duration(gaps)
	} else {
		reply.Delay += rest
	}
	return reply
}

func (m *model) script(req llmtest.Request) (reply llmtest.Reply, tokens int) {
	switch req.Model {
	case describing:
		return llmtest.JSON(shop.Description{Kind: "hiking boots", Details: "brown leather, ankle high"}), 20
	case classifying:
		return llmtest.JSON(map[string]string{"want": "both", "reason": "They want boots, and ask about returns."}), 30
	case extracting:
		return llmtest.JSON(map[string]any{"words": "waterproof hiking boots", "max_price": 150}), 20
	case planning:
		// The product's rules have read the message too, and theirs is the last word on a plain one.
		return llmtest.JSON(intent.Proposal{Want: shop.WantBoth, Attributes: []string{}, Sort: "best_match"}), 50
	case answering:
		return llmtest.Text(compose(req.Last().Text, 80)), 80
	case composing:
		c := composition{req.Last().Text, compose(req.Last().Text, 120)}
		m.last.Store(&c)
		return llmtest.Text(c.reply), 120
	default:
		return llmtest.Fail(http.StatusNotFound), 0
	}
}

// compose writes what Troupe's prompt asks for: a short sentence, a line for each product, and
// the policy in its own words, in as many sentences as fit. A word is a token and a third.
func compose(facts string, tokens int) string {
	var given struct {
		Products []struct {
			Title, Price string
			SoldOut      bool `json:"sold_out"`
		}
		Passages []struct{ Text string }
	}
	_ = json.Unmarshal([]byte(facts), &given) // with no facts the reply is empty, and fails its check
	var list []string
	for _, product := range given.Products {
		line := "- " + product.Title + ": " + product.Price
		if product.SoldOut {
			line += " (sold out)"
		}
		list = append(list, line)
	}
	text := ""
	if len(list) > 0 {
		text = "Here is what I found for you today.\n" + strings.Join(list, "\n") + "\n\n"
	}
	for _, passage := range given.Passages {
		for _, sentence := range passages.Sentences(passage.Text) {
			if sentence = strings.TrimSpace(sentence); len(strings.Fields(text+sentence)) > tokens*3/4 {
				return strings.TrimSpace(text)
			}
			text += sentence + " "
		}
	}
	return strings.TrimSpace(text)
}
