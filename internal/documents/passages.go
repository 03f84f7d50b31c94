package documents

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v3/sentences"

	"github.com/troupe/troupe/internal/htmltext"
	"github.com/troupe/troupe/pkg/shop"
)

// Lengths in bytes.
const (
	maxPassage = 1200
	maxHeading = 160
)

// titleSearch is how many blocks down a title may be, below a letterhead or a date.
const titleSearch = 3

// cut makes the passages of a document: one a section, or several for a long one.
func cut(source string, page htmltext.Page) []shop.Passage {
	blocks := headRecords(page.Blocks)
	settleHeadings(blocks)
	title, blocks := takeTitle(page.Title, blocks)
	if title == "" {
		title = htmltext.Squeeze(strings.NewReplacer("_", " ", "-", " ").Replace(strings.TrimSuffix(source, filepath.Ext(source))))
	}
	// A label above the first heading often repeats the title, and says nothing.
	if len(blocks) > 1 && blocks[0].Level == 0 && blocks[1].Level > 0 && strings.Contains(title, blocks[0].Text) && !strings.Contains(title, " — ") && !figure.MatchString(blocks[0].Text) {
		blocks = blocks[1:]
	}
	var passages []shop.Passage
	var path []htmltext.Block
	var lines []string
	endSection := func() {
		names := make([]string, len(path))
		for i, heading := range path {
			names[i] = strings.TrimSuffix(strings.TrimPrefix(heading.Text, "- "), ":")
		}
		for _, text := range pack(lines) {
			passages = append(passages, shop.Passage{Source: source, Document: title, Section: strings.Join(names, " > "), Text: text})
		}
		lines = nil
	}
	for i, block := range blocks {
		// A heading with nothing under it is a statement, and must not be lost.
		if block.Level == 0 || i == len(blocks)-1 || blocks[i+1].Level > 0 && blocks[i+1].Level <= block.Level {
			if block.Level > 0 && len(path) > 0 && path[len(path)-1].Level >= block.Level {
				endSection()
				path = above(path, block.Level)
			}
			lines = append(lines, block.Text)
			continue
		}
		endSection()
		path = append(above(path, block.Level), block)
		// A figure in a heading is a fact, and facts are checked against a passage's text.
		if blocks[i+1].Level == 0 && block.Level != questionLevel && figure.MatchString(block.Text) && !strings.Contains(block.Text, ": ") {
			lines = append(lines, block.Text)
		}
	}
	endSection()
	return passages
}

func above(path []htmltext.Block, level int) []htmltext.Block {
	return slices.DeleteFunc(path, func(heading htmltext.Block) bool { return heading.Level >= level })
}

// settleHeadings promotes bold lines and demotes headings that are really paragraphs.
func settleHeadings(blocks []htmltext.Block) {
	for i, block := range blocks {
		switch {
		case len(block.Text) > maxHeading:
			blocks[i].Level = 0
		case block.Level > 0 || !block.Bold:
		case strings.HasSuffix(block.Text, "?"):
			blocks[i].Level = questionLevel
		case len(block.Text) <= 80 && !endsSentence(block.Text) && !figure.MatchString(block.Text) && !strings.Contains(block.Text, "\n"):
			blocks[i].Level = boldLevel
		}
	}
	if len(blocks) > 1 && blocks[0].Level == boldLevel && blocks[1].Level > 1 {
		blocks[0].Level = 1
	}
}

var recordStart = regexp.MustCompile(`(?i)^(?:product|item|model)(?: name)?: *([^\n]{1,80})(?:\n|$)`)

// headRecords starts a section at each "Product name: …" line of a datasheet that has several.
func headRecords(blocks []htmltext.Block) []htmltext.Block {
	var headed []htmltext.Block
	for i, block := range blocks {
		if match := recordStart.FindStringSubmatch(block.Text); match != nil && block.Level == 0 && (i == 0 || !strings.Contains(blocks[i-1].Text, match[1])) &&
			!strings.Contains(match[1], "; ") {
			headed, block.Bold = append(headed, htmltext.Block{Level: recordLevel, Text: match[1]}), false
		}
		headed = append(headed, block)
	}
	if len(headed) < len(blocks)+2 {
		return blocks
	}
	return headed
}

var dateLine = regexp.MustCompile(`(?i)\b(updated|effective|revised|modified|version|as of)\b`)

// takeTitle removes a first heading that outranks all others, and joins it to the file's stated
// title. A short line below it often names the product, so that joins the title too.
func takeTitle(stated string, blocks []htmltext.Block) (string, []htmltext.Block) {
	if len(stated) > maxHeading {
		stated = ""
	}
	at := slices.IndexFunc(blocks, func(block htmltext.Block) bool { return block.Level > 0 })
	if at < 0 || at >= titleSearch || at == len(blocks)-1 || at > 0 && (blocks[at].Level > 1 || endsSentence(blocks[at-1].Text)) {
		return stated, blocks
	}
	first, rest := blocks[at], slices.Concat(blocks[:at], blocks[at+1:])
	if slices.ContainsFunc(rest, func(block htmltext.Block) bool { return block.Level > 0 && block.Level <= first.Level }) {
		return stated, blocks
	}
	if stated != "" {
		if strings.Contains(strings.ToLower(stated), strings.ToLower(first.Text)) {
			return stated, rest
		}
		return stated, blocks
	}
	if at == 0 && len(rest) > 1 && rest[0].Level == 0 && rest[1].Level > 0 && !endsSentence(rest[0].Text) && !dateLine.MatchString(rest[0].Text) {
		if subtitle, _, _ := strings.Cut(rest[0].Text, ","); len(subtitle) <= 60 && !strings.ContainsAny(subtitle, "\n:$€£") {
			return first.Text + " — " + subtitle, rest
		}
	}
	return first.Text, rest
}

// pack joins lines into passages. A list that is cut repeats the line that introduced it, without
// which "- Swimwear" would not say whether swimwear can be returned.
func pack(lines []string) []string {
	var passages []string
	current, leadIn := "", ""
	for _, line := range lines {
		inList := listItem.MatchString(line)
		for _, piece := range pieces(line, maxPassage-len(leadIn)-1) {
			switch {
			case current == "":
				current = piece
			case len(current)+1+len(piece) <= maxPassage:
				current += "\n" + piece
			default:
				if inList && leadIn != "" {
					current, piece = strings.TrimSuffix(current, "\n"+leadIn), leadIn+"\n"+piece
				}
				passages, current = append(passages, current), piece
			}
		}
		if !inList {
			leadIn = ""
			if strings.HasSuffix(line, ":") && len(line) <= maxPassage/4 {
				leadIn = line
			}
		}
	}
	if current != "" {
		passages = append(passages, current)
	}
	return passages
}

// pieces cuts a long paragraph between sentences, and an endless sentence between words.
func pieces(text string, limit int) []string {
	var parts []string
	for len(text) > limit {
		end := 0
		// The window runs past the limit because a sentence's end depends on what follows it.
		for bounds := sentences.FromString(text[:min(len(text), limit+64)]); bounds.Next() && bounds.End() <= limit; {
			end = bounds.End()
		}
		if end == 0 {
			end = strings.LastIndexByte(text[:limit], ' ') + 1
		}
		if end == 0 {
			for end = limit; end > 1 && !utf8.RuneStart(text[end]); {
				end--
			}
		}
		if part := strings.TrimSpace(text[:end]); part != "" {
			parts = append(parts, part)
		}
		text = text[end:]
	}
	return append(parts, text)
}
