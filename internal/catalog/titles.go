package catalog

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// nameByVariants names a product by the words that all its variants' titles have, so that
// "2 Person Tent" is not shown with the price of the larger one. Where options do not tell the
// variants apart, the rest of each title becomes its style.
func (g *group) nameByVariants(titles []string) {
	shared := titleWords(titles[0])
	for _, title := range titles[1:] {
		words := titleWords(title)
		shared = slices.DeleteFunc(shared, func(word string) bool { return !hasWord(words, word) })
	}
	g.Title = cmp.Or(strings.TrimRight(strings.TrimSuffix(joinTitle(shared), " Size"), titleJoints), g.Title)
	if g.optionsDiffer() {
		return
	}
	for i, title := range titles {
		own := slices.DeleteFunc(titleWords(title), func(word string) bool { return hasWord(shared, word) })
		style := joinTitle(own)
		if len(own) == 1 {
			style = strings.Trim(style, "()")
		}
		if style != "" {
			options := maps.Clone(g.Variants[i].Options)
			options["Style"] = strings.TrimSpace(options["Style"] + " " + style)
			g.Variants[i].Options = options
		}
	}
}

func (g *group) optionsDiffer() bool {
	seen := map[string]bool{}
	for _, v := range g.Variants {
		seen[fmt.Sprintf("%q", v.Options)] = true
	}
	return len(seen) == len(g.Variants)
}

// titleWord keeps together what means nothing apart: a note in brackets, or a number and its unit.
var titleWord = regexp.MustCompile(`(?i)\([^()]*\)|\d[\d.,/]*(?: \d+/\d+)?(?: (?:person|pack|pcs|pieces?|count|ct|inch(?:es)?|in|ft|feet|foot|[mc]?m|[mk]?g|ml|l|lbs?|oz|[gt]b|w|v|awg)\b[^\s,|]*|[^\s,|]*)|[^\s,|]+|[,|]`)

// maxTitleWords bounds the work of comparing titles.
const maxTitleWords = 100

func titleWords(title string) []string { return titleWord.FindAllString(title, maxTitleWords) }

// hasWord takes a plural for the same word.
func hasWord(words []string, word string) bool {
	return slices.ContainsFunc(words, func(other string) bool {
		return strings.EqualFold(strings.TrimSuffix(other, "s"), strings.TrimSuffix(word, "s"))
	})
}

const titleJoints = " -–—,/|:"

// joinTitle drops the dashes and commas that removed words left with nothing to join.
func joinTitle(words []string) string {
	isJoint := func(word string) bool { return strings.Trim(word, titleJoints) == "" }
	words = slices.CompactFunc(slices.Clone(words), func(a, b string) bool { return isJoint(a) && isJoint(b) })
	return strings.Trim(strings.ReplaceAll(strings.Join(words, " "), " ,", ","), titleJoints)
}
