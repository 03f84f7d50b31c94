package documents

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/troupe/troupe/internal/htmltext"
)

// element is a node of one of a Word file's XML parts.
type element struct {
	XMLName  xml.Name
	Value    string    `xml:"val,attr"`
	ID       string    `xml:"id,attr"`
	StyleID  string    `xml:"styleId,attr"`
	Target   string    `xml:"Target,attr"`
	LinkID   string    `xml:"Id,attr"`
	Text     string    `xml:",chardata"`
	Children []element `xml:",any"`
}

// find follows a path of child names. It returns nil where there is no such child.
func (e *element) find(path ...string) *element {
	for _, name := range path {
		if e == nil {
			return nil
		}
		i := slices.IndexFunc(e.Children, func(child element) bool { return child.XMLName.Local == name })
		if i < 0 {
			return nil
		}
		e = &e.Children[i]
	}
	return e
}

func (e *element) value(path ...string) string {
	if found := e.find(path...); found != nil {
		return found.Value
	}
	return ""
}

// isOn reads a switch such as <w:b/>.
func (e *element) isOn(path ...string) bool {
	found := e.find(path...)
	return found != nil && found.Value != "0" && found.Value != "false" && found.Value != "off"
}

// wordFile reads a document's body with the help of its other parts.
type wordFile struct {
	styles    map[string]*element
	links     map[string]string
	footnotes map[string]*element
}

func readDOCX(data []byte) (htmltext.Page, error) {
	if bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")) {
		return htmltext.Page{}, errors.New("this is an old or password-protected Word file: save it as DOCX, with no password")
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return htmltext.Page{}, fmt.Errorf("this is not a DOCX file: %w", err)
	}
	var document, styles, links, footnotes element
	main := "document.xml"
	if _, err := fs.Stat(archive, "word/"+main); err != nil {
		main = "document2.xml" // as Word for the web saves it
	}
	if err := errors.Join(readPart(archive, main, &document), readPart(archive, "styles.xml", &styles),
		readPart(archive, "_rels/"+main+".rels", &links), readPart(archive, "footnotes.xml", &footnotes)); err != nil {
		return htmltext.Page{}, err
	}
	body := document.find("body")
	if body == nil {
		return htmltext.Page{}, errors.New("this is not a DOCX file: it has no document inside")
	}
	w := wordFile{styles: map[string]*element{}, links: map[string]string{}, footnotes: map[string]*element{}}
	for i, style := range styles.Children {
		w.styles[style.StyleID] = &styles.Children[i]
	}
	delete(w.styles, "")
	for _, link := range links.Children {
		w.links[link.LinkID] = link.Target
	}
	for i, note := range footnotes.Children {
		w.footnotes[note.ID] = &footnotes.Children[i]
	}
	blocks, err := w.blocks(body)
	markHeadingsIfNone(blocks)
	return htmltext.Page{Blocks: blocks}, err
}

// readPart leaves root empty if the part is absent. archive/zip enforces the size that it checks.
func readPart(archive *zip.Reader, name string, root *element) error {
	file, err := archive.Open("word/" + name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return fmt.Errorf("the file is damaged: %w", err)
	}
	defer file.Close()
	if info, err := file.Stat(); err != nil || info.Size() < 0 || info.Size() > maxTextBytes {
		return errTooMuchText
	}
	if err := xml.NewDecoder(file).Decode(root); err != nil {
		return fmt.Errorf("the file is damaged: %s: %w", name, err)
	}
	return nil
}

func (w wordFile) blocks(parent *element) ([]htmltext.Block, error) {
	var blocks []htmltext.Block
	for i := range parent.Children {
		var inner []htmltext.Block
		var err error
		switch child := &parent.Children[i]; child.XMLName.Local {
		case "p":
			inner = w.paragraph(child)
			if last := len(blocks) - 1; last >= 0 && len(inner) == 1 && blocks[last].Level+inner[0].Level == 0 && wasWrapped(blocks[last].Text, inner[0].Text) {
				blocks[last].Text, inner = blocks[last].Text+" "+inner[0].Text, nil
			}
		case "tbl":
			inner, err = w.table(child)
		case "sdt", "sdtContent", "customXml", "ins", "moveTo":
			inner, err = w.blocks(child)
		}
		if err != nil {
			return nil, err
		}
		blocks = append(blocks, inner...)
	}
	return blocks, nil
}

// wasWrapped reports whether a typist pressed Enter in mid-sentence, between two paragraphs.
func wasWrapped(before, after string) bool {
	first, _ := utf8.DecodeRuneInString(after)
	return wrapWidth <= len(before) && len(before) < maxPassage && !endsSentence(before) && !strings.HasSuffix(before, ":") &&
		unicode.IsLower(first) && !listItem.MatchString(after)
}

// runs is the text of a paragraph, and whether any of it is not bold.
type runs struct {
	strings.Builder
	plain bool
}

func (w wordFile) paragraph(p *element) []htmltext.Block {
	styleID := p.value("pPr", "pStyle")
	name := strings.ToLower(cmp.Or(w.styles[styleID].value("name"), styleID))
	var text runs
	w.collect(p, &text)
	block := htmltext.Block{Text: htmltext.SqueezeLines(text.String()), Bold: !text.plain, Level: w.level(p, name)}
	switch {
	case block.Text == "" || strings.HasPrefix(name, "toc"):
		return nil
	case block.Level > 0:
		block.Text = htmltext.Squeeze(block.Text)
	case block.Bold && endsSentence(block.Text), !block.Bold:
		if list := p.value("pPr", "numPr", "numId"); list != "" && list != "0" || strings.HasPrefix(name, "list b") || strings.HasPrefix(name, "list n") {
			depth, _ := strconv.Atoi(p.value("pPr", "numPr", "ilvl"))
			block.Text, block.Bold = strings.Repeat("  ", min(max(depth, 0), 8))+"- "+block.Text, false
		}
	}
	return []htmltext.Block{block}
}

// level ranks the title first and Word's headings below it. Styles have English names in every locale.
func (w wordFile) level(p *element, styleName string) int {
	if styleName == "title" {
		return 1
	}
	if rank, err := strconv.Atoi(strings.TrimSpace(strings.TrimPrefix(styleName, "heading"))); err == nil && strings.HasPrefix(styleName, "heading") {
		return min(max(rank, 1), 5) + 1
	}
	outline := cmp.Or(p.value("pPr", "outlineLvl"), w.styles[p.value("pPr", "pStyle")].value("pPr", "outlineLvl"))
	if rank, err := strconv.Atoi(outline); err == nil && 0 <= rank && rank < 9 {
		return min(rank, 4) + 2
	}
	return 0
}

// collect gathers text as Word shows it with all changes accepted.
func (w wordFile) collect(parent *element, text *runs) {
	for i := range parent.Children {
		switch child := &parent.Children[i]; child.XMLName.Local {
		case "del", "moveFrom", "pPr", "rPr", "Fallback":
		case "t":
			text.WriteString(child.Text)
			bold := parent.isOn("rPr", "b") || w.styles[parent.value("rPr", "rStyle")].isOn("rPr", "b")
			text.plain = text.plain || !bold && strings.Trim(child.Text, " :") != ""
		case "tab":
			text.WriteString(" ")
		case "br", "cr":
			text.WriteString("\n")
		case "noBreakHyphen":
			text.WriteString("-")
		case "p":
			w.collect(child, text)
			text.WriteString("\n")
		case "r":
			if !child.isOn("rPr", "vanish") && !child.isOn("rPr", "strike") && !child.isOn("rPr", "dstrike") {
				w.collect(child, text)
			}
		case "hyperlink":
			start := text.Len()
			w.collect(child, text)
			text.WriteString(htmltext.LinkNote(text.String()[start:], w.links[child.ID]))
		case "footnoteReference":
			// Each note is written once, so notes that cite each other end.
			if note := w.footnotes[child.ID]; note != nil {
				delete(w.footnotes, child.ID)
				var inner runs
				w.collect(note, &inner)
				text.WriteString(" (" + htmltext.Squeeze(inner.String()) + ")")
			}
		default:
			w.collect(child, text)
		}
	}
}

func (w wordFile) table(tbl *element) ([]htmltext.Block, error) {
	var table htmltext.Table
	var above []string
	for i := range tbl.Children {
		tr := &tbl.Children[i]
		if tr.XMLName.Local != "tr" || tr.find("trPr", "del") != nil {
			continue
		}
		skipped, _ := strconv.Atoi(tr.value("trPr", "gridBefore"))
		row, plain := make([]string, min(max(skipped, 0), 63)), false
		for j := range tr.Children {
			tc := cmp.Or(tr.Children[j].find("sdtContent", "tc"), &tr.Children[j])
			if tc.XMLName.Local != "tc" {
				continue
			}
			var text runs
			w.collect(tc, &text)
			cell := htmltext.Squeeze(text.String())
			if merge := tc.find("tcPr", "vMerge"); merge != nil && merge.Value != "restart" && len(row) < len(above) {
				cell = above[len(row)]
			}
			span, _ := strconv.Atoi(tc.value("tcPr", "gridSpan"))
			row, plain = append(row, slices.Repeat([]string{cell}, min(max(span, 1), 63))...), plain || text.plain
		}
		if (tr.isOn("trPr", "tblHeader") || !plain) && table.HeaderRows == len(table.Rows) {
			table.HeaderRows++
		}
		table.Rows, above = append(table.Rows, row), row
	}
	return table.Blocks()
}
