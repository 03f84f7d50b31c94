// Package topic tells what a part of a shopper's message is about. It weighs all the evidence in
// the words with a small linear model, learnt from the model-labelled messages in testdata, one
// file a topic. To correct a mistake, add the missing word to classes.txt, or a few messages of
// that kind to the examples, and run go generate.
package topic

// Topic is what a text is about.
type Topic int

// The topics. Those from Delivery to Care are for the shop's documents, and those from Order to
// Trouble for its staff.
const (
	Products Topic = iota
	Delivery
	Returns
	Payment
	Offers
	// Haggling asks for a discount, seldom by that name.
	Haggling
	// Business is about the shop itself: its stores, its dealers, how to buy from it.
	Business
	Sizing
	Care
	// Order asks after a particular order or refund.
	Order
	// Change asks for something to be done to an order.
	Change
	Person
	Account
	Trouble
	// Purchase tells of something bought, and asks nothing.
	Purchase
	Greeting
	Thanks
	Elsewhere
	count
)

// ForDocuments reports whether the shop's documents may answer.
func (t Topic) ForDocuments() bool { return Delivery <= t && t <= Care }

// ForStaff reports whether only a person can help.
func (t Topic) ForStaff() bool { return Order <= t && t <= Trouble }

// Odds has the probability of each topic.
type Odds [count]float32

// Weigh returns the odds for a text in lower case, without apostrophes.
func Weigh(text string) Odds { return trained().weigh(text) }

// Service returns the odds that a text is for the shop's documents or its staff.
func (o *Odds) Service() float32 { return o.of(Topic.ForDocuments) + o.of(Topic.ForStaff) }

func (o *Odds) of(among func(Topic) bool) (sum float32) {
	for t, p := range o {
		if among(Topic(t)) {
			sum += p
		}
	}
	return sum
}

// staffBias favours a pointer to support: a needless one costs less than a search for "my order".
const staffBias = 1.3

// Best returns the likeliest topic. Topics that lead to the same place pool their odds.
func (o *Odds) Best() Topic {
	documents, staff := o.of(Topic.ForDocuments), staffBias*o.of(Topic.ForStaff)
	pooled := func(t Topic) float32 {
		switch {
		case t.ForDocuments():
			return documents
		case t.ForStaff():
			return staff
		}
		return o[t]
	}
	best := Products
	for t := range count {
		if pooled(t) > pooled(best) || pooled(t) == pooled(best) && o[t] > o[best] {
			best = t
		}
	}
	return best
}
