package topic

import (
	"hash/fnv"
	"slices"

	"github.com/troupe/troupe/internal/intent/phrase"
	"github.com/troupe/troupe/internal/passages"
)

// feature is the hash of one piece of evidence.
type feature uint32

func named(name string) feature {
	hash := fnv.New32a()
	_, _ = hash.Write([]byte(name)) // a hash takes all that it is given
	return feature(hash.Sum32())
}

func (f feature) then(next feature) feature { return (f<<7|f>>25)*0x9e3779b1 + next }

var nextTo, near = named("next to"), named("near")

// reach is how many words apart two may be, and count as a pair. Things and links are not counted.
const reach = 6

// features returns a text's words and classes, alone and in pairs. Each cue also counts with the
// text's form, since it means less in what looks like the name of a product.
func features(tokens []token) []feature {
	form := named(formOf(tokens))
	found := append(make([]feature, 0, 8*len(tokens)+2), form)
	last, things := named("start"), feature(0)
	type seen struct {
		class feature
		cue   bool
	}
	earlier := make([]seen, 0, len(tokens))
	for _, t := range tokens {
		now := seen{named(t.name), t.tells()}
		found = append(found, nextTo.then(last).then(now.class))
		if t.class == thing {
			things++
		}
		if last = now.class; t.class == thing || t.section == links {
			continue
		}
		if found = append(found, now.class, now.class.then(named(t.text))); now.cue {
			found = append(found, form.then(now.class))
		}
		for i, other := range slices.Backward(earlier[max(0, len(earlier)-reach):]) {
			if now.cue || other.cue || i == min(len(earlier), reach)-1 {
				found = append(found, near.then(min(now.class, other.class)).then(max(now.class, other.class)))
			}
		}
		earlier = append(earlier, now)
	}
	slices.Sort(found)
	return append(slices.Compact(found), nextTo.then(last), form.then(min(things, 3)))
}

func formOf(tokens []token) string {
	switch {
	case slices.ContainsFunc(tokens, func(t token) bool { return t.section == grammar }):
		return "a sentence"
	case slices.ContainsFunc(tokens, func(t token) bool { return t.class == thing }):
		return "a name"
	}
	return "cues alone"
}

var plainWord = named("word")

// wording returns the stems of a text, alone and with the next. They let a model learn from
// words that are in no class.
func wording(text string) (found []feature) {
	last := named("start")
	for start, end := phrase.Word(text, 0); start < end && len(found) < 2*mostTokens; start, end = phrase.Word(text, end) {
		stem := named(passages.Stem(text[start:end]))
		found = append(found, plainWord.then(stem), plainWord.then(last).then(stem))
		last = stem
	}
	return found
}
