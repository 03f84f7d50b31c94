package index

import (
	"slices"

	"github.com/RoaringBitmap/roaring/v2"

	"github.com/troupe/troupe/internal/index/lexicon"
)

// notFor has, for each audience, those whose products do not suit it.
var notFor = map[string][]string{
	"men":   {"women", "boy", "girl", "kid", "toddler"},
	"women": {"men", "boy", "girl", "kid", "toddler"},
	"adult": {"boy", "girl", "kid", "toddler"},
	"boy":   {"women", "girl"},
	"girl":  {"men", "boy"},
}

// isRecipient tells the person of "for dad" and "my wife" from that of "mom jeans".
func isRecipient(tokens []token, i int) bool {
	return i > 0 && lexicon.AudienceOf(tokens[i].term) != "" && slices.Contains([]string{"for", "my", "our"}, tokens[i-1].word)
}

// isPerson tells "for dad" from "for men", which a catalog may say too.
func isPerson(tokens []token, i int) bool {
	return isRecipient(tokens, i) && lexicon.IsPerson(tokens[i].term)
}

// suiting rules out what is named for others only. Most products name nobody.
func (ix *Index) suiting(label, audience string) condition {
	within := roaring.AndNot(ix.all, ix.namedFor(notFor[audience]...))
	within.Or(ix.namedFor(audience, "unisex"))
	return condition{label: label, within: within}
}

func (ix *Index) namedFor(audiences ...string) *roaring.Bitmap {
	set := roaring.New()
	for _, audience := range audiences {
		for _, same := range lexicon.Family(audience) {
			if t := ix.terms[same]; t != nil {
				set.Or(&t.named)
			}
		}
	}
	return set
}
