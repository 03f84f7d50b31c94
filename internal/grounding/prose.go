package grounding

import (
	"strings"

	"github.com/troupe/troupe/internal/passages"
)

// markup matches what is not prose: code, JSON, HTML and a model's own tokens.
var markup = passages.NewPattern("[{}]", "```", `</?[A-Za-z|!]`, "&#", `"\w+"\s*:\s*["\[\d]`,
	`"(?i:description|options|title|price|message|passages|products|section|text|history|sold_out)"`, `[\x{FFFD}\x00-\x08\x0e-\x1f]`)

func hasMarkup(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || strings.ContainsRune("{}`<&\"\uFFFD", r) }) && markup.MatchString(text)
}

// withFormerPrices puts a price that is struck out into words.
func withFormerPrices(text string) string {
	before, rest, _ := strings.Cut(text, "~~")
	if struck, after, ok := strings.Cut(rest, "~~"); ok {
		return before + "(was " + struck + ")" + withFormerPrices(after)
	}
	return text
}

// isNoise reports whether a sentence stutters, or has nothing to do with the facts or the shopper.
func (c *Checker) isNoise(sentence phrase) bool {
	for i := range len(sentence) - 11 {
		run, repeats := sentence[i:i+3], 0
		for j := i; j+3 <= len(sentence); j++ {
			if sentence[j].sense == run[0].sense && sentence[j+1].sense == run[1].sense && sentence[j+2].sense == run[2].sense {
				repeats++
			}
		}
		if repeats > 3 && !run.hasA(numeric) && len(run.products()) == 0 {
			return true
		}
	}
	if sentence.hasA(numeric|function|plain|topic) || len(sentence.products()) > 0 {
		return false
	}
	return len(sentence) > 3 && !some(sentence, func(t token) bool { return isWord(t.word) && (c.knows(t.stem) || c.shopper.said(t.stem)) })
}
