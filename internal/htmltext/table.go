package htmltext

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// Spans and repeated headings multiply a table's text, so these bound it.
const (
	maxColumns = 100
	maxGrowth  = 200
)

var errTableSize = errors.New("a table is too large to read: it has over 100 columns, or very long headings or merged cells")

// Table is a grid in which a merged cell is repeated at each place that it covers.
type Table struct {
	Caption string
	// HeaderRows is the number of rows that the file marks as headings.
	HeaderRows int
	Rows       [][]string
}

// Blocks writes each row as one line that stands alone: "Heading: cell; Heading: cell".
func (t Table) Blocks() ([]Block, error) {
	headerRows := t.headerRows()
	headings := columnHeadings(t.Rows[:headerRows])
	var blocks []Block
	group := ""
	budget := t.budget()
	for i, row := range t.Rows[headerRows:] {
		if len(row) > maxColumns {
			return nil, errTableSize
		}
		// One cell across the table names the rows below it; at the foot, it is a note.
		across := len(row) > 1 && len(slices.Compact(slices.Clone(row))) == 1
		if across && len(row[0]) <= 80 && headerRows+i < len(t.Rows)-1 {
			group = row[0]
			continue
		}
		line := row[:min(1, len(row))]
		if !across {
			line = labelled(headings, row)
		}
		text := strings.Join(line, "; ")
		if text == "" {
			continue
		}
		for _, label := range []string{group, t.Caption} {
			if label != "" {
				text = label + " — " + text
			}
		}
		if budget -= len(text); budget < 0 {
			return nil, errTableSize
		}
		blocks = append(blocks, Block{Text: text})
	}
	return blocks, nil
}

// budget is how much text the table may become: a multiple of its distinct cells.
func (t Table) budget() int {
	size := len(t.Caption)
	seen := map[string]bool{}
	for _, row := range t.Rows {
		size += 10
		for _, cell := range row {
			if !seen[cell] {
				seen[cell] = true
				size += len(cell)
			}
		}
	}
	return size * maxGrowth
}

// headerRows takes an unmarked first row for headings, except in a two-column list of facts.
func (t Table) headerRows() int {
	switch {
	case len(t.Rows) < 2:
		return 0
	case t.HeaderRows > 0 && t.HeaderRows < len(t.Rows):
		return t.HeaderRows
	case len(t.Rows[0]) > 2 && !strings.HasSuffix(t.Rows[0][0], ":"):
		return 1
	case len(t.Rows[0]) == 2 && t.HeaderRows == 0 && t.figuresBelowWords():
		return 1
	}
	return 0
}

// figuresBelowWords reports whether the second column has a figure in every row but the first.
func (t Table) figuresBelowWords() bool {
	for i, row := range t.Rows {
		if len(row) < 2 || strings.ContainsAny(row[1], "0123456789") == (i == 0) {
			return false
		}
	}
	return len(t.Rows) > 2 && !strings.HasSuffix(t.Rows[0][0], ":")
}

func columnHeadings(rows [][]string) []string {
	var headings []string
	for r, row := range rows {
		for i, cell := range row {
			if i == len(headings) {
				headings = append(headings, "")
			}
			if r == 0 || i >= len(rows[r-1]) || rows[r-1][i] != cell {
				headings[i] = strings.TrimSpace(headings[i] + " " + cell)
			}
		}
	}
	return headings
}

func labelled(headings, row []string) []string {
	if len(headings) == 0 && len(row) == 2 && row[0] != "" && row[1] != "" {
		headings, row = row[:1], row[1:]
	}
	var parts []string
	for i, cell := range row {
		switch {
		case cell == "":
		case i < len(headings) && headings[i] != "":
			parts = append(parts, strings.TrimSuffix(headings[i], ":")+": "+cell)
		default:
			parts = append(parts, cell)
		}
	}
	return parts
}

func (w *walker) table(node *html.Node) {
	// Such tables lay out a page and hold no data.
	if attribute(node, "role") == "presentation" || contains(node, atom.Table, atom.H1, atom.H2) {
		w.block(node)
		return
	}
	w.flush()
	var grid grid
	for part := range node.ChildNodes() {
		if part.Type != html.ElementNode || w.unseen(part) {
			continue
		}
		if part.DataAtom == atom.Caption {
			grid.Caption, _ = w.cellText(part)
			continue
		}
		for row := range part.ChildNodes() {
			if row.DataAtom == atom.Tr && !w.unseen(row) {
				w.addRow(&grid, row, part.DataAtom == atom.Thead)
			}
		}
	}
	blocks, err := grid.Blocks()
	if err != nil {
		w.err = err
	}
	w.blocks = append(w.blocks, blocks...)
}

// grid is a Table being filled.
type grid struct {
	Table
	// reach counts, for each column, the further rows that the cell above covers.
	reach [maxColumns + 1]int
}

func (w *walker) addRow(g *grid, tr *html.Node, inHead bool) {
	var row []string
	fillFromAbove := func() {
		for len(row) <= maxColumns && g.reach[len(row)] > 0 {
			g.reach[len(row)]--
			above := g.Rows[len(g.Rows)-1]
			row = append(row, above[min(len(row), len(above)-1)])
		}
	}
	heading := true
	for cell := range tr.ChildNodes() {
		if cell.DataAtom != atom.Td && cell.DataAtom != atom.Th {
			continue
		}
		fillFromAbove()
		text, bold := w.cellText(cell)
		heading = heading && (cell.DataAtom == atom.Th || bold)
		across, _ := strconv.Atoi(attribute(cell, "colspan"))
		down, _ := strconv.Atoi(attribute(cell, "rowspan"))
		// Authors write colspan="100" or more to mean the whole width.
		for range min(max(across, 1), maxColumns/2, maxColumns+1-len(row)) {
			g.reach[len(row)] = down - 1
			row = append(row, text)
		}
	}
	fillFromAbove()
	if len(row) == 0 {
		return
	}
	if (inHead || heading) && g.HeaderRows == len(g.Rows) {
		g.HeaderRows++
	}
	g.Rows = append(g.Rows, row)
}

// cellText also reports whether all of the cell is bold.
func (w *walker) cellText(cell *html.Node) (string, bool) {
	inner := walker{links: w.links, hiddenBy: w.hiddenBy}
	if !w.unseen(cell) {
		inner.block(cell)
	}
	plain := slices.ContainsFunc(inner.blocks, func(block Block) bool { return !block.Bold && block.Level == 0 })
	return Squeeze(join(inner.blocks, " ")), !plain
}
