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
	// A line such as "**Weight**: 2 kg" is a fact of its own, though Markdown would join it to the last.
	labelLine = regexp.MustCompile(`([^\s|]) ?\n(\*\*[^*\n]+(?::\*\*|\*\*:))`)
)

func readMarkdown(text string) (htmltext.Page, error) {
	title := ""
	if match := frontMatter.FindStringSubmatch(text); match != nil {
		text = text[len(match[0]):]
		// Only the title is parsed, so that a slip elsewhere in the front matter does no harm.
		if line := titleLine.FindStringSubmatch(match[1] + match[2]); line != nil && yaml.Unmarshal([]byte(line[1]), &title) != nil {
			title = line[1]
		}
	}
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
