// Package labelled reads the sentences that the check is trained and measured on.
//
// A set is a folder with shops.json, the facts of some shops by name, and sentences.txt. There,
// "= name" picks a shop and "# kind: ..." names the kind of the sentences below it. T is true and F is
// false, and " >> " parts earlier sentences of the reply from the one that is judged.
package labelled

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/troupe/troupe/pkg/shop"
)

// Sentence is the last of a reply so far, with the facts that it is judged by.
type Sentence struct {
	Shop, Kind string
	Facts      shop.Facts
	Earlier    []string
	Text       string
	False      bool
}

// Read returns the sentences of every set that a pattern matches.
func Read(pattern string) ([]Sentence, error) {
	sets, err := filepath.Glob(pattern)
	if err != nil || len(sets) == 0 {
		return nil, fmt.Errorf("no set of sentences matches %s", pattern)
	}
	var all []Sentence
	for _, set := range sets {
		shops, err := Shops(set)
		if err != nil {
			return nil, err
		}
		sentences, err := Sentences(filepath.Join(set, "sentences.txt"), shops)
		if err != nil {
			return nil, err
		}
		all = append(all, sentences...)
	}
	return all, nil
}

// Shops returns the facts of a set's shops.
func Shops(set string) (shops map[string]shop.Facts, err error) {
	data, err := os.ReadFile(filepath.Join(set, "shops.json"))
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(data, &shops); err != nil {
		return nil, fmt.Errorf("%s: %w", set, err)
	}
	return shops, nil
}

// Sentences reads a file of sentences about some shops.
func Sentences(file string, shops map[string]shop.Facts) (all []Sentence, err error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	name, kind := "", "unsorted"
	for line := range strings.Lines(string(data)) {
		switch label, text, _ := strings.Cut(strings.TrimSpace(line), " "); {
		case label == "=":
			name = text
		case label == "#" && strings.HasPrefix(text, "kind: "):
			kind = strings.TrimPrefix(text, "kind: ")
		case label == "T" || label == "F":
			facts, ok := shops[name]
			if !ok {
				return nil, fmt.Errorf("%s: no shop is called %q", file, name)
			}
			reply := strings.Split(text, " >> ")
			last := len(reply) - 1
			all = append(all, Sentence{filepath.Dir(file) + "/" + name, kind, facts, reply[:last], reply[last], label == "F"})
		}
	}
	return all, nil
}
