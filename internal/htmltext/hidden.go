package htmltext

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

var (
	hidingStyle = regexp.MustCompile(`(?i)(^|[;\s])(display\s*:\s*none|visibility\s*:\s*hidden|` +
		`(font-size|opacity)\s*:\s*0(\.0+)?(px|pt|r?em|%)?\s*(;|!|$)|(left|top|text-indent)\s*:\s*-\d{4,}|text-decoration\s*:\s*line-through)`)
	// Rules inside @media hold on some screens only, so the pattern steps over them.
	styleRule = regexp.MustCompile(`@[^{};]*\{(?:[^{}]*\{[^{}]*\})*[^{}]*\}|([^{};]+)\{([^{}]*)\}`)
	// Folded answers are hidden only until a shopper clicks.
	folded = regexp.MustCompile(`(?i)accordion|collaps|panel|answer|faq|tab-?(pane|content)|toggle`)
)

// hidingSelectors finds the classes and ids that the page's own style sheets hide.
func hidingSelectors(root *html.Node) map[string]bool {
	var selectors map[string]bool
	for node := range root.Descendants() {
		if node.DataAtom != atom.Style || node.FirstChild == nil {
			continue
		}
		for _, rule := range styleRule.FindAllStringSubmatch(node.FirstChild.Data, -1) {
			if !hidingStyle.MatchString(rule[2]) {
				continue
			}
			if selectors == nil {
				selectors = map[string]bool{}
			}
			for selector := range strings.SplitSeq(rule[1], ",") {
				selectors[strings.TrimSpace(selector)] = true
			}
		}
	}
	return selectors
}

// unseen reports whether an element is furniture, hidden or struck out.
func (w *walker) unseen(node *html.Node) bool {
	switch node.DataAtom {
	case atom.Head, atom.Title, atom.Script, atom.Style, atom.Noscript, atom.Template, atom.Nav, atom.Svg, atom.Iframe,
		atom.Object, atom.Select, atom.Textarea, atom.Dialog, atom.Del, atom.S, atom.Strike, atom.Video, atom.Audio:
		return true
	case atom.Header, atom.Footer:
		if node.Parent.DataAtom == atom.Body && !contains(node, atom.H1) {
			return true
		}
	}
	if len(node.Attr) == 0 {
		return false
	}
	role, class, id := attribute(node, "role"), attribute(node, "class"), attribute(node, "id")
	switch role {
	case "navigation", "banner", "contentinfo", "search", "dialog", "menu":
		return true
	}
	_, hidden := lookup(node, "hidden")
	hidden = hidden || attribute(node, "aria-hidden") == "true" || w.hiddenBy["#"+id]
	if style := attribute(node, "style"); style != "" && mayHide(style) {
		hidden = hidden || hidingStyle.MatchString(style)
	}
	for name := range strings.FieldsSeq(class) {
		switch name {
		case "hidden", "sr-only", "visually-hidden", "screen-reader-text", "breadcrumb", "breadcrumbs", "navbar":
			hidden = true
		}
		hidden = hidden || w.hiddenBy["."+name]
	}
	return hidden && !folded.MatchString(role+" "+class+" "+id)
}

// mayHide spares most inline styles the cost of the pattern.
func mayHide(style string) bool {
	style = strings.ToLower(style)
	return strings.Contains(style, "none") || strings.Contains(style, "hidden") || strings.Contains(style, "through") ||
		strings.Contains(style, "opacity") || strings.Contains(style, "font-size") || strings.Contains(style, "px")
}

func contains(node *html.Node, kinds ...atom.Atom) bool {
	for inner := range node.Descendants() {
		if slices.Contains(kinds, inner.DataAtom) {
			return true
		}
	}
	return false
}
