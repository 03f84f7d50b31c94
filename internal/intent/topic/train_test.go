package topic

import (
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"flag"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

var update = flag.Bool("update", false, "learn weights.gob again")

func TestWeightsAreCurrent(t *testing.T) {
	all := examples(t)
	if *update {
		var file bytes.Buffer
		require.NoError(t, gob.NewEncoder(&file).Encode(train(all)))
		require.NoError(t, os.WriteFile("weights.gob", file.Bytes(), 0o600))
		return
	}
	require.Equal(t, digest(all), trained().Source, "the examples or their features have changed: run go generate")
}

type example struct {
	text   string
	topic  Topic
	tokens []token
}

// files are the names of the topics' examples, in order.
var files = strings.Fields(`products delivery returns payment offers haggling business sizing care
	order change person account trouble purchase greeting thanks elsewhere`)

func examples(t *testing.T) (all []example) {
	require.Len(t, files, int(count))
	for topic := range count {
		file, err := os.ReadFile("testdata/" + files[topic] + ".txt")
		require.NoError(t, err)
		for line := range strings.Lines(string(file)) {
			text := strings.TrimSpace(line)
			all = append(all, example{text, topic, known().tokens(Mend(text))})
		}
	}
	return all
}

func digest(all []example) string {
	hash := sha256.New()
	for _, e := range all {
		_, _ = fmt.Fprintln(hash, e.topic, features(e.tokens), wording(Mend(e.text)))
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}

// What people put before and after what they have to say. None of it bears on the topic.
var (
	openings = strings.Split(`i need|i want|i want to|i would like to|i want to know|can you tell me|can you help me|help me|i need help to|i have to|`+
		`i dont know how i can|what do i have to do to|where can i|how do i|do you have|is there any|can i see|i have a question|i am trying to|`+
		`ok|and|actually|please|sir|widget|i like the widget but|about the widget`, "|")
	closings = strings.Split(`widget|for widget|for my widget|for the widget|of the widget|in widget|on this widget|with a widget|from widget|for me|please|`+
		`help me|can you help me|how can i do it|or not|now|is it possible|is there|widget 2|i want to buy|widget is widget`, "|")
)

// telling are the classes of grammar without which an example would mean something else.
var telling = strings.Fields(`not didnt cant when where how my still if`)

// vary returns an example as someone else might have put it, so that only what matters is learnt.
func vary(e example, random *rand.Rand) []token {
	pick := func(from []string) []token { return known().tokens(from[random.IntN(len(from))]) }
	tokens := slices.Clone(e.tokens)
	if e.topic >= Purchase {
		return tokens
	}
	// A lone cue beside a thing is more often a product's name, so it is varied less.
	bare := formOf(tokens) != "a sentence"
	if random.IntN(3) == 0 {
		tokens = append(pick(openings), tokens...)
	}
	if random.IntN(3) == 0 {
		tokens = append(tokens, pick(closings)...)
	}
	if e.topic == Products && random.IntN(2) == 0 {
		tokens = slices.Insert(tokens, random.IntN(len(tokens)+1), strayHint(random)...)
	}
	if bare && len(e.tokens) == 1 && formOf(tokens) == "a name" && len(tokens) == 2 {
		return e.tokens
	}
	if at := random.IntN(4 * len(tokens)); at < len(tokens) && !bare { // a slip that cannot be mended
		if tokens[at].tells() || slices.Contains(telling, tokens[at].name) {
			tokens = slices.Insert(tokens, at, token{class: thing})
		} else {
			tokens[at] = token{class: thing}
		}
	}
	return slices.CompactFunc(tokens, func(a, b token) bool { return a.class == thing && b.class == thing })
}

// strayHint returns some everyday word beside a thing, as in "will it take an sd card".
func strayHint(random *rand.Rand) []token {
	for {
		if c := known().classes[random.IntN(len(known().classes))]; c.section == hints {
			return []token{{class: thing}, {class: c}, {class: thing}}[random.IntN(2):][:2]
		}
	}
}

const (
	runs   = 5
	passes = 60
	rate   = 0.12
	// dropout hides a share of an example's features on each pass, so that no one of them decides.
	dropout = 0.3
)

// commonWording returns each example's wording, less what no other example shares.
func commonWording(all []example) (worded [][]feature) {
	uses := map[feature]int{}
	for _, e := range all {
		found := wording(Mend(e.text))
		for _, f := range found {
			uses[f]++
		}
		worded = append(worded, found)
	}
	for i := range worded {
		worded[i] = slices.DeleteFunc(worded[i], func(f feature) bool { return uses[f] < 2 })
	}
	return worded
}

// descend learns weights by stochastic gradient descent.
func descend(all []example, random *rand.Rand) map[feature]*Odds {
	weights := map[feature]*Odds{}
	worded := commonWording(all)
	for pass := range passes {
		for _, i := range random.Perm(len(all)) {
			shown := slices.DeleteFunc(append(features(vary(all[i], random)), worded[i]...), func(feature) bool { return random.Float32() < dropout })
			learn(weights, shown, all[i].topic, rate*float32(passes-pass)/passes)
		}
	}
	return weights
}

// train averages several descents, so that one more example moves few other messages.
func train(all []example) *model {
	weights := map[feature]Odds{}
	for run := range uint64(runs) {
		for f, row := range descend(all, rand.New(rand.NewPCG(run, 1))) {
			sum := weights[f]
			for t, weight := range row {
				sum[t] += weight / runs
			}
			weights[f] = sum
		}
	}
	m := &model{Source: digest(all)}
	for _, f := range slices.Sorted(maps.Keys(weights)) {
		var row [count]int8
		for t, weight := range weights[f] {
			row[t] = int8(max(-127, min(127, math.Round(float64(weight)*(1-dropout)/weightStep))))
		}
		if slices.Max(row[:])-slices.Min(row[:]) > 2 {
			m.Features, m.Weights = append(m.Features, f), append(m.Weights, row)
		}
	}
	return m
}

func learn(weights map[feature]*Odds, shown []feature, right Topic, step float32) {
	var scores Odds
	for _, f := range shown {
		if weights[f] == nil {
			weights[f] = &Odds{}
		}
		for t, weight := range weights[f] {
			scores[t] += weight
		}
	}
	miss := softmax(scores)
	miss[right]--
	for _, f := range shown {
		row := weights[f]
		for t, p := range miss {
			row[t] -= step * p
		}
	}
}
