package passages

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/words"
	"github.com/troupe/troupe/pkg/shop"
)

// maxSection is the most bytes that the parts of one section are joined up to.
const maxSection = 2600

var (
	generalWords = stemSet(`window period time timeline timeframe limit rate cost fee coverage cover method eligibility eligible process replacement
		order options general guidelines instructions free standard days long requirements q after within before domestic charges speeds estimates
		satisfaction night trial promise chart table`)
	exceptionWords = stemSet("not cannot cant exception exclusion excluded non ineligible restrictions limitations")
	conditionWords = stemSet("eligibility eligible condition requirements criteria")
	stepHeading    = regexp.MustCompile(`(?i)^(.+) > step \d[^>]*$`)
)

// joinSections puts the parts of a section together again, so that one tier's terms are not
// found without the others', nor a fourth step without the first.
func joinSections(all []shop.Passage) []shop.Passage {
	var joined []shop.Passage
	for _, p := range all {
		if found := stepHeading.FindStringSubmatch(p.Section); found != nil {
			p.Section, p.Text = found[1], LastHeading(p.Section)+":\n"+p.Text
		}
		if n := len(joined) - 1; n >= 0 && p.Section == joined[n].Section && p.Source == joined[n].Source && p.Document == joined[n].Document {
			text, limit := p.Text, 0
			if p.Section != "" {
				limit = maxSection
			}
			// A list that was cut repeats its opening line. Half of it would pass for the whole.
			if first, rest, _ := strings.Cut(text, "\n"); strings.HasSuffix(first, ":") && strings.Contains(joined[n].Text, first+"\n") {
				text, limit = rest, 2*maxSection
			}
			if len(joined[n].Text)+len(text) < limit {
				joined[n].Text += "\n" + text
				continue
			}
		}
		joined = append(joined, splitAtLabels(p)...)
	}
	return joined
}

// splitAtLabels makes sections of the paragraphs of a text with no headings, where they begin
// with labels on different topics: "Shipping: …", then "Refunds: …".
func splitAtLabels(p shop.Passage) []shop.Passage {
	if p.Section != "" {
		return []shop.Passage{p}
	}
	var parts []shop.Passage
	var last Topics
	labels := 0
	for line := range strings.Lines(p.Text) {
		item, _ := CutBullet(line)
		if found := label.FindStringSubmatch(item); found != nil && TopicsIn(found[1]) != 0 {
			if TopicsIn(found[1]).widened()&last != 0 {
				return []shop.Passage{p}
			}
			last, labels = TopicsIn(found[1]), labels+1
			parts = append(parts, shop.Passage{Source: p.Source, Document: p.Document, Product: p.Product, Section: found[1]})
			line = item[len(found[0]):]
		} else if parts == nil {
			parts = append(parts, shop.Passage{Source: p.Source, Document: p.Document, Product: p.Product})
		}
		parts[len(parts)-1].Text += line
	}
	if labels < 2 {
		return []shop.Passage{p}
	}
	for i := range parts {
		parts[i].Text = strings.TrimSpace(parts[i].Text)
	}
	return parts
}

// LastHeading returns the innermost heading of a section.
func LastHeading(section string) string {
	return strings.TrimSpace(section[strings.LastIndex(section, ">")+1:])
}

// rank is a passage's place in its document: the rule, a special case or its exceptions.
type rank struct {
	// headed are the topics of all its headings, and own is what the last of them speaks of.
	headed Topics
	own    statement
	// titled are the topics of its document, which are its own too where a question raises its case.
	titled Topics
	// opens marks a document's first passage with a figure on its topic, which is the general rule.
	opens bool
	// narrows are the words of its heading that make it a special case.
	narrows []string
	// excepts marks a list of a rule's exceptions or conditions.
	excepts bool
	// opinion marks customers' reviews, which are no word of the shop's.
	opinion bool
}

func ranksOf(all []shop.Passage) []rank {
	ranks, headed := make([]rank, len(all)), map[string]Topics{}
	for i, p := range all {
		ranks[i] = rankOf(p)
		headed[p.Source] |= ranks[i].headed
	}
	figures := make([]pointSet, len(all))
	for i, p := range all {
		r := &ranks[i]
		var text statement
		if r.headed != 0 && len(r.narrows) == 0 || p.Product == "" {
			text = statementOf(p.Text, termsOf(p.Text))
		}
		// All of a privacy notice is on privacy, whatever its headings say.
		if readHeading(p.Document).topics == Privacy {
			r.headed = r.headed&Contact | Privacy
		}
		figures[i] = text.points & (period | amount)
		if r.headed != 0 || p.Product != "" {
			continue
		}
		// A title speaks for its sections on the topics that none of them is headed with.
		r.titled = readHeading(p.Document).topics.settled()
		// The paragraph before a warranty's first heading gives its term.
		if p.Section == "" && text.subject == Warranty {
			r.titled |= Warranty & headed[p.Source]
		}
		// An address under "Questions" is on no topic of the title's.
		heading := readHeading(LastHeading(p.Section))
		if isAddress := text.topics&^Contact == 0 && (heading.has("question") || heading.has("help")); !isAddress || figures[i] != 0 {
			r.headed = r.titled &^ headed[p.Source]
		}
		if r.excepts || len(r.narrows) == 0 && figures[i] != 0 {
			r.headed |= r.titled & cmp.Or(text.topics.widened(), r.titled)
		}
	}
	opened := map[string]Topics{}
	for _, plainly := range []bool{true, false} {
		for i, p := range all {
			r := &ranks[i]
			// No figure makes one section of a privacy notice its rule.
			fresh := cmp.Or(r.own.topics, r.headed) &^ (opened[p.Source] | Privacy)
			// A warranty's rule is its term, before what is free under it.
			plain := p.Section != "" && !r.excepts && (r.headed != Warranty || figures[i]&period != 0)
			// With no plainer one, a heading that gives the term is the rule, whatever name it bears.
			general := len(r.narrows) == 0 || !plainly && r.own.topics == Warranty && r.own.points&period != 0
			if fresh != 0 && figures[i] != 0 && general && r.own.points&(steps|returnPostage) == 0 && (plain || !plainly) {
				r.opens, opened[p.Source] = true, opened[p.Source]|fresh
			}
		}
	}
	return ranks
}

func rankOf(p shop.Passage) rank {
	path, heading := readHeading(p.Section), LastHeading(p.Section)
	last := termsOf(heading)
	r := rank{headed: path.topics.settled(), own: statementOf("", last), opinion: path.has("review") && len(path.terms) <= 2}
	if r.own.topics = r.own.topics.settled(); !slices.Contains(last, "and") && !strings.ContainsAny(heading, "&,/") {
		r.own.topics = r.own.topics.narrowed()
	}
	if r.own.topics == Shipping && isOnSendingBack(p) {
		r.headed, r.own.topics = r.headed&^Shipping|Returns, Returns
		// "Shipping costs" is on the postage, and "Help with a shipment" is not.
		if !slices.ContainsFunc(last, func(stem string) bool { return phrases[stem] == 0 && !askingWords[stem] && !words.IsNumber(stem) }) {
			r.own.points |= returnPostage
		}
	}
	cases := 0
	for _, stem := range last {
		r.excepts = r.excepts || exceptionWords[stem] || conditionWords[stem] && r.own.points&period == 0
		if !IsFiller(stem) && phrases[stem] == 0 && !generalWords[stem] && !paperwork[stem] && !words.IsNumber(stem) {
			r.narrows = append(r.narrows, stem)
			if !exceptionWords[stem] && !conditionWords[stem] {
				cases++
			}
		}
	}
	// "Made by hand, not by machine" lists no exceptions, nor does "Limitations of liability".
	r.excepts = r.excepts && (r.own.topics != 0 || cases < 2) && !slices.Contains(last, Stem("liability"))
	// "Tent care" is no special case in a tent's manual.
	r.narrows = slices.DeleteFunc(r.narrows, readHeading(p.Product).has)
	return r
}

// isOnSendingBack reports whether a section headed "Shipping" is the part of a returns policy that
// says how goods go back.
func isOnSendingBack(p shop.Passage) bool {
	above := readHeading(p.Document + "\n" + strings.TrimSuffix(p.Section, LastHeading(p.Section))).topics
	text := statementOf("", termsOf(p.Text))
	return text.subject == Returns || above&sendingBack != 0 && above&Shipping == 0 && text.topics&sendingBack != 0
}
