package documents

import (
	"cmp"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/troupe/troupe/internal/htmltext"
)

var (
	boldFont   = regexp.MustCompile(`(?i)bold|black|heavy|demi|CMBX`)
	pageNumber = regexp.MustCompile(`(?i)^(page |- )?\d{1,4}( ?(of|/) ?\d{1,4})?( -)?$`)
	pageCount  = regexp.MustCompile(`(?i)\bpage \d+`)
)

// smallPrint is a type size, in points, in which nobody sets a title.
const smallPrint = 9

// withoutMargins joins the pages, less their numbers and running headers and footers.
func withoutMargins(pages [][]span) []span {
	type mark struct {
		text string
		y    int
	}
	markOf := func(s span) mark { return mark{pageCount.ReplaceAllString(s.text, ""), int(s.y / 4)} }
	repeats := map[mark]int{}
	for _, page := range pages {
		for _, s := range page {
			repeats[markOf(s)]++
		}
	}
	var spans []span
	for _, page := range pages {
		low, high := math.Inf(1), math.Inf(-1)
		onLine := map[int]int{}
		for _, s := range page {
			low, high = min(low, s.y), max(high, s.y)
			onLine[int(s.y/4)]++
		}
		for _, s := range page {
			atFoot, atHead := s.y < low+1.5*s.size && s.y < 75, s.y > high-s.size/2
			running := repeats[markOf(s)] > max(1, len(pages)/2)
			numbered := pageNumber.MatchString(s.text) && (onLine[int(s.y/4)] == 1 || !isDigit(s.text[:1]) || strings.ContainsAny(s.text, "/o"))
			if (atFoot || atHead) && numbered || running && (atFoot || atHead && (s.page > 0 || s.size <= smallPrint)) {
				continue
			}
			spans = append(spans, s)
		}
	}
	return spans
}

// pdfLayout rebuilds paragraphs, headings and tables from where the spans are.
type pdfLayout struct {
	spans []span
	// levels ranks the type sizes that are larger than the body's.
	levels map[float64]int
	// margins holds, for each page and left edge, the furthest that a line runs.
	margins map[[2]int]float64
}

func layOut(spans []span) ([]htmltext.Block, error) {
	l := pdfLayout{spans: spans, levels: headingSizes(spans), margins: map[[2]int]float64{}}
	for _, s := range spans {
		l.margins[s.column()] = max(l.margins[s.column()], s.right)
	}
	var blocks []htmltext.Block
	for i := 0; i < len(spans); {
		if table, next := l.tableAt(i); next > i {
			rows, err := table.Blocks()
			if err != nil {
				return nil, err
			}
			blocks, i = append(blocks, rows...), next
			continue
		}
		block, next := l.paragraphAt(i)
		blocks, i = append(blocks, block), next
	}
	markHeadingsIfNone(blocks)
	return blocks, nil
}

func (s span) column() [2]int { return [2]int{s.page, int(s.left / 150)} }

// points rounds a type size to a half point, which is how finely writers choose one.
func (s span) points() float64 { return math.Round(2*s.size) / 2 }

func headingSizes(spans []span) map[float64]int {
	amounts := map[float64]int{}
	for _, s := range spans {
		amounts[s.points()] += len(s.text)
	}
	sizes := slices.Sorted(maps.Keys(amounts))
	body := slices.MaxFunc(sizes, func(a, b float64) int { return cmp.Compare(amounts[a], amounts[b]) })
	levels := map[float64]int{}
	for _, size := range slices.Backward(sizes) {
		if size >= 1.12*body {
			levels[size] = min(len(levels)+1, 6)
		}
	}
	return levels
}

func (l pdfLayout) paragraphAt(start int) (block htmltext.Block, next int) {
	first := l.spans[start]
	block = htmltext.Block{Level: l.levels[first.points()], Bold: first.bold}
	lines := []string{first.text}
	for next = start + 1; next < len(l.spans) && l.continues(l.spans[next-1], l.spans[next]); next++ {
		if table, _ := l.tableAt(next); len(table.Rows) > 1 {
			break
		}
		lines, block.Bold = append(lines, l.spans[next].text), block.Bold && l.spans[next].bold
	}
	block.Text = unwrap(lines)
	if bullet, size := utf8.DecodeRuneInString(block.Text); strings.ContainsRune("•●○◦▪■", bullet) {
		block.Text, block.Bold = "- "+strings.TrimSpace(block.Text[size:]), false
	}
	return block, next
}

// continues reports whether a span carries on the paragraph of the one before it.
func (l pdfLayout) continues(last, next span) bool {
	drop := last.y - next.y
	if next.page == last.page && math.Abs(drop) < last.size/2 {
		return true
	}
	first, _ := utf8.DecodeRuneInString(next.text)
	if math.Abs(last.size-next.size) > 0.6 || listItem.MatchString(next.text) {
		return false
	}
	if unicode.IsLower(first) && !endsSentence(last.text) {
		return true
	}
	word, _, _ := strings.Cut(next.text, " ")
	wouldFit := last.right+float64(len(word)+2)*0.6*last.size < l.margins[last.column()]
	if next.page != last.page || drop < 0 {
		return !wouldFit && !endsSentence(last.text) && last.bold == next.bold
	}
	wrapped := !wouldFit && (len(last.text) > 25 || l.levels[last.points()] > 0)
	return drop < 1.75*last.size && wrapped && last.bold == next.bold
}

// unwrap joins lines. A hyphen at a line's end stays, since "30-" and "day" need theirs.
func unwrap(lines []string) string {
	var text strings.Builder
	for i, line := range lines {
		if i > 0 && (!strings.HasSuffix(lines[i-1], "-") || strings.HasSuffix(lines[i-1], " -")) {
			text.WriteByte(' ')
		}
		text.WriteString(line)
	}
	return text.String()
}

// pdfCell is a stack of lines in a table.
type pdfCell struct {
	lines       []string
	left, right float64
	bold        bool
}

// maxCellLines tells a cell from a column of a page.
const maxCellLines = 10

// rowAt reads cells that stand side by side. It returns none unless there are two or more.
func (l pdfLayout) rowAt(start int, inTable bool) (cells []pdfCell, next int) {
	first := l.spans[start]
	cells = []pdfCell{{[]string{first.text}, first.left, first.right, first.bold}}
	lowest := first.y
	for next = start + 1; next < len(l.spans); next++ {
		last, s, cell := l.spans[next-1], l.spans[next], &cells[len(cells)-1]
		// A cell may start at the row's top, middle or foot. At the foot of a first row, though, it
		// more likely stands beside a heading, below the text that leads into the table.
		level := s.y > first.y-s.size/2 || s.y > lowest-s.size/4 && (inTable || len(cells) > 1 || s.y > last.y+s.size/4)
		switch drop := last.y - s.y; {
		case s.page != first.page || s.y > first.y+maxCellLines*s.size/2:
		case s.left > cell.right && level:
			cells = append(cells, pdfCell{[]string{s.text}, s.left, s.right, s.bold})
			lowest = min(lowest, s.y)
			continue
		case drop > 0 && drop < 1.7*s.size && s.left < cell.right && len(cell.lines) < maxCellLines && (len(cells) == 1 || s.left > cells[len(cells)-2].right):
			cell.lines, cell.left, cell.right = append(cell.lines, s.text), min(cell.left, s.left), max(cell.right, s.right)
			lowest = min(lowest, s.y)
			continue
		}
		break
	}
	if len(cells) < 2 {
		return nil, start
	}
	return cells, next
}

// tableAt reads two or more rows. Cells go to the columns of the fullest row, so that an empty
// one shifts nothing.
func (l pdfLayout) tableAt(start int) (table htmltext.Table, next int) {
	var rows [][]pdfCell
	for next = start; next < len(l.spans); {
		cells, after := l.rowAt(next, len(rows) > 0)
		if cells == nil {
			break
		}
		rows, next = append(rows, cells), after
	}
	if len(rows) < 2 {
		return table, start
	}
	columns := slices.MaxFunc(rows, func(a, b []pdfCell) int { return cmp.Compare(len(a), len(b)) })
	for _, cells := range rows {
		row := make([]string, len(columns))
		for i, cell := range cells {
			if len(cells) < len(columns) {
				i = nearest(columns, cell)
			}
			row[i] = strings.TrimSpace(row[i] + " " + unwrap(cell.lines))
		}
		// A table that runs onto another page repeats its headings.
		if len(table.Rows) == 0 || !slices.Equal(row, table.Rows[0]) {
			table.Rows = append(table.Rows, row)
		}
	}
	if !slices.ContainsFunc(rows[0], func(cell pdfCell) bool { return !cell.bold }) {
		table.HeaderRows = 1
	}
	return table, next
}

// nearest finds the column that a cell lines up with: at its left, its middle or its right.
func nearest(columns []pdfCell, cell pdfCell) int {
	best, least := 0, math.Inf(1)
	for i, column := range columns {
		left, right := cell.left-column.left, cell.right-column.right
		if distance := min(math.Abs(left), math.Abs(right), math.Abs(left+right)/2); distance < least {
			best, least = i, distance
		}
	}
	return best
}
