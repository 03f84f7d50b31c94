package grounding

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/troupe/troupe/internal/passages"
	"github.com/troupe/troupe/internal/words"
	"github.com/troupe/troupe/pkg/shop"
)

var (
	// markdownTarget matches the "(address)" of a link or an image, and "[name]: address".
	markdownTarget = lazily(`\]\(\s*<?([^)\s>]*)[^)]*\)?|^\s*\[[^\]]+\]:\s*(\S+)`)
	address        = lazily(`(?i)\b(?:[a-z][a-z0-9+.-]*://|www\.|(?:javascript|data|mailto|tel):\b)[^\s<>()\[\]"|]+|\b(?:[\pL\d-]+\.)+[a-z]{2,}/[^\s<>()\[\]"|]*` +
		`|(?-i:\b(?:[\pL\d-]+\.)+[a-z]{2,12}\b)|\b[\pL\d-]+\.(?:com|net|org)\b|\B/[a-z][\w-]+/[\w./-]+`)
	fileName = lazily(`^[\w-]+\.(?:md|txt|pdf|docx|html?)$`)
)

func lazily(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// linksIn returns a text's web addresses, e-mail addresses and telephone numbers, in one spelling.
func linksIn(text string) []string {
	var links []string
	cutLinks(text, func(link string) { links = append(links, link) })
	return links
}

func withoutLinks(text string) string { return cutLinks(text, func(string) {}) }

func cutLinks(text string, found func(link string)) string {
	if text = unmasked(text); !mayLink(text) {
		return text
	}
	text = markdownTarget().ReplaceAllStringFunc(text, func(match string) string {
		parts := markdownTarget().FindStringSubmatch(match)
		found(canonical(parts[1] + parts[2]))
		return "]"
	})
	for _, kind := range []*regexp.Regexp{passages.Email, address(), passages.Phone} {
		text = kind.ReplaceAllStringFunc(text, func(match string) string {
			if match != "mailto:" && !fileName().MatchString(match) {
				found(canonical(match))
			}
			return " "
		})
	}
	return strings.NewReplacer("![", "", "[", "", "]", "").Replace(text)
}

// mayLink reports whether a text has a mark that some kind of link needs, or a telephone's digits.
func mayLink(text string) bool {
	digits, most := 0, 0 // with no word or price between them
	for i := range len(text) - 1 {
		if c, next := text[i], text[i+1]; c == ':' && next != ' ' || c == '.' && next != ' ' && !words.IsNumber(text[i+1:]) {
			return true
		} else if '0' <= c && c <= '9' {
			digits++
			most = max(most, digits)
		} else if c > '9' || c == '$' {
			digits = 0
		}
	}
	return most >= 6 && passages.Phone.MatchString(text) || strings.ContainsAny(text, "[]@/")
}

func canonical(link string) string {
	link = strings.TrimRight(link, ".,;:!?*_'/")
	for _, prefix := range []string{"https://", "http://", "mailto:", "tel:", "www."} {
		link = strings.TrimPrefix(link, prefix)
	}
	if digits := strings.Join(strings.FieldsFunc(link, func(r rune) bool { return r < '0' || r > '9' }), ""); len(digits) >= 7 && !strings.ContainsFunc(link, func(r rune) bool { return r > '9' }) {
		return digits[max(0, len(digits)-10):]
	}
	return link
}

func linksOf(hit shop.Hit) []string {
	links := []string{canonical(hit.URL), canonical(hit.Image)}
	for _, v := range hit.Variants {
		links = append(links, canonical(v.URL), canonical(v.Image))
	}
	return slices.DeleteFunc(append(links, linksIn(hit.Title)...), func(link string) bool { return link == "" })
}

// supportsLinks reports whether each link is the documents', or that of a product in question.
func (c *Checker) supportsLinks(links []string, owners []*product) bool {
	if len(owners) == 0 {
		owners = c.sold
	}
	return every(links, func(link string) bool {
		return slices.Contains(c.links, link) || some(owners, func(p *product) bool { return slices.Contains(linksOf(p.Hit), link) })
	})
}
