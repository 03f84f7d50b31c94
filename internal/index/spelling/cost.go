package spelling

import (
	"math"
	"strings"
)

// What each slip costs. Edit distance alone rates "cros" as near to "crow" as to "cross".
const (
	doubling   = 0.45 // a letter doubled, or a double one typed once
	likelySlip = 0.65 // letters swapped, or a vowel left out or mistaken
	omission   = 0.75
	nearMiss   = 0.85 // a key beside the right one, or a letter of like sound
	anySlip    = 1.25
	wrongStart = 0.35
)

// costOf returns the cost of the slips that turn one word into another, or more than the budget.
func costOf(typed, meant string, budget float64) float64 {
	var rows [3][Longest + 1]float64
	older, old, row := &rows[0], &rows[1], &rows[2]
	for j := range len(meant) {
		old[j+1] = old[j] + leftOut(meant, j)
	}
	for i, leastBefore := 0, 0.0; i < len(typed); i++ {
		added := putIn(typed, i)
		row[0] = old[0] + added
		least := row[0]
		for j := range len(meant) {
			cost := min(old[j]+mistaken(typed[i], meant[j]), old[j+1]+added, row[j]+leftOut(meant, j))
			if i > 0 && j > 0 && typed[i] == meant[j-1] && typed[i-1] == meant[j] {
				cost = min(cost, older[j-1]+likelySlip)
			}
			if typed[i] == 'f' && j > 0 && meant[j-1:j+1] == "ph" {
				cost = min(cost, old[j-1]+likelySlip)
			}
			row[j+1], least = cost, min(least, cost)
		}
		if min(least, leastBefore+likelySlip) > budget {
			return math.Inf(1)
		}
		older, old, row, leastBefore = old, row, older, least
	}
	if typed[0] != meant[0] {
		return old[len(meant)] + wrongStart
	}
	return old[len(meant)]
}

func leftOut(meant string, at int) float64 {
	switch {
	case at > 0 && meant[at] == meant[at-1]:
		return doubling
	case likeness[meant[at]]&vowels != 0:
		return likelySlip
	}
	return omission
}

func putIn(typed string, at int) float64 {
	switch letter := typed[at]; {
	case at > 0 && letter == typed[at-1]:
		return doubling
	case likeness[letter]&vowels != 0, at > 0 && alike(letter, typed[at-1]), at+1 < len(typed) && alike(letter, typed[at+1]):
		return nearMiss
	}
	return 1
}

func mistaken(typed, meant byte) float64 {
	switch {
	case typed == meant:
		return 0
	case likeness[typed]&likeness[meant]&vowels != 0:
		return likelySlip
	case alike(typed, meant):
		return nearMiss
	}
	return anySlip
}

func alike(a, b byte) bool { return likeness[a]&likeness[b] != 0 }

// vowels is the first group of likeness.
const vowels = 1

// likeness has a bit for each group that a letter is in: by sound, then by place on the keyboard.
var likeness = func() (table [256]uint64) {
	const groups = `aeiouy ckq csz gj dt bp fv mn uw  qw we er rt ty op as sd df fg gh hj jk kl zx xc cv vb bn`
	for bit, group := range strings.Fields(groups) {
		for _, letter := range group {
			table[letter] |= 1 << bit
		}
	}
	return table
}()
