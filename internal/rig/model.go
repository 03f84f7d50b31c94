//go:build unix

package rig

import (
	"encoding/json"
	"strings"

	"github.com/troupe/troupe/internal/intent"
	"github.com/troupe/troupe/pkg/llm/llmtest"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/pkg/shop"
)

// ModelEnv points services at a model server. A script cannot judge sentences, and its exam would be counted as calls.
func ModelEnv(baseURL string) []string {
	return []string{"OPENAI_BASE_URL=" + baseURL, "TROUPE_MODEL=scripted", "TROUPE_CHECK_MODEL=off", "TROUPE_DAILY_TOKENS=0"}
}

// Prompt is what one of the shop's agents asked of the model.
type Prompt struct {
	// Agent is plan, vision, or synth. A policy that writes its own answer counts as synth.
	Agent    string `json:"-"`
	Message  string
	History  []protocol.Exchange
	Products []struct{ Title, Price string }
	Passages []struct{ Text string }
}

// ReadPrompt tells the agents apart by the form of their requests.
func ReadPrompt(req llmtest.Request) Prompt {
	p := Prompt{Agent: shop.Synth.Name}
	switch {
	case len(req.Images()) > 0:
		return Prompt{Agent: shop.Vision.Name}
	case len(req.Schema) > 0:
		p.Agent = shop.Plan.Name
	}
	_ = json.Unmarshal([]byte(req.Last().Text), &p) // whoever needs a field will miss it
	return p
}

// Reply is that of a model which does as it is told, and sees boots in every photo. A written
// reply begins with the sentence Greeting(name), and then has a line for each product.
func (p Prompt) Reply(name string) llmtest.Reply {
	switch p.Agent {
	case shop.Vision.Name:
		return llmtest.JSON(shop.Description{Kind: "hiking boots", Details: "brown leather"})
	case shop.Plan.Name:
		return llmtest.JSON(intent.Proposal{Want: shop.WantProducts, Attributes: []string{}, Sort: "best_match"})
	}
	lines := []string{Greeting(name)}
	for _, product := range p.Products {
		lines = append(lines, "- "+product.Title+": "+product.Price)
	}
	if len(p.Passages) > 0 {
		lines = append(lines, "", p.Passages[0].Text)
	}
	return llmtest.Text(strings.Join(lines, "\n"))
}

// Greeting is a sentence that claims nothing, and so reaches the shopper with the name in it.
func Greeting(name string) string { return "Here you go, " + name + "." }

// Name spells a number in letters, since a figure in a reply would be withheld as unsupported.
func Name(number int) string {
	const letters = "bcdfghjklmnpqrtv"
	name := []byte("z")
	for ; number > 0; number /= len(letters) {
		name = append(name, letters[number%len(letters)])
	}
	return string(name) + "o"
}
