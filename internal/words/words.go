// Package words turns text into the terms that searches compare.
package words

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Gap is what separates a word from the one before it.
type Gap uint8

// The gaps, narrowest first.
const (
	// Joined words are written as one, as in "12in" and "t-shirt".
	Joined Gap = iota
	// Space is white space alone.
	Space
	// Pause is a comma, a bracket, a dash or the like.
	Pause
	// Stop is the start of the text, of a line or of a sentence.
	Stop
)

// Terms returns the stems of a text's words in order, stop words included.
// "Men's 12in Boots" gives men, 12, inch, boot.
func Terms(text string) []string {
	terms := Split(text)
	for i, word := range terms {
		terms[i] = Stem(word)
	}
	return terms
}

// Split returns a text's words as Scan finds them, not stemmed.
func Split(text string) []string {
	var all []string
	for word := range Scan(text) {
		all = append(all, word)
	}
	return all
}

// Scan yields a text's words, each with the gap before it. Case and accents are folded,
// apostrophes dropped, and letters parted from digits. "1.5" and "1/2" stay whole, and a unit
// after a number gets its one spelling.
func Scan(text string) iter.Seq2[string, Gap] {
	return func(yield func(string, Gap) bool) {
		rest, gap, afterNumber := Fold(text), Stop, false
		for rest != "" {
			word, size, number := next(rest, afterNumber, gap)
			if word == "" {
				if isRatio := afterNumber && rest[0] == ':' && isDigit(rest, 1); !isRatio {
					gap = widen(gap, rest)
				}
				rest = rest[size:]
				continue
			}
			if !yield(word, gap) {
				return
			}
			rest, gap, afterNumber = rest[size:], Joined, number
		}
	}
}

// next reads the word that text starts with. It is empty if text starts with a separator.
func next(text string, afterNumber bool, gap Gap) (word string, size int, number bool) {
	first, size := utf8.DecodeRuneInString(text)
	switch {
	case isDigit(text, 0) || first == '.' && gap != Joined && isDigit(text, 1):
		word, size = readNumber(text)
		return word, size, true
	case isIdeograph(first):
		return text[:size], size, false
	case isLetter(first):
		word, size = readLetters(text)
		if afterNumber && gap <= Space {
			if unit, ok := units[word]; ok {
				word = unit
			} else if unit, ok := units[strings.TrimSuffix(word, "x")]; ok && len(word) > 2 && isDigit(text, size) { // "4ftx8ft"
				word, size = unit, size-1
			}
		}
		return word, size, false
	case afterNumber && (gap == Joined || gap == Space && isLoneInchMark(text)):
		if unit, length := unitMark(text); unit != "" {
			return unit, length, false
		}
	}
	return "", size, false
}

// widen returns the gap once the separator that text starts with is added to it.
func widen(gap Gap, text string) Gap {
	switch text[0] {
	case '\n', '!', '?', ';':
		return Stop
	case '.':
		if len(text) > 1 && text[1] == ' ' {
			return Stop
		}
	case ',', ':', '(', ')', '[', ']', '|':
		return max(gap, Pause)
	case '-', '/':
		if gap != Joined {
			return max(gap, Pause)
		}
	case '_', '\'':
	default:
		return max(gap, Space)
	}
	return gap
}

func readLetters(text string) (word string, size int) {
	apostrophe := false
	for size < len(text) {
		if c := text[size]; 'a' <= c && c <= 'z' {
			size++
			continue
		}
		r, length := utf8.DecodeRuneInString(text[size:])
		if r == '\'' {
			if after, _ := utf8.DecodeRuneInString(text[size+1:]); !isLetter(after) {
				break
			}
			apostrophe = true
		} else if !isLetter(r) {
			break
		}
		size += length
	}
	if apostrophe {
		return strings.ReplaceAll(text[:size], "'", ""), size
	}
	return text[:size], size
}

// readNumber reads digits with thousands separators, and decimals or a denominator.
func readNumber(text string) (word string, size int) {
	size = skipDigits(text, 0)
	for size < len(text) && text[size] == ',' && skipDigits(text, size+1) == size+4 {
		size += 4
	}
	if size < len(text) && (text[size] == '.' || text[size] == '/') && isDigit(text, size+1) {
		size = skipDigits(text, size+1)
	}
	word = strings.ReplaceAll(text[:size], ",", "")
	if word[0] == '.' {
		word = "0" + word
	}
	if strings.Contains(word, ".") {
		word = strings.TrimSuffix(strings.TrimRight(word, "0"), ".")
	}
	return word, size
}

func skipDigits(text string, at int) int {
	for isDigit(text, at) {
		at++
	}
	return at
}

func isDigit(text string, at int) bool { return at < len(text) && '0' <= text[at] && text[at] <= '9' }

// IsNumber reports whether a word from Scan is a number.
func IsNumber(word string) bool { return isDigit(word, 0) }

func isLetter(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r && r <= 'z'
	}
	return unicode.In(r, unicode.L, unicode.M, unicode.Nd) && !isIdeograph(r)
}

// isIdeograph finds scripts written without spaces, where each character counts as a word.
func isIdeograph(r rune) bool {
	return r >= 0x3040 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana)
}

// plainForms are the characters that Unicode's decomposition leaves alone, or would turn into
// letters that the writer never meant.
var plainForms = map[rune]string{
	'’': "'", '‘': "'", '′': "'", '´': "'", '“': `"`, '”': `"`, '″': `"`,
	'–': " - ", '—': " - ", '‐': "-", '‑': "-", '•': "\n", '×': " x ", '⁄': "/", '™': " ", '\u00ad': "",
	'½': " 1/2", '¼': " 1/4", '¾': " 3/4", '⅛': " 1/8", '⅜': " 3/8", '⅝': " 5/8", '⅞': " 7/8",
	'ß': "ss", 'æ': "ae", 'œ': "oe", 'ø': "o", 'ł': "l", 'đ': "d", 'ı': "i", 'ς': "σ",
}

func isASCII(text string) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// Fold lowers a text's case and drops its accents.
func Fold(text string) string {
	if isASCII(text) {
		return strings.ToLower(text)
	}
	var folded strings.Builder
	folded.Grow(len(text))
	for _, r := range text {
		if r < utf8.RuneSelf {
			if 'A' <= r && r <= 'Z' {
				r += 'a' - 'A'
			}
			folded.WriteByte(byte(r))
		} else if plain, ok := plainForms[unicode.ToLower(r)]; ok {
			folded.WriteString(plain)
		} else {
			for _, part := range norm.NFKD.String(string(r)) {
				if part < 0x300 || part > 0x36f { // the combining accents
					folded.WriteRune(unicode.ToLower(part))
				}
			}
		}
	}
	return folded.String()
}
