package documents

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"
	"go.yaml.in/yaml/v3"

	"github.com/troupe/troupe/internal/htmltext"
)

var (
	frontMatter = regexp.MustCompile(`(?s)\A\s*(?:---[ \t]*\n((?:#[^\n]*\n|\n)*[\w-]+ *:.*?)\n(?:---|\.\.\.)|\+\+\+[ \t]*\n(.*?)\n\+\+\+)[ \t]*(?:\n|\z)`)
	titleLine   = regexp.MustCompile(`(?mi)^title *[:=] *(.+)$`)
	// A site generator fills these in: links to its variables, and its own tags.
	templateLink = regexp.MustCompile(`\]\(\{[{%][^)\n]*\)`)
	templateTag  = regexp.MustCompile(`\{%[^%]*%\}|\{\{[<%][^}]*\}\}`)
	// A line such as "**Weight**: 2 kg" is a fact of its own, though Markdown would join it to the last.
	labelLine = regexp.MustCompile(`([^\s|]) ?\n(\*\*[^*\n]+(?::\*\*|\*\*:))`)
)

// checkNesting refuses the lines on which the Markdown parser takes quadratic time.
func checkNesting(text string) error {
	number := 0
	for line := range strings.Lines(text) {
		number++
		markers := line[:len(line)-len(strings.TrimLeft(line, ">-*+ "))]
		if strings.Count(line, "](") > 1000 || strings.Count(markers, ">") > 100 || len(strings.Fields(markers)) > 100 {
			return fmt.Errorf("line %d has over 1,000 links or is nested over 100 deep", number)
		}
	}
	return nil
}

func readMarkdown(text string) (htmltext.Page, error) {
	if err := checkNesting(text); err != nil {
		return htmltext.Page{}, err
	}
	title := ""
	if match := frontMatter.FindStringSubmatch(text); match != nil {
		text = text[len(match[0]):]
		// Only the title is parsed, so that a slip elsewhere in the front matter does no harm.
		if line := titleLine.FindStringSubmatch(match[1] + match[2]); line != nil && yaml.Unmarshal([]byte(line[1]), &title) != nil {
			title = line[1]
		}
	}
	text = templateTag.ReplaceAllString(templateLink.ReplaceAllString(text, "](#)"), "")
	// Raw HTML is let through because only its visible text is kept.
	markdown := goldmark.New(goldmark.WithExtensions(extension.Table, extension.Strikethrough), goldmark.WithRendererOptions(html.WithUnsafe()))
	var rendered strings.Builder
	if err := markdown.Convert([]byte(labelLine.ReplaceAllString(text, "$1  \n$2")), &rendered); err != nil {
		return htmltext.Page{}, fmt.Errorf("read Markdown: %w", err)
	}
	page, err := htmltext.Parse(rendered.String())
	markHeadingsIfNone(page.Blocks)
	page.Title = htmltext.Squeeze(title)
	return page, err
}
