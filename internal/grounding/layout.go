package grounding

import (
	"slices"
	"strings"
)

// layout reads the sentences of a text in order, each with the list or the table that it stands in.
// Passages and replies are both read with it.
type layout struct {
	// parse turns a sentence into tokens, and reads them.
	parse func(string) phrase
	// heading governs all that follows it, and lead is the line that opens the list being read.
	heading *statement
	lead    phrase
	// led is the lead as a heading, under ledUnder. All of a list's items share it.
	led, ledUnder *statement
	columns       []string
	last          *statement
}

// isRule reports whether a line only draws, as that under a table's head does.
func isRule(line string) bool { return strings.Trim(line, " \t\r\n|:=-") == "" }

// isRow reports whether a line is a table's row, as the readers write it: "Zone: 1; Cost: $5".
func isRow(line string) bool {
	return strings.Contains(line, "; ") && every(strings.Split(line, "; "), func(cell string) bool { return strings.Contains(cell, ": ") })
}

// read returns the statements of the next sentence, list item or table row.
func (l *layout) read(text string, listed bool) (all []*statement) {
	for _, text := range l.cells(text) {
		sentence, heading := l.parse(text), l.heading
		if l.last != nil {
			sentence.takeUnit(l.last.sentence)
		}
		if listed && len(l.lead) > 0 {
			if l.led == nil || &l.led.sentence[0] != &l.lead[0] || l.ledUnder != l.heading {
				l.led, l.ledUnder = asHeading(l.lead, l.heading), l.heading
			}
			heading, l.last = l.led, nil
			// An item that says nothing by itself ends the sentence that its lead begins.
			if len(sentence.products()) == 0 && !sentence.claims() && (l.lead.hasA(verb|negator) || l.lead.hasA(topic)) {
				sentence = slices.Concat(slices.DeleteFunc(slices.Clone(l.lead), func(t token) bool { return t.sense == ":" || t.role == excepted && len(sentence) == 0 }), sentence).withRoles()
			}
		}
		all = append(all, sentence.statements(heading, l.last)...)
		l.last = all[len(all)-1]
	}
	return all
}

// takeUnit reads a number that ends a sentence as the period before it: "You have 30 days. Members get 60."
func (p phrase) takeUnit(before phrase) {
	end := len(p) - 2
	f := p.at(end).figure
	if f == nil || f.kind != count || !p.around(end-3, end).has("get", "have", "takes") {
		return
	}
	if periods := where(before.figures(), func(g *figure) bool { return g.kind == period && g.step > 0 }); len(periods) > 0 {
		f.kind, f.unit = period, periods[0].unit
		f.scale(periods[0].step)
		p[end] = f.token()
	}
}

// asHeading reads words that govern what follows them.
func asHeading(words phrase, above *statement) *statement {
	heading := newStatement(words, words)
	heading.items = slices.DeleteFunc(heading.items, func(it item) bool { return len(it.terms().of(goods|state)) == 0 })
	if heading.has("and") && heading.hasA(topic) && !heading.hasA(tier|verb) {
		heading.scope = scope{} // "Returns and membership" is no condition
	}
	heading.standUnder(above)
	return heading
}

// isListOfTerms reports whether a row's first cell is a term like the rest, as in "Standard: $5; Express: $9",
// and does not say what they are about. A table's name stands before a dash.
func (l *layout) isListOfTerms(cell string) bool {
	first := l.parse(cell)
	return !strings.Contains(cell, " — ") && first.claims() && some(first.figures(), func(f *figure) bool { return f.kind != count })
}

// cells writes each cell of a table's row as a sentence, after its column's name and the cells
// that say what the row is about. Any other sentence stays whole.
func (l *layout) cells(line string) []string {
	var row []string
	if strings.Count(line, "|") < 2 {
		l.columns, row = nil, strings.Split(line, "; ")
		if !isRow(line) || l.isListOfTerms(row[0]) && !strings.Contains(line, "ost: ") {
			return []string{line}
		}
	} else if row = strings.Split(strings.Trim(line, "| \t\r\n"), "|"); l.columns == nil && !l.parse(line).hasA(numeric) {
		l.columns = row
		return []string{"as for " + strings.ToLower(strings.Join(row, " "))}
	}
	var key string
	var sentences []string
	for i, cell := range row {
		if i < len(l.columns) {
			cell = l.columns[i] + ": " + cell
		}
		name, value, _ := strings.Cut(cell, ": ")
		cell = strings.NewReplacer("?", "", ":", " ").Replace(name) + " " + strings.Replace(value, ": ", " ", 1)
		if words := l.parse(cell); i == 0 || sentences == nil && i < len(row)-1 && !words.claims() && (words.hasA(way|place|tier) || words.hasA(numeric) && !l.parse(key).hasA(tier)) {
			key += strings.NewReplacer("(", " ", ")", " ", " — ", " ").Replace(cell) + " "
		} else {
			sentences = append(sentences, key+cell)
		}
	}
	if sentences == nil {
		return []string{key}
	}
	return sentences
}
