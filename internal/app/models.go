package app

import (
	"cmp"
	"time"

	"github.com/troupe/troupe/internal/shopdata"
	"github.com/troupe/troupe/pkg/llm"
	"github.com/troupe/troupe/pkg/team"
)

// Models names the model for each job, all on one server.
type Models struct {
	BaseURL, APIKey                      string
	Chat, Fast, Vision, Check, Embedding string
	Timeout                              time.Duration
	ReasoningEffort                      string
	// Prices gives the cost of models by name, those of team files included.
	Prices map[string]llm.Price
}

func (m Models) config(name string) llm.Config {
	return llm.Config{BaseURL: m.BaseURL, APIKey: m.APIKey, Model: name, Timeout: m.Timeout, ReasoningEffort: m.ReasoningEffort, Price: m.Prices[name]}
}

func (m Models) inUse() bool { return cmp.Or(m.Chat, m.Fast, m.Vision, m.Embedding) != "" }

func (m Models) forTeams() team.Models {
	return team.Models{Default: m.config(m.Chat), Fast: m.Fast, Prices: m.Prices}
}

// Clients are the models in use. A nil one is not set.
type Clients struct{ Chat, Fast, Vision, Check, Embedding *llm.Model }

// Clients makes one client for each distinct model, so that jobs share what it learns of its server.
func (m Models) Clients() Clients {
	made := map[string]*llm.Model{"": nil}
	client := func(name string) *llm.Model {
		if _, ok := made[name]; !ok {
			made[name] = llm.New(m.config(name))
		}
		return made[name]
	}
	clients := Clients{Chat: client(m.Chat), Fast: client(cmp.Or(m.Fast, m.Chat)), Vision: client(cmp.Or(m.Vision, m.Chat)), Embedding: client(m.Embedding)}
	if m.Chat != "" && m.Check != "off" {
		// It has a client of its own, so that a refused exam or a slow ruling does not stop the writer.
		clients.Check = llm.New(m.config(cmp.Or(m.Check, m.Chat)))
	}
	return clients
}

// embedder keeps a missing model from becoming an interface value that is not nil.
func (c Clients) embedder() shopdata.Embedder {
	if c.Embedding == nil {
		return nil
	}
	return c.Embedding
}

// mode says in a line how answers are made.
func (c Clients) mode() string {
	mode := "no model is set (TROUPE_MODEL), so answers come from rules, the index and quoted passages"
	if c.Chat != nil {
		mode = "answers are written by " + c.Chat.Name() + " and checked against the shop's data"
	}
	if c.Embedding != nil {
		mode += "; search by meaning uses " + c.Embedding.Name()
	}
	return mode
}
