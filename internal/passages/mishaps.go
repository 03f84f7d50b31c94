package passages

import "slices"

// isMishap reports whether a sentence is on a delivery that fails, and the question is not.
func (q *quoter) isMishap(s sentence) bool { return s.points&missedDelivery&^q.points != 0 }

// withoutMishaps drops such sentences where others tell all that they do: a charge for a second
// attempt at overnight delivery is not what overnight delivery costs.
func (q *quoter) withoutMishaps() []paragraph {
	var kept []paragraph
	var rest statement
	for _, p := range q.reading.paragraphs {
		if slices.ContainsFunc(p.sentences, q.isMishap) {
			p.sentences, p.phrase = slices.DeleteFunc(slices.Clone(p.sentences), q.isMishap), p.leadPhrase
			for _, s := range p.sentences {
				p.phrase = p.with(s.phrase)
			}
		}
		if len(p.sentences) > 0 {
			kept, rest = append(kept, p), rest.and(p.statement)
		}
	}
	if kept == nil || q.topics&q.reading.topics&^rest.topics&^Shipping != 0 || q.points&q.reading.points&^rest.points&^cost != 0 {
		return q.reading.paragraphs
	}
	return kept
}
