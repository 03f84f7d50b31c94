package grounding

import "github.com/troupe/troupe/internal/passages"

// paragraph is a block of a passage.
type paragraph struct {
	// listed is set for an item of a list, and amongOthers if its passage has several paragraphs.
	listed, amongOthers bool
	// opening is its first statement, whose subject the later ones often take for granted.
	opening *statement
}

// isByTier reports whether several paragraphs each open with a tier. Only then does a tier govern a
// whole paragraph: in "Members have 60 days. Soap cannot be returned." it does not.
func (l *layout) isByTier(blocks []passages.Block) bool {
	return len(where(blocks, l.opensWithTier)) > 1
}

func (l *layout) opensWithTier(block passages.Block) bool {
	const reach = 7
	start := l.parse(block.Sentences[0]).around(0, reach)
	return start.hasA(tier) || start.has("guest", "member")
}

// keepTier makes the tier that opens a paragraph hold for the rest of it.
func (l *layout) keepTier(opening *statement) {
	if len(opening.tiers) > 0 {
		heading := *l.heading
		heading.tiers = opening.tiers
		l.heading = &heading
	}
}

// enterLabel sets the heading for the last of a paragraph's sentences so far. A label governs what
// follows it, up to the next. Where labels have one sentence each, so has the last.
func (l *layout) enterLabel(sentences []string, top *statement) {
	labelAt := func(i int) phrase {
		if i < 0 || isRow(sentences[i]) {
			return nil
		}
		if own := passages.Blocks(sentences[i]); len(own) > 0 && own[0].Label != "" {
			if label := l.parse(own[0].Label); i == 0 || len(label) <= 4 && !label.claims() {
				return label
			}
		}
		return nil
	}
	last := len(sentences) - 1
	if label := labelAt(last); label != nil {
		if l.heading = asHeading(label, top); last > 0 && labelAt(0) != nil {
			l.last = nil
		}
	} else if labelAt(last-1) != nil && labelAt(last-2) != nil {
		l.heading = top
	}
}
