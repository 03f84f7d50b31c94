package team

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/pkg/shop"
)

// What users are told. No notice holds a model's words.
const (
	noticeNoModel   = "This team needs a model, and has none that it can use. Its operator can set one with TROUPE_MODEL, or check the keys and prices of the team's own."
	noticeNoPhotos  = "This team does not look at photos."
	noticeCut       = "Some of the material was too long for the model, and part of it was left out."
	noticeTruncated = "The answer reached its length limit and may stop short."
	noticeNoTools   = "Some tools could not be reached."
	noticeStalled   = "The team stopped because it was going round in circles. This is its best result so far."
	noticeRounds    = "The team reached its limit on rounds. This is its best result so far."
)

const (
	maxFindings  = 60
	maxCitations = 12
	maxCards     = 8
)

// State is a turn of a team, as an operator sees it when inspecting a step.
type State struct {
	Brief brief `json:"brief"`
	// Work is the latest result of each task or member, and Standing names those that no later result replaces.
	Work     []work   `json:"work,omitempty"`
	Standing []string `json:"standing,omitempty"`
	// Next is what a supervisor last decided, and Rounds is the work that it gave out lately.
	Next   decision `json:"next,omitzero"`
	Rounds []input  `json:"rounds,omitempty"`
	// Round counts a supervisor's rounds, or handoffs.
	Round   int      `json:"round,omitempty"`
	Notices []string `json:"notices,omitempty"`

	index    map[string]int // of Work, by name
	progress progress
}

// work is what an agent hands back: its result and nothing of how it got there.
type work struct {
	Name  string   `json:"name"`
	Text  string   `json:"text,omitempty"`
	Items []string `json:"items,omitempty"`
	// Refused marks a task that a person stopped, or that needs one.
	Refused bool          `json:"refused,omitempty"`
	Notices []string      `json:"notices,omitempty"`
	Found   shop.Findings `json:"found,omitzero"`
	Answers []answer      `json:"answers,omitempty"`
}

// Begin makes the state in which a turn starts.
func Begin(in protocol.Input) State {
	s := State{Brief: brief{History: in.History, Request: in.Text, final: true}}
	if len(in.Images) > 0 {
		s.Notices = []string{noticeNoPhotos}
	}
	return s
}

// Finish reads the best result so far from a state.
func Finish(s State) protocol.Outcome {
	w := s.result()
	if w.Text == "" && slices.Contains(w.Notices, noticeNoModel) {
		return protocol.Outcome{Reply: noticeNoModel, Notices: []string{"No model is set up."}}
	}
	outcome := protocol.Outcome{Reply: w.Text, Notices: w.Notices}
	if shown := w.shown(); len(shown.Citations)+len(shown.Products) > 0 {
		outcome.Data, _ = json.Marshal(shown) // it was read from JSON
	}
	return outcome
}

// failureCode says why a state has no result.
func (s State) failureCode() protocol.Code {
	if slices.Contains(s.result().Notices, noticeNoModel) {
		return protocol.NoModel
	}
	return protocol.ModelFailed
}

// record keeps a result. One with text takes the place of those that it builds on.
func (s *State) record(w work, replaces []string) {
	s.Brief.Answers = union(s.Brief.Answers, w.Answers)
	if w.Text != "" {
		s.Standing = union(slices.DeleteFunc(slices.Clone(s.Standing), func(name string) bool { return slices.Contains(replaces, name) }), []string{w.Name})
	}
	i, again := s.index[w.Name]
	if !again {
		if s.index == nil {
			s.index = map[string]int{}
		}
		s.index[w.Name], s.Work = len(s.Work), append(s.Work, w)
		return
	}
	earlier := s.Work[i]
	if w.Text == "" {
		w.Text, w.Notices = earlier.Text, union(earlier.Notices, w.Notices)
	}
	w.gather(earlier.Found)
	s.Work[i] = w
}

// settle records a result that takes the place of all before it.
func (s *State) settle(w work) { s.record(w, s.Standing) }

func (s State) result() work {
	all := work{Notices: s.Notices, Answers: s.Brief.Answers}
	for _, w := range s.Work {
		all.absorb(w)
	}
	var parts []string
	for _, name := range s.Standing {
		parts = append(parts, s.Work[s.index[name]].Text)
	}
	all.Text = strings.Join(parts, "\n\n")
	return all
}

func (w *work) notice(text string) { w.Notices = union(w.Notices, []string{text}) }

// absorb takes over all that goes with another result, but not its text.
func (w *work) absorb(other work) {
	w.Notices, w.Answers = union(w.Notices, other.Notices), union(w.Answers, other.Answers)
	w.gather(other.Found)
}

func (w *work) gather(found shop.Findings) {
	citations, products := union(w.Found.Citations, found.Citations), slices.Clip(w.Found.Products)
	for _, card := range found.Products {
		if !slices.ContainsFunc(products, func(known shop.Card) bool { return known.ID == card.ID }) {
			products = append(products, card)
		}
	}
	w.Found = shop.Findings{Citations: citations[max(0, len(citations)-maxFindings):], Products: products[max(0, len(products)-maxFindings):]}
}

// shown picks the products that the text names, and the sources that it names or else all that were read.
func (w work) shown() shop.Findings {
	text := strings.ToLower(w.Text)
	unnamed := func(name string) bool { return name == "" || !strings.Contains(text, strings.ToLower(name)) }
	cards := slices.DeleteFunc(slices.Clone(w.Found.Products), func(c shop.Card) bool { return unnamed(c.Title) })
	cited := slices.DeleteFunc(slices.Clone(w.Found.Citations), func(c shop.Citation) bool { return unnamed(c.Source) })
	if len(cited) == 0 && text != "" {
		cited = w.Found.Citations
	}
	return shop.Findings{Products: cards[:min(len(cards), maxCards)], Citations: cited[:min(len(cited), maxCitations)]}
}

// union never writes into its arguments, which parallel flows may share.
func union[T comparable](have, more []T) []T {
	have = slices.Clip(have)
	for _, item := range more {
		if !slices.Contains(have, item) {
			have = append(have, item)
		}
	}
	return have
}
