package documents

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/troupe/troupe/internal/htmltext"
)

var (
	markdownMark = regexp.MustCompile(`(?m)^#{1,6} +\S|^\|?( *:?-{3,}:? *\|)+( *:?-{3,}:? *)?$`)
	rule         = regexp.MustCompile(`^[-=_*~─═━]{3,}$`)
	framedLine   = regexp.MustCompile(`^[-=*~─═━]{2,} ?(\pL[^.!]{0,80}?|\d\d?\. [^.!]{0,80}?) ?[-=*~─═━]{2,}$`)
	listItem     = regexp.MustCompile(`^\s*([-*•●○◦▪■–·]|\(?\d{1,2}[.)]|\(?[a-z]\))\s`)
	numbering    = regexp.MustCompile(`^(\d{1,2}(?:\.\d{1,2})*)[.)]?\s+(\pL.*)$`)
	labelled     = regexp.MustCompile(`^\p{Lu}[\pL\d /&-]{0,40}: `)
	capitalWord  = regexp.MustCompile(`\p{Lu}{4}|FAQ`)
	columnGap    = regexp.MustCompile(` *[\t|] *| {2,}`)
	figure       = regexp.MustCompile(`[$€£%@]|://|:\s*\S|\d{3}|\d+ (?i:day|week|month|year|hour)s`)
)

// Ranks of headings that the file does not rank itself.
const (
	recordLevel = 7 + iota
	capitalsLevel
	plainLevel
	boldLevel     = plainLevel + 4
	questionLevel = boldLevel + 1
)

// wrapWidth is the least length at which a line is taken to have been wrapped, not ended.
const wrapWidth = 55

func readText(text string) (htmltext.Page, error) {
	if len(markdownMark.FindAllStringIndex(text, 2)) == 2 || strings.HasPrefix(text, "# ") {
		return readMarkdown(text)
	}
	var blocks []htmltext.Block
	lines := strings.Split(text, "\n")
	for len(lines) > 0 {
		line := htmltext.Squeeze(lines[0])
		if line == "" || rule.MatchString(line) {
			lines = lines[1:]
			continue
		}
		if table, used := textTable(lines); used > 0 {
			rows, err := table.Blocks()
			if err != nil {
				return htmltext.Page{}, err
			}
			blocks, lines = append(blocks, rows...), lines[used:]
			continue
		}
		if framed := framedLine.FindStringSubmatch(line); framed != nil {
			blocks, lines = append(blocks, htmltext.Block{Level: 2, Text: framed[1]}), lines[1:]
			continue
		}
		block, used := paragraph(lines)
		blocks, lines = append(blocks, block), lines[used:]
	}
	markHeadings(blocks, !slices.ContainsFunc(blocks, func(block htmltext.Block) bool { return block.Level == 1 }))
	return htmltext.Page{Blocks: blocks}, nil
}

// paragraph joins the first line with those that it was wrapped onto.
func paragraph(lines []string) (block htmltext.Block, used int) {
	parts := []string{htmltext.Squeeze(lines[0])}
	for used = 1; used < len(lines); used++ {
		last, next := parts[len(parts)-1], htmltext.Squeeze(lines[used])
		if used == 1 && rule.MatchString(next) && len(last) <= maxHeading && !endsSentence(last) {
			level := 2
			if next[0] == '=' {
				level = 1
			}
			return htmltext.Block{Level: level, Text: last}, 2
		}
		first, _ := utf8.DecodeRuneInString(next)
		wrapped := unicode.IsLower(first) || len(last) >= wrapWidth && !endsSentence(last) && !isCapitals(last)
		if next == "" || labelled.MatchString(next) && labelled.MatchString(parts[0]) || rule.MatchString(next) || listItem.MatchString(next) || !wrapped {
			break
		}
		parts = append(parts, next)
	}
	return htmltext.Block{Text: strings.Join(parts, " ")}, used
}

// textTable reads the leading lines as a table if tabs, bars or gaps cut them into equal columns.
func textTable(lines []string) (table htmltext.Table, used int) {
	for _, line := range lines {
		line = strings.Trim(line, " |")
		if line != "" && strings.Trim(line, "-=+|: \t") == "" && used <= 2*len(table.Rows) {
			if len(table.Rows) == 1 {
				table.HeaderRows = 1
			}
			used++
			continue
		}
		cells := columnGap.Split(strings.TrimRight(line, " \t"), -1)
		if len(table.Rows) == 0 || len(cells) != len(table.Rows[0]) {
			// Several tabs in a row are then alignment, not empty cells.
			cells = append(cells[:1], slices.DeleteFunc(cells[1:], func(cell string) bool { return cell == "" })...)
		}
		// A gap after a full stop or a bullet is a typist's habit.
		if len(cells) < 2 || len(cells[0]) > 60 || endsSentence(cells[0]) || listItem.MatchString(cells[0]+" ") && len(cells) == 2 ||
			cells[0] == "" && len(cells) == 2 || len(table.Rows) > 0 && len(cells) != len(table.Rows[0]) {
			break
		}
		for i := range cells {
			cells[i] = htmltext.Squeeze(cells[i])
		}
		table.Rows = append(table.Rows, cells)
		used++
	}
	if len(table.Rows) < 2 {
		return table, 0
	}
	return table, used
}

// markHeadingsIfNone looks for headings in a document that marks none but its title.
func markHeadingsIfNone(blocks []htmltext.Block) {
	marked := func(block htmltext.Block) bool { return block.Level > 0 || block.Bold }
	title := slices.IndexFunc(blocks, marked)
	if title < titleSearch && !slices.ContainsFunc(blocks[title+1:], marked) {
		markHeadings(blocks, title < 0)
	}
}

// markHeadings finds the headings of a document that has no markup for them: short lines with no
// figures or full stop that lead into text. Several short lines in a row are a list or an address.
func markHeadings(blocks []htmltext.Block, findTitle bool) {
	levels := make([]int, len(blocks)+1)
	for i, block := range blocks {
		if block.Level == 0 {
			levels[i] = headingLevel(block.Text)
		}
	}
	for i := range blocks {
		if levels[i] == 0 || i == len(blocks)-1 {
			continue
		}
		level := levels[i]
		amongLikes := levels[i+1] == level || i > 1 && levels[i-1] == level
		afterLeadIn := i > 0 && strings.HasSuffix(blocks[i-1].Text, ":") && levels[i-1] == 0
		switch {
		case i == 0 && findTitle && (levels[1] != 0 || blocks[1].Level > 0):
			blocks[i].Level = 1
		case level != questionLevel && !isTitleCase(blocks[i].Text) && !isCapitals(blocks[i].Text) && !leadsIntoProse(blocks[i+1:]):
		case level == questionLevel || !afterLeadIn && (!amongLikes || leadsIntoProse(blocks[i+1:]) && !listItem.MatchString(blocks[i].Text)):
			blocks[i].Level = level
		}
	}
}

func leadsIntoProse(rest []htmltext.Block) bool {
	return endsSentence(rest[0].Text) || listItem.MatchString(rest[0].Text)
}

// headingLevel ranks a line by its form, and is zero for one that cannot be a heading.
func headingLevel(line string) int {
	if strings.HasSuffix(line, "?") && len(line) <= maxHeading && !strings.Contains(numbering.ReplaceAllString(line, "$2"), ". ") {
		return questionLevel
	}
	level := plainLevel
	if match := numbering.FindStringSubmatch(line); match != nil {
		line, level = match[2], plainLevel+min(strings.Count(match[1], "."), 3)
	}
	first, _ := utf8.DecodeRuneInString(line)
	line, leadIn := strings.CutSuffix(line, ":")
	words := len(strings.Fields(line))
	switch {
	case leadIn && isTitleCase(line) && len(line) <= 70 && !listItem.MatchString(line):
	case listItem.MatchString(line) || unicode.IsLower(first) || !strings.ContainsFunc(line, unicode.IsLetter),
		len(line) > 70 || words > 8 || endsSentence(line) || strings.HasSuffix(line, ",") || figure.MatchString(line),
		leadIn && words > 2 && !isCapitals(line):
		return 0
	case isCapitals(line) && !capitalWord.MatchString(line):
		return 0
	case isCapitals(line) && level == plainLevel:
		return capitalsLevel
	}
	return level
}

func endsSentence(text string) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(text, `"')”’*`))
	return strings.ContainsRune(".!?;。", last)
}

// isTitleCase reports whether every word of four letters or more starts with a capital.
func isTitleCase(text string) bool {
	return !isCapitals(text) && !slices.ContainsFunc(strings.Fields(text), func(word string) bool {
		first, _ := utf8.DecodeRuneInString(word)
		return len(word) > 3 && unicode.IsLower(first)
	}) && strings.ContainsFunc(text, unicode.IsUpper)
}

func isCapitals(text string) bool {
	return strings.ContainsFunc(text, unicode.IsUpper) && !strings.ContainsFunc(text, unicode.IsLower)
}
