package grounding

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/troupe/troupe/internal/words"
)

// token is a word, a mark, a whole figure or a whole product name.
type token struct {
	// word is as written, folded. Sense is shared by all the words that mean the same.
	word, stem, sense string
	figure            *figure
	// products are those that a name may mean.
	products []*product
	class    class
	role     role
	capital  bool
	// denied is set where a negation holds for this word alone: "unused", "without a receipt".
	denied bool
}

func (t token) is(c class) bool { return t.class&c != 0 }

// telling reports whether a word can tell one fact from another of the same topic.
func (t token) telling() bool {
	return isWord(t.word) && !t.is(function|plain|topic|way|tier|numeric) && t.products == nil
}

// aligns reports whether a word helps to pick, of several facts, the one that a claim restates.
func (t token) aligns() bool {
	return t.role != aside && t.role != excepted && t.products == nil && (isWord(t.word) && !t.is(function) || t.sense == "all" || t.word == "first" || t.sense == "thereafter" || t.sense == "member")
}

// term is the token's sense, with its sign.
func (t token) term() string {
	if t.denied {
		return "-" + t.sense
	}
	return t.sense
}

// phrase is a run of tokens.
type phrase []token

var (
	marks        = strings.NewReplacer("’", "'", "‘", "'", "“", `"`, "”", `"`, "–", "-", "‑", "-", "&", " and ", "™", "", "®", "")
	contractions = map[string]string{"cannot": "can not", "can't": "can not", "won't": "will not", "dual": "two", "nonmembers": "non members"}
	shortVerbs   = map[string]string{"re": " are", "ve": " have", "ll": " will", "m": " am", "d": " would"}
)

// unmasked undoes the ways to write a character that would hide it from a check.
func unmasked(text string) string {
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

func tokenize(text string) phrase {
	text = unmasked(text)
	all := make(phrase, 0, len(text)/4+4)
	for i := 0; i < len(text); {
		r, width := utf8.DecodeRuneInString(text[i:])
		end := i + width
		switch {
		case r == ' ', !unicode.IsLetter(r) && (unicode.IsSpace(r) || strings.ContainsRune("*_#\"'~`\\", r)):
		case unicode.IsLetter(r):
			end = wordEnd(text, i)
			capital := unicode.IsUpper(r)
			if text[i:end] == "US" && currencies[text[end:min(end+1, len(text))]] == "" {
				all = append(all, lookUp("usa"))
				break
			}
			if code := codeAt(text, i, end); code != "" {
				all = append(all, token{word: strings.ToLower(code), stem: code, sense: code})
				break
			}
			for word := range strings.SplitSeq(spelledOut(singular(text[i:end])), " ") {
				all = append(all, lookUp(word))
				all[len(all)-1].capital, capital = capital, false
			}
		case r == '-' && i > 0 && text[i-1] == ' ' && strings.HasPrefix(strings.TrimLeft(text[i:], "-"), " "):
			all = append(all, lookUp("—"))
		case words.IsNumber(text[i:]):
			end = numberEnd(text, i)
			if all = append(all, lookUp(text[i:end])); strings.HasPrefix(text[end:], `"`) && strings.Count(text[:i], `"`) == 0 {
				all = append(all, lookUp("inch"))
			}
		default:
			all = append(all, lookUp(text[i:end]))
		}
		i = end
	}
	return all
}

// singular reads "TVs" as "TV", which a stemmer does not.
func singular(word string) string {
	if short, ok := strings.CutSuffix(word, "s"); ok && len(short) > 1 && short == strings.ToUpper(short) && isWord(short[len(short)-1:]) {
		return short
	}
	return word
}

func wordEnd(text string, start int) int {
	for i, r := range text[start:] {
		if !unicode.IsLetter(r) && !unicode.IsMark(r) && (r != '\'' || !isWord(text[start+i+1:])) {
			return start + i
		}
	}
	return len(text)
}

func numberEnd(text string, end int) int {
	for end < len(text) && (words.IsNumber(text[end:]) || strings.IndexByte(".,:", text[end]) >= 0 && end+1 < len(text) && words.IsNumber(text[end+1:])) {
		end++
	}
	return end
}

// spelledOut folds a word, and writes a contraction in full.
func spelledOut(word string) string {
	if strings.ContainsFunc(word, func(r rune) bool { return r > unicode.MaxASCII }) {
		word = words.Fold(word)
	}
	word = strings.ToLower(word)
	if full, ok := contractions[word]; ok {
		return full
	}
	// "Unpainted" is not painted, whether or not the word is listed.
	if base, ok := strings.CutPrefix(word, "un"); ok && len(base) > 4 && strings.HasSuffix(base, "ed") && base[0] != 'i' && !strings.HasPrefix(base, "der") && lookUp(word).class == 0 {
		return "un " + base
	}
	if !strings.Contains(word, "'") {
		return word
	}
	if base, ok := strings.CutSuffix(word, "n't"); ok {
		return base + " not"
	}
	base, rest, _ := strings.Cut(word, "'")
	if rest == "s" && slices.Contains([]string{"it", "that", "there", "here", "what"}, base) {
		return base + " is"
	}
	return base + shortVerbs[rest]
}

func isWord(text string) bool {
	r, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLetter(r)
}

// at returns the token at i, or an empty one beyond the ends.
func (p phrase) at(i int) token {
	if i < 0 || i >= len(p) {
		return token{}
	}
	return p[i]
}

// around returns the tokens from start to end, as far as there are any.
func (p phrase) around(start, end int) phrase {
	end = max(0, min(end, len(p)))
	return p[min(max(start, 0), end):end]
}

// index returns where the first of some senses stands, or -1.
func (p phrase) index(senses ...string) int {
	for i := range p {
		// Most senses differ in their first letter, which is far cheaper to compare.
		if own := p[i].sense; some(senses, func(s string) bool { return len(s) == len(own) && (s == "" || s[0] == own[0] && s == own) }) {
			return i
		}
	}
	return -1
}

func (p phrase) has(senses ...string) bool { return p.index(senses...) >= 0 }

// asserts reports whether a sense stands outside any condition or aside.
func (p phrase) asserts(sense string) bool {
	return some(p, func(t token) bool { return t.sense == sense && t.role == asserted })
}

// means reports whether the token at i has one of some senses.
func (p phrase) means(i int, senses ...string) bool {
	return i >= 0 && i < len(p) && terms(senses).has(p[i].sense)
}

// hasWord is has, for words as they are written.
func (p phrase) hasWord(written ...string) bool {
	return some(p, func(t token) bool { return slices.Contains(written, t.word) })
}

func (p phrase) hasA(c class) bool {
	for i := range p {
		if p[i].class&c != 0 {
			return true
		}
	}
	return false
}

// terms returns the signed senses of the tokens that pass a test.
func (p phrase) terms(test func(token) bool) (all terms) {
	for i := range p {
		if test(p[i]) && !all.has(p[i].term()) {
			all = append(all, p[i].term())
		}
	}
	return all
}

func (p phrase) of(c class) terms { return p.terms(func(t token) bool { return t.is(c) }) }

// withCommon lets the common words that pass a test tell facts apart.
func (p phrase) withCommon(tells func(sense string) bool) phrase {
	for i, t := range p {
		if t.is(common) && tells(t.sense) && (t.sense != "outside" || !p.at(i+1).is(determiner|place) && !p.means(i+1, "of")) {
			p[i].class &^= plain
		}
	}
	return p
}

func (p phrase) figures() (all []*figure) {
	for i := range p {
		if p[i].figure != nil {
			all = append(all, p[i].figure)
		}
	}
	return all
}

func (p phrase) products() (all []*product) {
	for i := range p {
		for _, named := range p[i].products {
			if !slices.Contains(all, named) {
				all = append(all, named)
			}
		}
	}
	return all
}
