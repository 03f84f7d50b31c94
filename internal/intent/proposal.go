package intent

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/index/lexicon"
	"github.com/troupe/troupe/internal/words"
	"github.com/troupe/troupe/pkg/shop"
)

// Proposal is what a model makes of a message. None of it is trusted as it stands.
type Proposal struct {
	Want       shop.Want `json:"want"`
	Words      string    `json:"words"`
	MinPrice   *float64  `json:"min_price"`
	MaxPrice   *float64  `json:"max_price"`
	Attributes []string  `json:"attributes"`
	Size       string    `json:"size"`
	Color      string    `json:"color"`
	Sort       string    `json:"sort"`
	Question   string    `json:"question"`
}

// shortRequest is the most search words that a model is not asked to improve on.
const shortRequest = 4

// Weigh returns the rules' reading of a message, corrected by a model's proposal where the message
// leaves room for doubt. What it plainly says, and every price limit in it, stands.
func Weigh(message shop.Message, p Proposal) shop.Intent {
	r := read(message)
	translated := isForeign(plain(message.Text))
	named := r.Query != nil && namesGoods(r.Query.Words)
	if p.saysNothingOf(message.Text, r) {
		p.Want = r.Want
	}
	switch {
	case r.continued, r.Support, r.Several != nil, r.Than != "": // the conversation or a plain cue has decided
	case translated:
		return r.replace(p, message, true)
	case r.sure || named:
		if r.Query != nil && (!r.Tentative || r.Question == nil) {
			r.tighten(p)
		}
	case r.Query != nil && (r.phrase || p.Want != shop.WantProducts && p.Want != shop.WantBoth):
		r.doubt(p, message.Text)
	default:
		return r.replace(p, message, false)
	}
	return r.Intent
}

// longestCourtesy is the most words that a model may call a greeting or thanks that the rules missed.
const longestCourtesy = 2

// saysNothingOf finds the wants that a weak model gives at random: small talk for a whole sentence,
// and "unclear" for a question that the documents may answer.
func (p Proposal) saysNothingOf(typed string, r reading) bool {
	if p.Want == shop.WantGreeting || p.Want == shop.WantThanks {
		return len(tokens(typed)) > longestCourtesy || strings.ContainsAny(typed, "?？")
	}
	return p.Want == shop.WantUnclear && r.Question != nil
}

// namesGoods reports whether search words have a sort of product in them. The shopper's word for
// what they want is then worth more than a model's.
func namesGoods(searchWords string) bool {
	return slices.ContainsFunc(words.Terms(searchWords), func(term string) bool { return lexicon.Is(term, lexicon.Kind) })
}

// tighten takes the model's words for a long request, if they are all the shopper's own.
func (r *reading) tighten(p Proposal) {
	proposed := readQuery(plain(p.Words)).Words
	if len(strings.Fields(r.Query.Words)) <= shortRequest || namesNothing(proposed) || !within(proposed, r.request) {
		return
	}
	if r.Question != nil && slices.Equal(r.Question.About, []string{r.Query.Words}) {
		r.Question.About = []string{proposed}
	}
	r.Query.Words = proposed
}

// doubt weighs a model that takes a likely search for something else. The catalog decides: the
// search runs, and the model's view holds only if it finds nothing.
func (r *reading) doubt(p Proposal, typed string) {
	switch p.Want {
	case shop.WantPolicy, shop.WantBoth:
		r.Want, r.Question = shop.WantBoth, cmp.Or(r.Question, &shop.Question{Text: typed})
		r.Tentative = p.Want == shop.WantPolicy
	case shop.WantSupport: // the documents may still have something to add
		r.Want, r.Tentative = p.Want, true
	case shop.WantGreeting, shop.WantThanks:
		r.Want, r.Question, r.Tentative = p.Want, nil, true
	case shop.WantOffTopic, shop.WantUnclear:
		if !r.phrase {
			r.Want, r.Question = p.Want, nil
		}
	default:
		r.tighten(p)
	}
}

// replace takes the model's reading of a message that the rules could not make out.
func (r *reading) replace(p Proposal, message shop.Message, translated bool) shop.Intent {
	intent := shop.Intent{Want: p.Want, Support: p.Want == shop.WantSupport}
	if r.Query == nil && r.Question != nil && p.Want != shop.WantBoth { // its cue is plain in any language
		p.Want = shop.WantPolicy
	}
	searches := p.Want == shop.WantProducts || p.Want == shop.WantBoth
	if searches || message.Photo || r.Query != nil && hasLimits(r.request) {
		q := r.proposedQuery(p, translated)
		if namesNothing(q.Words) && !message.Photo || r.Want == shop.WantUnclear && !translated {
			return r.Intent
		}
		intent.Want, intent.Query = shop.WantProducts, &q
	}
	if p.Want == shop.WantPolicy || p.Want == shop.WantBoth || r.Question != nil && !r.Tentative {
		intent.Want, intent.Question = shop.WantPolicy, &shop.Question{Text: message.Text}
		if translated {
			intent.Question.Text = cmp.Or(strings.TrimSpace(p.Question), message.Text)
		}
		if intent.Query != nil {
			intent.Want = shop.WantBoth
		}
	} else if r.Question != nil && intent.Query != nil && !translated { // a manual may still answer
		intent.Want, intent.Question, intent.Tentative = shop.WantBoth, r.Question, true
	}
	return intent
}

func (r *reading) proposedQuery(p Proposal, translated bool) shop.Query {
	q, proposed := readQuery(r.request), readQuery(plain(p.Words))
	if name, _ := subject(proposed.Words); !namesNothing(name) { // "material" is what is asked, not of what
		q.Words = proposed.Words
	} else if r.Query != nil {
		q.Words = r.Query.Words
	}
	if q.MinPrice == nil && q.MaxPrice == nil {
		if q.MaxPrice = typedAmount(p.MaxPrice, r.request); q.MaxPrice == nil || p.MinPrice != nil && *p.MinPrice < *p.MaxPrice {
			q.MinPrice = typedAmount(p.MinPrice, r.request)
		}
	}
	if size := plain(p.Size); q.Size == "" && slices.Contains(tokens(r.request), size) && sizeAlone().MatchString(size) && translated {
		q.Size = size
	}
	if translated {
		if p.invents(r.request) {
			p.Color, p.Sort = "", ""
		}
		qualities := readQuery(plain(p.Words + " " + p.Color + " " + strings.Join(p.Attributes, " ")))
		q.Color = cmp.Or(q.Color, qualities.Color)
		for _, attribute := range qualities.Attributes {
			q.Attributes = addOnce(q.Attributes, attribute)
		}
		if sort := shop.Sort(p.Sort); sort == shop.Cheapest || sort == shop.MostExpensive {
			q.Sort = cmp.Or(q.Sort, sort)
		}
	}
	return q
}

// invents reports whether a model gives a size or a price that the shopper did not. Such a model
// fills in every field, and its colour cannot be checked against another language.
func (p Proposal) invents(request string) bool {
	priced := p.MaxPrice != nil && *p.MaxPrice > 0
	return priced && len(findAmounts(request)) == 0 || p.Size != "" && !slices.Contains(tokens(request), plain(p.Size))
}

// typedAmount returns a proposed limit only if the shopper wrote that sum of money.
func typedAmount(proposed *float64, text string) *shop.Price {
	for _, a := range findAmounts(text) {
		if proposed != nil && a.money && float64(a.value) == math.Round(*proposed*float64(oneUnit)) {
			return &a.value
		}
	}
	return nil
}
