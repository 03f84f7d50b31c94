package documents

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/renderer/html"
	"go.yaml.in/yaml/v4"

	"github.com/troupe/troupe/internal/htmltext"
)

var (
	frontMatter = regexp.MustCompile(`(?s)\A\s*(?:---[ \t]*\n((?:#[^\n]*\n|\n)*[\w-]+ *:.*?)\n(?:---|\.\.\.)|\+\+\+[ \t]*\n(.*?)\n\+\+\+)[ \t]*(?:\n|\z)`)
	titleLine   = regexp.MustCompile(`(?mi)^title *[:=] *(.+)$`)
	// A site generator fills these in: links to its variables, and its own tags.
	templateLink = regexp.MustCompile(`\]\(\{[{%][^)\n]*\)`)
	templateTag  = regexp.MustCompile(`\{%[^%]*%\}|\{\{[<%][^}]*\}\}`)
	// Some tags stand for a heading, or for the title of a panel that folds away.
	headingTag = regexp.MustCompile(`(?mi)^[ \t]*\{[{%][<%]? *[\w-]*?(?:(head|section|title)|accordion|details|expand|collaps|faq)[\w-]* (?:[^}\n]* )?(?:title|text|summary|question)="([^"\n]+)"[^}\n]*\}+[ \t]*$`)
	tagLevel   = regexp.MustCompile(`\b(?:level|weight|size)="?h?([1-6])\b`)
	// A line such as "**Weight**: 2 kg" is a fact of its own, though Markdown would join it to the last.
	labelLine = regexp.MustCompile(`([^\s|]) ?\n(\*\*[^*\n]+(?::\*\*|\*\*:))`)
	// So is a bold line that starts a paragraph, as the question of an FAQ does.
	boldLine = regexp.MustCompile(`(\A|\n\n)(\*\*[^*\n]+\*\*) ?\n([^\p{Ll}\s=-])`)
)

const maxMarkdownDepth = 200

// checkDepth keeps the renderer, which recurses, from overflowing the stack.
func checkDepth(tree ast.Node) error {
	depth := 0
	return ast.Walk(tree, func(_ ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering {
			depth++
		} else {
			depth--
		}
		if depth > maxMarkdownDepth {
			return ast.WalkStop, fmt.Errorf("quotes, lists or emphasis are nested over %d deep", maxMarkdownDepth)
		}
		return ast.WalkContinue, nil
	})
}

// headingOfTag writes a match of headingTag in Markdown. A panel lies under any heading before it.
func headingOfTag(tag string) string {
	found, level := headingTag.FindStringSubmatch(tag), 6
	if stated := tagLevel.FindStringSubmatch(tag); found[1] != "" && stated != nil {
		level = int(stated[1][0] - '0')
	} else if found[1] != "" {
		level = 2
	}
	return strings.Repeat("#", level) + " " + found[2]
}

func readMarkdown(text string) (htmltext.Page, error) {
	title := ""
	if match := frontMatter.FindStringSubmatch(text); match != nil {
		text = text[len(match[0]):]
		// Only the title is parsed, so that a slip elsewhere in the front matter does no harm.
		if line := titleLine.FindStringSubmatch(match[1] + match[2]); line != nil && yaml.Unmarshal([]byte(line[1]), &title) != nil {
			title = line[1]
		}
	}
	text = headingTag.ReplaceAllStringFunc(text, headingOfTag)
	text = templateTag.ReplaceAllString(templateLink.ReplaceAllString(text, "](#)"), "")
	text = boldLine.ReplaceAllString(text, "$1$2\n\n$3")
	source := []byte(labelLine.ReplaceAllString(text, "$1  \n$2"))
	tree := parser.New(parser.WithExtensions(extension.NewTableParser(), extension.NewStrikethroughParser())).Parse(source)
	if err := checkDepth(tree); err != nil {
		return htmltext.Page{}, err
	}
	// Raw HTML is let through because only its visible text is kept.
	renderer := html.New(html.WithUnsafe(), html.WithExtensions(extension.NewTableHTMLRenderer(), extension.NewStrikethroughHTMLRenderer()))
	var rendered strings.Builder
	if err := renderer.Render(&rendered, source, tree); err != nil {
		return htmltext.Page{}, fmt.Errorf("read Markdown: %w", err)
	}
	page, err := htmltext.Parse(rendered.String())
	markHeadingsIfNone(page.Blocks)
	markNumberedHeadings(page.Blocks)
	page.Title = htmltext.Squeeze(title)
	return page, err
}

// markNumberedHeadings finds lines such as "1. Tent Setup" that head a paragraph. Markdown takes
// them for list items, but no list has a first item alone.
func markNumberedHeadings(blocks []htmltext.Block) {
	begun := false
	for i := 0; i+1 < len(blocks); i++ {
		block, next := blocks[i], blocks[i+1]
		if block.Level > 0 {
			begun = false
			continue
		}
		found := numbering.FindStringSubmatch(block.Text)
		if found == nil || next.Level > 0 || listItem.MatchString(next.Text) || !isTitleCase(found[2]) || headingLevel(found[2]) == 0 {
			continue
		}
		if begun = begun || found[1] == "1"; begun {
			// Markdown renumbers one that follows a list.
			blocks[i] = htmltext.Block{Level: plainLevel, Text: found[2]}
		}
	}
}
