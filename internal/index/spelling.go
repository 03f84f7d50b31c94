package index

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"strings"

	"github.com/RoaringBitmap/roaring/v2"
	"github.com/hbollon/go-edlib"

	"github.com/troupe/troupe/internal/index/lexicon"
	"github.com/troupe/troupe/internal/words"
)

const (
	shortestRepaired = 3
	longestRepaired  = 30
	// hopeless is the cost above which a guess is not worth making.
	hopeless = 2.5
)

// speller holds the catalog's words by length.
type speller [longestRepaired + 1][]spelled

type spelled struct {
	letters uint32
	first   byte
	word    string
	term    *term
}

func newSpeller(known map[string]*term) speller {
	var s speller
	for word, t := range known {
		if len(word) >= shortestRepaired && len(word) <= longestRepaired && !words.IsNumber(word) {
			s[len(word)] = append(s[len(word)], spelled{letterSet(word), word[0], word, t})
		}
	}
	return s
}

// letterSet lets most words be ruled out at a glance: an edit adds at most one letter to the set,
// and takes at most one away.
func letterSet(word string) (set uint32) {
	for _, r := range word {
		set |= 1 << (r % 32)
	}
	return set
}

var sameSounds = strings.NewReplacer("ph", "f", "ck", "k", "ce", "s", "ci", "s", "cy", "s", "c", "k", "q", "k", "z", "s",
	"gh", "", "h", "", "a", "", "e", "", "i", "", "o", "", "u", "", "y", "")

// sound is the same for words that differ as spellings by ear do: in vowels and doubled letters.
func sound(word string) string { return string(slices.Compact([]byte(sameSounds.Replace(word)))) }

// guess is what a word may have been meant as.
type guess struct {
	words []string
	terms []*term
	// cost is about the number of slips that it takes for granted.
	cost  float64
	score float64
}

// near returns the words within some edits of a word. Beyond one edit, the first letter must be right.
func (s *speller) near(word string, edits int) []guess {
	var guesses []guess
	letters, heard := letterSet(word), sound(word)
	for length := max(0, len(word)-edits); length <= min(longestRepaired, len(word)+edits); length++ {
		for _, known := range s[length] {
			allowed := edits
			if known.first != word[0] {
				allowed = 1
			}
			if bits.OnesCount32(letters&^known.letters) > allowed || bits.OnesCount32(known.letters&^letters) > allowed {
				continue
			}
			distance := edlib.OSADamerauLevenshteinDistance(word, known.word)
			if distance == 0 || distance > allowed {
				continue
			}
			cost := float64(distance)
			if sound(known.word) == heard {
				cost *= 0.65
			} else if known.letters == letters {
				cost *= 0.8
			}
			if known.first != word[0] {
				cost += 0.5
			}
			guesses = append(guesses, guess{words: []string{known.word}, terms: []*term{known.term}, cost: cost})
		}
	}
	return guesses
}

// completions returns the words that start with a word: "galv" may be "galvanized".
func (s *speller) completions(word string) []guess {
	var guesses []guess
	letters := letterSet(word)
	for _, sameLength := range s[min(len(word)+2, len(s)):] {
		for _, known := range sameLength {
			if letters&^known.letters == 0 && strings.HasPrefix(known.word, word) {
				guesses = append(guesses, guess{words: []string{known.word}, terms: []*term{known.term}, cost: 1.4})
			}
		}
	}
	return guesses
}

// splits returns the ways to read a word as two or three that stand together in a title.
func (ix *Index) splits(word string, parts int) []guess {
	var guesses []guess
	for cut := 1; cut < len(word)-1; cut++ {
		left := ix.terms[words.Stem(word[:cut])]
		if left == nil || ix.words[word[:cut]] == nil && cut < 4 {
			continue
		}
		var rests []guess
		if right := ix.terms[words.Stem(word[cut:])]; right != nil {
			rests = []guess{{words: []string{word[cut:]}, terms: []*term{right}, cost: 0.7}}
		} else if parts > 2 {
			rests = ix.splits(word[cut:], parts-1)
		}
		for _, rest := range rests {
			g := guess{words: append([]string{word[:cut]}, rest.words...), terms: append([]*term{left}, rest.terms...), cost: rest.cost}
			if !ix.standTogether(left, rest.terms[0]) {
				if cut < 3 || len(rest.words[0]) < 3 {
					continue
				}
				g.cost += apartCost
			}
			guesses = append(guesses, g)
		}
	}
	return guesses
}

// apartCost is added to a split whose words no title has side by side.
const apartCost = 1.0

func (ix *Index) standTogether(left, right *term) bool {
	const enoughTitles = 100
	for place, number := range members(roaring.And(&left.named, &right.named)) {
		if indexOfRun(ix.titles[number], []*term{left, right}) >= 0 {
			return true
		}
		if place == enoughTitles {
			break
		}
	}
	return false
}

func indexOfRun(terms, run []*term) int {
	for i := 0; i+len(run) <= len(terms); i++ {
		if slices.Equal(terms[i:i+len(run)], run) {
			return i
		}
	}
	return -1
}

// guessesFor returns what a word may have been meant as, likeliest first. Company holds the
// products that the rest of the search points to, or is nil. A careful reader leaves real words
// alone, since a shop with shirts must not offer them for skirts.
func (ix *Index) guessesFor(word string, company *roaring.Bitmap, careful bool) []guess {
	if len(word) < shortestRepaired || len(word) > longestRepaired {
		return nil
	}
	known, english := ix.terms[words.Stem(word)], lexicon.IsEnglish(word)
	if careful && (english || known != nil) {
		return nil
	}
	var guesses []guess
	switch {
	case known != nil:
		guesses = ix.spelling.near(word, 1)
	case careful:
		guesses = append(ix.spelling.near(word, min(2, len(word)/4)), ix.splits(word, 3)...)
	default:
		guesses = slices.Concat(ix.spelling.near(word, min(3, (len(word)+1)/3)), ix.splits(word, 3), ix.spelling.completions(word))
	}
	for i := range guesses {
		if english {
			guesses[i].cost += 0.5
		}
	}
	guesses = slices.DeleteFunc(guesses, func(g guess) bool { return g.cost > hopeless || g.terms[0] == known && len(g.terms) == 1 })
	for i, g := range guesses {
		guesses[i].score = likelihood(g, company)
	}
	slices.SortFunc(guesses, func(a, b guess) int {
		return cmp.Or(cmp.Compare(b.score, a.score), slices.Compare(a.words, b.words))
	})
	return guesses
}

// likelihood favours few slips, common words, and words that go with the rest of the search.
func likelihood(g guess, company *roaring.Bitmap) float64 {
	having := form{terms: g.terms}.having(true)
	score := 0.5*math.Log(0.3+float64(having.GetCardinality())) - 3.5*g.cost
	if company != nil {
		score += math.Log(0.3 + float64(having.AndCardinality(company)))
	}
	return score
}
