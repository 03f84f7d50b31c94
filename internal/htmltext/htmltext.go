// Package htmltext turns merchants' bytes and markup into the text that a shopper would see.
package htmltext

import (
	"bytes"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// Block is a heading, a paragraph, a list item or a table row.
type Block struct {
	// Level is a heading's rank, from 1, and zero for all else.
	Level int
	// Bold marks a paragraph that is bold throughout, which many writers use as a heading.
	Bold bool
	Text string
}

// Page is the visible content of an HTML document.
type Page struct {
	Title  string
	Blocks []Block
}

// Parse reads a document without its navigation, scripts and hidden text. A link's address
// follows its words.
func Parse(source string) (Page, error) {
	root, err := html.Parse(strings.NewReader(source))
	if err != nil {
		return Page{}, fmt.Errorf("read HTML: %w", err)
	}
	var page Page
	w := walker{links: true, hiddenBy: hidingSelectors(root)}
	var mains []*html.Node
	for node := range root.Descendants() {
		if node.DataAtom == atom.Title && node.Namespace == "" && node.FirstChild != nil && page.Title == "" {
			page.Title = Squeeze(node.FirstChild.Data)
		}
		if (node.DataAtom == atom.Main || attribute(node, "role") == "main") && !w.unseen(node) {
			mains = append(mains, node)
		}
	}
	if len(mains) == 1 {
		root = mains[0]
	}
	w.children(root)
	w.flush()
	page.Blocks = w.blocks
	return page, w.err
}

var tag = regexp.MustCompile(`(?i)</[a-z][a-z0-9]*\s*>|<(br|p|li|hr|img|div|span|meta|script|style|h[1-6])[\s/>]|<!--`)

// Text turns a field that may hold HTML into plain lines. Text with no tags keeps its own lines.
func Text(source string) (string, error) {
	if !strings.Contains(source, "<") || !tag.MatchString(source) {
		source = html.UnescapeString(source)
		// Feeds often escape their markup twice.
		if !strings.Contains(source, "<") || !tag.MatchString(source) {
			return SqueezeLines(source), nil
		}
	}
	root, err := html.Parse(strings.NewReader(source))
	if err != nil {
		return "", fmt.Errorf("read HTML: %w", err)
	}
	w := walker{hiddenBy: hidingSelectors(root), line: make([]byte, 0, 512)}
	w.children(root)
	w.flush()
	return join(w.blocks, "\n"), w.err
}

// SqueezeLines squeezes each line, and drops the empty ones.
func SqueezeLines(text string) string {
	if !strings.Contains(text, "\n") {
		return Squeeze(text)
	}
	var lines []string
	for line := range strings.Lines(text) {
		if line = Squeeze(line); line != "" {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n")
}

func join(blocks []Block, separator string) string {
	texts := make([]string, len(blocks))
	for i, block := range blocks {
		texts[i] = block.Text
	}
	return strings.Join(texts, separator)
}

// walker gathers blocks in reading order.
type walker struct {
	links    bool
	hiddenBy map[string]bool
	blocks   []Block
	err      error

	line      []byte
	marker    string // starts the next block, if that is a list item
	level     int
	listDepth int
	bold, pre int  // open elements of each kind
	plain     bool // the line has words that are not bold
}

func (w *walker) flush() {
	if text := SqueezeLines(string(w.line)); text != "" {
		block := Block{Level: w.level, Bold: !w.plain && w.marker == "", Text: w.marker + text}
		if w.level > 0 {
			block.Text = Squeeze(text)
		}
		w.blocks = append(w.blocks, block)
		w.marker = ""
	}
	w.line, w.plain = w.line[:0], false
}

func (w *walker) children(node *html.Node) {
	for child := range node.ChildNodes() {
		switch {
		case child.Type == html.TextNode:
			w.text(child.Data)
		case child.Type == html.ElementNode && !w.unseen(child):
			if isLabelled(child) {
				w.line = append(w.line, ' ')
			}
			w.element(child)
		}
	}
}

// isLabelled finds the value in "<strong>Window</strong><span>Seven days</span>", which a style
// sheet sets apart. A word that merely changes its style goes on in lower case.
func isLabelled(node *html.Node) bool {
	before := node.PrevSibling
	if before == nil || before.Type != html.ElementNode || node.DataAtom == atom.Sup || node.DataAtom == atom.Sub {
		return false
	}
	if before.LastChild == nil || before.LastChild.Type != html.TextNode || node.FirstChild == nil || node.FirstChild.Type != html.TextNode {
		return false
	}
	last, _ := utf8.DecodeLastRuneInString(before.LastChild.Data)
	first, _ := utf8.DecodeRuneInString(node.FirstChild.Data)
	return unicode.IsLower(last) && (unicode.IsUpper(first) || unicode.IsDigit(first) || unicode.Is(unicode.Sc, first))
}

func (w *walker) text(text string) {
	if w.pre == 0 {
		text = strings.ReplaceAll(text, "\n", " ")
	}
	w.plain = w.plain || w.bold == 0 && strings.Trim(text, " \t\u00a0:") != ""
	w.line = append(w.line, text...)
}

func (w *walker) element(node *html.Node) {
	switch node.DataAtom {
	case atom.Br:
		w.lineBreak()
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		w.flush()
		w.level = int(node.Data[1] - '0')
		w.block(node)
		w.level = 0
	case atom.B, atom.Strong:
		w.bold++
		w.children(node)
		w.bold--
	case atom.Summary, atom.Dt:
		w.bold++
		w.block(node)
		w.bold--
	case atom.Dd:
		w.definition(node)
	case atom.Pre:
		w.pre++
		w.block(node)
		w.pre--
	case atom.Ul, atom.Ol:
		w.list(node)
	case atom.Table:
		w.table(node)
	case atom.A:
		w.link(node)
	case atom.Sup:
		// Without a gap, "$5" and footnote 1 would read "$51".
		if node.FirstChild != nil && strings.IndexAny(node.FirstChild.Data, "0123456789") == 0 {
			w.line = append(w.line, '^')
		}
		w.children(node)
	case atom.P, atom.Div, atom.Section, atom.Article, atom.Header, atom.Footer, atom.Aside, atom.Blockquote,
		atom.Li, atom.Dl, atom.Details, atom.Address, atom.Figure, atom.Figcaption, atom.Hr, atom.Center,
		atom.Tr, atom.Td, atom.Th, atom.Caption, atom.Button, atom.Fieldset, atom.Form, atom.Main:
		w.block(node)
	default:
		w.children(node)
	}
}

// lineBreak ends the block after a bold line, which may be a heading, and after an empty one.
func (w *walker) lineBreak() {
	if w.level == 0 && (!w.plain || bytes.HasSuffix(bytes.TrimRight(w.line, " "), []byte("\n"))) {
		w.flush()
		return
	}
	w.line = append(w.line, '\n')
}

func (w *walker) block(node *html.Node) {
	w.flush()
	w.children(node)
	w.flush()
}

// maxDefinition is the most bytes of a definition that is a value, and not a section under its term.
const maxDefinition = 160

// definition puts a short one on the line of its term, which would else head all that follows the list.
func (w *walker) definition(node *html.Node) {
	w.flush()
	at := len(w.blocks)
	w.block(node)
	if at == 0 || len(w.blocks) != at+1 {
		return
	}
	if term, value := w.blocks[at-1], w.blocks[at].Text; term.Bold && term.Level == 0 && !strings.HasSuffix(term.Text, "?") && len(value) <= maxDefinition {
		w.blocks = append(w.blocks[:at-1], Block{Text: strings.TrimSuffix(term.Text, ":") + ": " + value})
	}
}

func (w *walker) list(node *html.Node) {
	w.flush()
	number, err := strconv.Atoi(attribute(node, "start"))
	if err != nil {
		number = 1
	}
	indent := strings.Repeat("  ", w.listDepth)
	w.listDepth++
	for item := range node.ChildNodes() {
		switch {
		case item.Type == html.TextNode:
			w.text(item.Data)
		case item.Type != html.ElementNode || w.unseen(item):
		case item.DataAtom != atom.Li:
			w.element(item)
		default:
			w.flush()
			w.marker = indent + "- "
			if node.DataAtom == atom.Ol {
				w.marker = indent + strconv.Itoa(number) + ". "
				number++
			}
			w.block(item)
			w.marker = ""
		}
	}
	w.flush()
	w.listDepth--
}

func (w *walker) link(node *html.Node) {
	start := len(w.line)
	w.children(node)
	if !w.links || w.level > 0 || len(w.line) <= start {
		return
	}
	w.line = append(w.line, LinkNote(string(w.line[start:]), attribute(node, "href"))...)
}

// LinkNote is what to write after a link's words: its web or mail address, unless they show it.
func LinkNote(words, address string) string {
	address = strings.TrimSpace(address)
	scheme, rest, _ := strings.Cut(address, ":")
	switch scheme {
	case "mailto":
		rest, _, _ = strings.Cut(rest, "?")
		address = rest
	case "http", "https":
	default:
		return ""
	}
	if words == "" || strings.Contains(words, strings.Trim(rest, "/")) {
		return ""
	}
	return " (" + address + ")"
}

func attribute(node *html.Node, name string) string {
	value, _ := lookup(node, name)
	return value
}

func lookup(node *html.Node, name string) (string, bool) {
	for _, attr := range node.Attr {
		if attr.Key == name {
			return attr.Val, true
		}
	}
	return "", false
}
