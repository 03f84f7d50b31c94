// Train prints what the network is asked about some labelled sentences, as JSON Lines for train.py.
//
//	go run ./internal/grounding/train 'internal/grounding/testdata/training/*'
package main

import (
	"encoding/json"
	"log"
	"os"

	"github.com/troupe/troupe/internal/grounding"
	"github.com/troupe/troupe/internal/grounding/labelled"
	"github.com/troupe/troupe/internal/grounding/network"
)

type example struct {
	Shop  string        `json:"shop"`
	Kind  string        `json:"kind"`
	False bool          `json:"false"`
	Input network.Input `json:"input"`
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("give a pattern of the sets to read")
	}
	sentences, err := labelled.Read(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	out := json.NewEncoder(os.Stdout)
	for _, s := range sentences {
		if input := inputFor(s); input != nil {
			if err := out.Encode(example{s.Shop, s.Kind, s.False, input}); err != nil {
				log.Fatal(err)
			}
		}
	}
}

// inputFor returns nil where the rules settle a sentence, or its label is for several of a table's cells.
func inputFor(s labelled.Sentence) network.Input {
	var asked []network.Input
	checker := grounding.NewChecker(s.Facts)
	checker.Doubt = func(input network.Input) float64 {
		asked = append(asked, input)
		return 0
	}
	for _, earlier := range s.Earlier {
		checker.Check(earlier)
	}
	asked = nil
	checker.Check(s.Text)
	if len(asked) != 1 {
		return nil
	}
	return asked[0]
}
