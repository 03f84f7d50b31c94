package index

// These weights were set on a public set of rated searches: see docs/search.md.

// The weight of a word in each field, and BM25F's saturation and length damping.
const (
	brandWeight       = 0.7
	categoryWeight    = 0.5
	tagWeight         = 0.4
	optionWeight      = 0.4
	descriptionWeight = 0.2
	saturation        = 1.2
	lengthDamping     = 0.25
)

// How a guess at a misspelled word is scored, as a log of odds.
const (
	slipWeight = 3.5
	commonness = 0.5
	sideBySide = 1.5
	// closeGuess is how far behind the best a guess may be and still be searched for.
	closeGuess = 2
)

// What speaks for a word as it was typed, in slips.
const (
	typedCredit   = 0.1
	englishCredit = 0.5
	stemOnlyCost  = 0.9
	// englishBudget is the most that a guess may cost in place of a real word.
	englishBudget = 1.5
)

// How much another form of a word counts, beside 1 for the word itself.
const (
	synonymTrust    = 0.9
	conversionTrust = 0.8
	guessTrust      = 0.85
	endingTrust     = 0.75
	// halfTrust is for each half of a compound.
	halfTrust = 0.75
	// strayTrust is for a number that lacks its unit, and for a piece of a model number.
	strayTrust = 0.5
	// loneGuessDoubt is taken off a guess that no product has together with the other words.
	loneGuessDoubt = 0.5
)

// A word's share in a search, beside 1 for most.
const (
	minorShare   = 0.25
	numberShare  = 0.8
	measureShare = 0.6
)

// What each signal adds to a score, beside about 1 for a title that has every word.
const (
	coverageBonus    = 0.45
	neighbourBonus   = 0.2
	kindBonus        = 0.3
	headBonus        = 0.1
	leadBonus        = 0.04
	nameBonus        = 0.5
	asidePenalty     = 0.15
	accessoryPenalty = 0.2
	soldOutPenalty   = 0.4
	childrenPenalty  = 0.4
	likenessBonus    = 0.3
)

// How meaning counts. A distance runs from 0 for the most similar candidate to 1 for the least.
const (
	// aptDistance is how far products may be and still be told apart by words alone, since models
	// hardly see sizes and model numbers.
	aptDistance = 0.25
	// meaningPenalty is for each unit of distance beyond that.
	meaningPenalty = 3
	// leeway is the most that meaning takes: too little to put what has every word below what has
	// none. kindLeeway is the most for a product of the kind asked for.
	leeway     = 1.1
	kindLeeway = 0.35
	// feedback is the share of the best products in the vector that all are compared with.
	feedback = 0.5
	// leastSpread keeps candidates that are all alike from being spread over the whole distance.
	leastSpread = 0.6
)
