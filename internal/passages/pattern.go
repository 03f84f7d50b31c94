package passages

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"sync"
)

// maxNeedles bounds the strings that one part of an expression is spelled out as.
const maxNeedles = 64

// Pattern is a set of regular expressions that is quick to rule out. Package regexp tries a list of
// alternatives at every byte, which was most of the cost of a reply. A Pattern first looks for the
// strings of which every match must hold one. It is compiled when first used.
type Pattern struct {
	expressions []string
	once        sync.Once
	// short needles, or a few, are looked for one by one. The others are in long, by the hash of
	// their first three bytes.
	short []needle
	long  [][]needle
}

type needle struct {
	text string
	// confirm is nil if the text is itself a match.
	confirm func() *regexp.Regexp
}

// NewPattern matches what any of the expressions does. To ignore case, give it text in lower case.
func NewPattern(expressions ...string) *Pattern { return &Pattern{expressions: expressions} }

func (p *Pattern) compile() {
	var all []needle
	for _, expression := range p.expressions {
		tree, err := syntax.Parse(expression, syntax.Perl)
		if err != nil {
			panic(err)
		}
		texts, whole := needlesOf(tree)
		confirm := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
		if whole && !strings.ContainsAny(expression, `^$\`) {
			confirm = nil
		}
		for _, text := range texts {
			all = append(all, needle{text, confirm})
		}
	}
	for _, n := range all {
		if len(n.text) < 3 || len(all) < 6 {
			p.short = append(p.short, n)
			continue
		}
		if p.long == nil {
			p.long = make([][]needle, 256)
		}
		p.long[hash(n.text)] = append(p.long[hash(n.text)], n)
	}
}

func hash(text string) byte { return text[0]*49 + text[1]*7 + text[2] }

// MatchString reports whether text holds a match.
func (p *Pattern) MatchString(text string) bool {
	p.once.Do(p.compile)
	failed := make([]*regexp.Regexp, 0, 8)
	confirms := func(n needle) bool {
		if n.confirm == nil {
			return true
		}
		if slices.Contains(failed, n.confirm()) {
			return false
		}
		failed = append(failed, n.confirm())
		return n.confirm().MatchString(text)
	}
	for i := 0; p.long != nil && i+3 <= len(text); i++ {
		for _, n := range p.long[hash(text[i:])] {
			if strings.HasPrefix(text[i:], n.text) && confirms(n) {
				return true
			}
		}
	}
	return slices.ContainsFunc(p.short, func(n needle) bool { return strings.Contains(text, n.text) && confirms(n) })
}

// needlesOf returns strings of which every match holds one. If whole, every match is one.
func needlesOf(re *syntax.Regexp) (needles []string, whole bool) {
	switch re.Op { //nolint:exhaustive // any other part may match anything
	case syntax.OpLiteral:
		if re.Flags&syntax.FoldCase == 0 {
			return []string{string(re.Rune)}, true
		}
	case syntax.OpCharClass:
		for i := 0; i < len(re.Rune); i += 2 {
			for r := re.Rune[i]; r <= re.Rune[i+1] && len(needles) <= maxNeedles; r++ {
				needles = append(needles, string(r))
			}
		}
		if len(needles) <= 12 && !slices.Contains(needles, "\uFFFD") {
			return needles, true
		}
	case syntax.OpEmptyMatch, syntax.OpWordBoundary, syntax.OpNoWordBoundary, syntax.OpBeginText, syntax.OpEndText:
		return []string{""}, true
	case syntax.OpQuest:
		if needles, whole = needlesOf(re.Sub[0]); whole {
			return append(needles, ""), true
		}
	case syntax.OpPlus:
		needles, _ = needlesOf(re.Sub[0])
		return needles, false
	case syntax.OpAlternate:
		whole = true
		for _, sub := range re.Sub {
			own, isWhole := needlesOf(sub)
			needles, whole = append(needles, own...), whole && isWhole
		}
		return needles, whole
	case syntax.OpConcat:
		return needlesOfRun(re.Sub)
	}
	return []string{""}, false
}

// needlesOfRun spells out neighbouring parts together, and keeps the rarest stretch.
func needlesOfRun(parts []*syntax.Regexp) (best []string, whole bool) {
	run := []string{""}
	best, whole = run, true
	keep := func(needles []string) {
		if commonness(needles) < commonness(best) {
			best = needles
		}
	}
	for _, part := range parts {
		own, isWhole := needlesOf(part)
		if !isWhole || len(run)*len(own) > maxNeedles && len(run) > 1 && len(own) > 1 {
			keep(run)
			keep(own)
			run, whole = []string{""}, false
		}
		if isWhole {
			var longer []string
			for _, start := range run {
				for _, end := range own {
					longer = append(longer, start+end)
				}
			}
			run = longer
		}
	}
	if whole {
		return run, true
	}
	keep(run)
	return best, false
}

// commonness guesses how often prose holds one of some strings.
func commonness(needles []string) (sum float64) {
	for _, needle := range needles {
		if needle == "" {
			return 1e9
		}
		sum += 1 / float64(uint64(1)<<min(2*len(needle), 16))
	}
	return sum
}
