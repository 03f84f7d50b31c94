package grounding

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/troupe/troupe/internal/passages"
	"github.com/troupe/troupe/internal/words"
)

// token is a word, a mark, a whole figure or a whole product name.
type token struct {
	// word is folded to lower case. It is empty for a figure or a product.
	word, stem string
	capital    bool
	figure     *figure
	// products are those that the name may mean.
	products []*product
}

// phrase is a run of tokens.
type phrase []token

var (
	tokenPattern = regexp.MustCompile(`\d{1,2}:\d\d|\d+(?:[.,]\d+)*|\p{L}[\p{L}\p{M}]*(?:'\p{L}+)?|\s-+\s|[^\s*_#"'~\x60\\]`)
	marks        = strings.NewReplacer("’", "'", "‘", "'", "“", `"`, "”", `"`, "–", "-", "‑", "-", "&", " and ", "™", "", "®", "")
	contractions = map[string][]string{
		"cannot": {"can", "not"}, "can't": {"can", "not"}, "won't": {"will", "not"}, "nonrefundable": {"non", "refundable"},
		"nonreturnable": {"non", "returnable"}, "nonmembers": {"non", "members"}, "nonmember": {"non", "member"},
		"canadian": {"canada"}, "dual": {"two"},
	}
)

// plain undoes the ways to write a character that would hide it from a check.
func plain(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII || r == '&' }) {
		return text
	}
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Cf, r) {
			return -1
		}
		return r
	}, norm.NFKC.String(marks.Replace(text)))
}

// scan cuts text by tokenPattern. A plain word before a space, as most are, needs no pattern.
func scan(text string) []string {
	var all []string
	for text != "" {
		rest := strings.TrimPrefix(text, " ")
		end := strings.IndexFunc(rest, func(r rune) bool { return r|0x20 < 'a' || r|0x20 > 'z' })
		if end < 0 {
			end = len(rest)
		}
		if end > 0 && (end == len(rest) || rest[end] != '\'' && rest[end] <= unicode.MaxASCII) {
			all, text = append(all, rest[:end]), rest[end:]
			continue
		}
		at := tokenPattern.FindStringIndex(text)
		if at == nil {
			break
		}
		all, text = append(all, text[at[0]:at[1]]), text[at[1]:]
	}
	return all
}

func tokenize(text string) phrase {
	pieces := scan(plain(text))
	all := make(phrase, 0, len(pieces))
	for _, raw := range pieces {
		word := strings.ToLower(raw)
		capital := word != raw
		parts := contractions[word]
		if base, negative := strings.CutSuffix(word, "n't"); negative && parts == nil {
			parts = []string{base, "not"}
		} else if base, rest, found := strings.Cut(word, "'"); found && parts == nil {
			parts = []string{base}
			if verb := map[string]string{"re": "are", "ve": "have", "ll": "will", "m": "am", "d": "would"}[rest]; verb != "" {
				parts = append(parts, verb)
			} else if base == "it" || base == "that" || base == "there" || base == "here" {
				parts = append(parts, "is")
			}
		} else if parts == nil {
			parts = []string{word}
		}
		for _, part := range parts {
			if part[0] <= ' ' {
				part = "—"
			} else if isWord(part) {
				part = words.Fold(part)
			}
			all, capital = append(all, token{word: part, stem: passages.Stem(part), capital: capital}), false
		}
	}
	return all
}

func isWord(word string) bool { return strings.IndexFunc(word, unicode.IsLetter) == 0 }

// at returns the word at i, or "" beyond the ends.
func (p phrase) at(i int) string {
	if i < 0 || i >= len(p) {
		return ""
	}
	return p[i].word
}

// around returns the tokens from start to end, as far as there are any.
func (p phrase) around(start, end int) phrase {
	end = max(0, min(end, len(p)))
	return p[min(max(start, 0), end):end]
}

// String writes the phrase for patterns to match: words between single spaces, with # for a
// figure, @ for a product, and no hyphens.
func (p phrase) String() string {
	var text strings.Builder
	text.Grow(8*len(p) + 8)
	for _, t := range p {
		switch {
		case t.figure != nil && t.figure.free:
			text.WriteString(" free")
		case t.figure != nil:
			text.WriteString(" #")
		case t.products != nil:
			text.WriteString(" @")
		case t.word != "-":
			text.WriteByte(' ')
			text.WriteString(t.word)
		}
	}
	text.WriteByte(' ')
	return text.String()
}

// pattern compiles alternatives that match whole words of a phrase's String. ^ and $ are its ends.
func pattern(alternatives string) *passages.Pattern {
	var all []string
	for alternative := range strings.SplitSeq(strings.Join(strings.Fields(alternatives), " "), "; ") {
		body, atStart := strings.CutPrefix(alternative, "^")
		body, atEnd := strings.CutSuffix(body, "$")
		if body = " " + body + " "; atStart {
			body = "^" + body
		}
		if atEnd {
			body += `(?:[.!?,:)|] )*$`
		}
		all = append(all, body)
	}
	return passages.NewPattern(all...)
}

// blanker returns a function that replaces each match of an expression with a space.
func blanker(expression string) func(string) string {
	screen, compiled := passages.NewPattern(expression), sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
	return func(text string) string {
		if !screen.MatchString(text) {
			return text
		}
		return compiled().ReplaceAllString(text, " ")
	}
}

func (p phrase) has(pattern *passages.Pattern) bool { return pattern.MatchString(p.String()) }

func (p phrase) stems() []string {
	stems := make([]string, 0, len(p))
	for _, t := range p {
		if t.word != "-" {
			stems = append(stems, t.stem)
		}
	}
	return stems
}

func (p phrase) figures() []*figure {
	var all []*figure
	for _, t := range p {
		if t.figure != nil {
			all = append(all, t.figure)
		}
	}
	return all
}

func (p phrase) products() []*product {
	var all []*product
	for _, t := range p {
		for _, named := range t.products {
			if !slices.Contains(all, named) {
				all = append(all, named)
			}
		}
	}
	return all
}

// terms is a set of stems.
type terms map[string]bool

func stemsOf(text string) terms {
	all := terms{}
	for _, t := range tokenize(text) {
		all[t.stem] = true
	}
	return all
}

// sameMeaning gives one stem to the words that a paraphrase swaps.
var sameMeaning = func() map[string]string {
	table := map[string]string{}
	for group := range strings.SplitSeq(`return returnable sent send back, refund refundable reimburse, ship delivery deliver postage shipment,
		warranty guarantee covered cover coverage, faulty defect defective damaged damage broken fault flaw, exchange swap,
		cost charge fee pay price rate, zip zipper, member membership, worn used, unworn unused, sale clearance, express expedited,
		contact report tell notify reach email, arrive take, process issue, transfer transferable owner, dirty muddy soiled, dry dryer, wash washable,
		accident accidental, modify modification alter alteration`, ",") {
		forms := strings.Fields(group)
		for _, form := range forms {
			table[words.Stem(form)] = words.Stem(forms[0])
		}
	}
	return table
}()

// content returns the stems that carry a phrase's meaning.
func (p phrase) content() terms {
	all := terms{}
	for i, t := range p {
		if t.word == "used" && p.at(i+1) != "to" && p.at(i-1) != "be" {
			all["worn"] = true
		} else if isWord(t.word) && !passages.IsFiller(t.stem) {
			if same, ok := sameMeaning[t.stem]; ok {
				t.stem = same
			}
			all[t.stem] = true
		}
	}
	return all
}

func union(sets ...terms) terms {
	all := terms{}
	for _, set := range sets {
		for stem := range set {
			all[stem] = true
		}
	}
	return all
}

func (t terms) without(other terms) terms {
	rest := terms{}
	for stem := range t {
		if !other[stem] {
			rest[stem] = true
		}
	}
	return rest
}

func (t terms) only(other terms) terms { return t.without(t.without(other)) }

func (t terms) shared(other terms) int {
	count := 0
	for stem := range t {
		if other[stem] {
			count++
		}
	}
	return count
}

func (t terms) within(other terms) bool { return t.shared(other) == len(t) }
