// Package eval scores a team's answers to a file of cases.
package eval

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/troupe/troupe/pkg/protocol"
)

// Case is one conversation and what is right in it. It has one Turn of its own, or Turns.
type Case struct {
	Name  string `yaml:"name,omitempty"`
	Tags  List   `yaml:"tags,omitempty,flow"`
	Team  string `yaml:"team,omitempty"`
	Turn  `yaml:",inline"`
	Turns []Turn `yaml:"turns,omitempty"`
}

// Turn is one message and what its answer must be like.
type Turn struct {
	Message string `yaml:"message,omitempty"`
	// Photos are paths, from the folder of the cases' file.
	Photos List   `yaml:"photos,omitempty,flow"`
	Expect Expect `yaml:"expect,omitempty"`
}

// Expect is what a turn is held to. In product ids and sources, * stands for any text.
type Expect struct {
	// Status is completed unless it is set.
	Status protocol.Status `yaml:"status,omitempty"`
	// Route is the routes of which the turn must take one.
	Route List `yaml:"route,omitempty,flow"`
	// Visits is the nodes of the team's graph that must all have done a task.
	Visits List `yaml:"visits,omitempty,flow"`

	Products     List     `yaml:"products,omitempty,flow"`
	FirstProduct List     `yaml:"first_product,omitempty,flow"`
	OnlyProducts List     `yaml:"only_products,omitempty,flow"`
	NotProducts  List     `yaml:"not_products,omitempty,flow"`
	MaxProducts  *int     `yaml:"max_products,omitempty"`
	MinPrice     *float64 `yaml:"min_price,omitempty"`
	MaxPrice     *float64 `yaml:"max_price,omitempty"`

	Cites       List  `yaml:"cites,omitempty,flow"`
	Refusal     *bool `yaml:"refusal,omitempty"`
	Contains    List  `yaml:"contains,omitempty,flow"`
	ContainsAny List  `yaml:"contains_any,omitempty,flow"`
	Lacks       List  `yaml:"lacks,omitempty,flow"`

	MaxModelCalls *int `yaml:"max_model_calls,omitempty"`
	MaxTokens     *int `yaml:"max_tokens,omitempty"`

	// Rubric is statements about the reply, each of which the judge must find true.
	Rubric List `yaml:"rubric,omitempty"`
}

// List is several texts, which a file may give as one.
type List []string

// UnmarshalYAML implements yaml.Unmarshaler.
func (l *List) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*l = List{node.Value}
		return nil
	}
	return node.Decode((*[]string)(l))
}

func (c Case) turns() []Turn {
	if len(c.Turns) > 0 {
		return c.Turns
	}
	return []Turn{c.Turn}
}

// onlyRubrics reports whether the judge alone can tell if the case passes.
func (c Case) onlyRubrics() bool {
	rubrics := 0
	for _, turn := range c.turns() {
		rubrics += len(turn.Expect.Rubric)
		if turn.Expect.Rubric = nil; !reflect.ValueOf(turn.Expect).IsZero() {
			return false
		}
	}
	return rubrics > 0
}

func (c Case) validate() error {
	if len(c.Turns) > 0 && !reflect.ValueOf(c.Turn).IsZero() {
		return errors.New("a case with turns has its message, photos and expect inside them")
	}
	for _, turn := range c.turns() {
		e := turn.Expect
		switch {
		case strings.TrimSpace(turn.Message) == "" && len(turn.Photos) == 0:
			return errors.New("give a message or photos")
		case e.Status != "" && !e.Status.Settled():
			return fmt.Errorf("status %q: give completed, waiting, failed or cancelled", e.Status)
		case e.MinPrice != nil && e.MaxPrice != nil && *e.MinPrice > *e.MaxPrice:
			return errors.New("min_price is above max_price")
		}
	}
	return nil
}

// Select returns the cases that have any of the tags, or all if none is given. If sample is above
// zero, it returns no more than so many, evenly spread.
func Select(cases []Case, tags []string, sample int) []Case {
	cases = slices.DeleteFunc(slices.Clone(cases), func(c Case) bool {
		return len(tags) > 0 && !slices.ContainsFunc(c.Tags, func(tag string) bool { return slices.Contains(tags, tag) })
	})
	if sample <= 0 || sample >= len(cases) {
		return cases
	}
	spread := make([]Case, sample)
	for i := range spread {
		spread[i] = cases[i*len(cases)/sample]
	}
	return spread
}
