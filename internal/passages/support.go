package passages

import (
	"regexp"
	"strings"

	"github.com/troupe/troupe/internal/words"
	"github.com/troupe/troupe/pkg/shop"
)

// Email and Phone match the ways to reach a person.
var (
	Email = regexp.MustCompile(`[\w.+-]+@[\w-]+(?:\.[\w-]+)+`)
	Phone = regexp.MustCompile(`(?:\+\d{1,3}[ .-]?|\b1[ .-])?(?:\(\d{2,4}\) ?|\b\d{2,5}[ .-])\d{3,4}[ .-]\d{3,4}\b|\+\d{8,14}\b|\b555-\d{4}\b`)
)

var helpWords = stemSet("support help contact hello service care")

// findSupport returns the address and number that the documents give for help. A shop-wide
// passage headed "Contact" counts most, and a manual only if most manuals agree.
func findSupport(all []shop.Passage) string {
	best, bestScore := "", 0
	ofManuals, products := map[string]map[string]bool{}, map[string]bool{}
	for _, p := range all {
		products[p.Product] = true
		headed := TopicsIn(p.Section + " " + p.Document)
		if !strings.Contains(p.Text, "@") && headed&Contact == 0 {
			continue
		}
		ways := waysIn(p.Text)
		if ways == "" {
			continue
		}
		if p.Product != "" {
			if ofManuals[ways] == nil {
				ofManuals[ways] = map[string]bool{}
			}
			ofManuals[ways][p.Product] = true
			continue
		}
		score := 1
		if headed&Contact != 0 {
			score += 2
		}
		if helpWords[words.Terms(ways)[0]] {
			score++
		}
		if score > bestScore {
			best, bestScore = ways, score
		}
	}
	for ways, givenBy := range ofManuals {
		if best == "" && len(givenBy) > 1 && len(givenBy)*2 > len(products) {
			return ways
		}
	}
	return best
}

func waysIn(text string) string {
	var email, phone string
	for _, block := range Blocks(text) {
		joined := strings.Join(block.Sentences, " ")
		if email == "" {
			email = Email.FindString(joined)
		}
		if phone == "" {
			phone = Phone.FindString(joined)
		}
	}
	if email != "" && phone != "" {
		return email + " or " + phone
	}
	return email + phone
}
