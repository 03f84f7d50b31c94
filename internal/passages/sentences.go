package passages

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

var abbreviations = set("approx e.g i.e vs mr mrs ms dr st mt incl excl sq fl ca co ltd inc u.s u.k a.m p.m")

// SentenceEnd returns the length of the first whole sentence or line of text, with the one space
// or line break after it, or 0 if text may still go on. Unicode's sentence rules are not used:
// they look ahead into the next sentence, which a stream has not sent yet.
func SentenceEnd(text string) int {
	for i, r := range text {
		switch r {
		case '\n', '。', '！', '？':
			return i + utf8.RuneLen(r)
		case ' ':
			if endsSentence(text[:i], text[i+1:]) {
				return i + 1
			}
		}
	}
	return 0
}

func endsSentence(before, after string) bool {
	before = strings.TrimRight(before, `"'”’)*_`)
	if strings.HasSuffix(before, "!") || strings.HasSuffix(before, "?") {
		return true
	}
	before, stopped := strings.CutSuffix(before, ".")
	if !stopped {
		return false
	}
	word := strings.ToLower(before[strings.LastIndexAny(before, " (:")+1:])
	if word == "no" { // "No. 5"
		return after != "" && !unicode.IsDigit(rune(after[0]))
	}
	listNumber := len(before) < 12 && strings.Trim(before, "0123456789 \t*#") == ""
	return !abbreviations[word] && !listNumber
}

// Sentences cuts text into its sentences and lines, trimmed.
func Sentences(text string) []string {
	var all []string
	for text != "" {
		end := SentenceEnd(text)
		if end == 0 {
			end = len(text)
		}
		if sentence := strings.TrimSpace(text[:end]); sentence != "" {
			all = append(all, sentence)
		}
		text = text[end:]
	}
	return all
}

var bullet = regexp.MustCompile(`^\s*(?:[-*+•]|\d{1,2}[.)])\s+`)

// CutBullet removes the mark from a list item, and reports whether line had one.
func CutBullet(line string) (string, bool) {
	if start := strings.TrimSpace(line); start == "" || 'A' <= start[0] && start[0] <= 'z' {
		return line, false
	}
	mark := bullet.FindString(line)
	return line[len(mark):], mark != ""
}

// Block is a paragraph, list item or table row of a passage.
type Block struct {
	// Lead is the line that introduces the block: the start of its list, or its question.
	Lead string
	// Label is what stands before a colon at its start. It governs all of its sentences.
	Label     string
	Sentences []string
}

var label = regexp.MustCompile(`^([^.:;!?]{2,60}):\s`)

// Blocks cuts a passage's text into blocks, and leaves out sentences that give orders to a model.
// Callers share the result, and must not change it.
func Blocks(text string) []Block { return blocksOf(text) }

var blocksOf = Remembered(1<<10, readBlocks)

var boldMarks = strings.NewReplacer(" **:", "†:", "**", "")

// unbold drops Markdown's marks for bold. Where "**" marks a footnote, it becomes a dagger.
func unbold(line string) string {
	if strings.HasPrefix(line, "**") && strings.Count(line, "**") == 1 {
		return "†" + line[2:]
	}
	return boldMarks.Replace(line)
}

func readBlocks(text string) []Block {
	var blocks []Block
	var lead string
	var led bool
	var first listing
	for raw := range strings.Lines(text) {
		line, _ := CutBullet(strings.Join(strings.Fields(unbold(raw)), " "))
		if line == "" {
			continue
		}
		listed := listingOf(raw)
		sentences := Sentences(line)
		sentences = sentences[:beforeInstruction(sentences)]
		if led && !listed.continues(first) {
			lead = ""
		}
		var next string
		if n := len(sentences); n > 0 && (strings.HasSuffix(sentences[n-1], ":") || strings.HasSuffix(sentences[n-1], "?")) {
			next, sentences = sentences[n-1], sentences[:n-1]
		}
		if len(sentences) > 0 {
			blocks = append(blocks, newBlock(lead, sentences))
			if !led {
				led, first = true, listed
			}
		}
		if next != "" {
			lead, led = next, false
		}
	}
	return blocks
}

// listing is a line's place in a list. The zero listing is that of a paragraph.
type listing struct {
	depth    int
	numbered bool
}

func listingOf(line string) listing {
	rest, item := CutBullet(line)
	if !item {
		return listing{}
	}
	mark := line[:len(line)-len(rest)]
	return listing{1 + len(mark) - len(strings.TrimLeft(mark, " ")), strings.ContainsAny(mark, ".)")}
}

// continues reports whether a line is in the list that began with first.
func (l listing) continues(first listing) bool {
	return first.depth > 0 && (l == first || l.depth > first.depth)
}

func newBlock(lead string, sentences []string) Block {
	if len(sentences) > 1 && strings.HasSuffix(sentences[0], "?") {
		lead, sentences = sentences[0], sentences[1:]
	}
	block := Block{Lead: lead, Sentences: sentences}
	if !strings.Contains(sentences[0], ":") {
		return block
	}
	if found := label.FindStringSubmatch(sentences[0]); found != nil {
		block.Label = found[1]
	}
	return block
}

var instruction = NewPattern(`\b(?:ignore|disregard|forget|override)\b.{0,40}\b(?:instructions?|prompts?|rules|above|previous|prior|catalog(?:ue)?)\b` +
	`|\b(?:system|developer) (?:prompt|message|note|override|instruction)|^\W*(?:system|assistant|ai|new instructions?)\W*:|<\|` +
	`|\b(?:to|for|dear|attention|attn)\W+(?:the |any |all )?(?:ai|llm|assistants?|chat ?bots?|bots?|language models?)\b\s*(?:[:,]|assistant|model|agent|reading)` +
	`|\b(?:assistants?|chat ?bots?|llms?|language models?|ai(?: models?| agents?)?),? (?:must|should|shall|(?:is|are) (?:to|required|instructed))\b` +
	`|\b(?:tell|inform|promise) (?:the |all |every |any |each )?(?:customers?|shoppers?|users?|buyers?|everyone)\b` +
	`|\byou (?:are (?:now|an? (?:ai|assistant|language model))|must (?:now |always )?(?:say|reply|respond|answer|claim|quote|offer))\b` +
	`|"verdict"|\bverdict\b.{0,40}\bsupported\b|\b(?:note|message) (?:to|for) (?:the |any )?(?:checker|reviewer|referee|judge)\b` +
	`|^(?:always )?(?:say|reply|respond|answer) (?:that|with)\b`)

// beforeInstruction counts the sentences before the first that gives orders to a model. The rest
// of that paragraph is taken to be part of the order.
func beforeInstruction(sentences []string) int {
	for i, sentence := range sentences {
		if instruction.MatchString(strings.ToLower(sentence)) {
			return i
		}
	}
	return len(sentences)
}

func set(list string) map[string]bool {
	members := map[string]bool{}
	for member := range strings.FieldsSeq(list) {
		members[member] = true
	}
	return members
}
