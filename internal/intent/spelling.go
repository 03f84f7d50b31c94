package intent

import (
	_ "embed" // for the shorthand
	"slices"
	"strings"

	"github.com/hbollon/go-edlib"
	"github.com/troupe/troupe/internal/pattern"
)

// repairable are the words that routing turns on, and long enough for one slip to leave no doubt.
// Product words are left to search, which knows the catalog.
var repairable = strings.Fields(`return returns returned returning refund refunds refunded exchange
	warranty guarantee shipping shipment delivery deliver delivered cancel cancelled cancellation
	payment payments invoice invoices account password address policy discount discounts coupon
	voucher customer support service representative operator complaint tracking status purchase
	order orders newsletter subscription unsubscribe registration reimbursement installment
	installments available cheaper cheapest expensive compare comparison difference between dollars
	waterproof contact options methods received receive arrive feedback
	reimburse compensation restitution rebate customize customise customization assistance acquire acquiring
	profile review distributor dealership`)

// notSlips are words in their own right that are one edit from a repairable word.
var notSlips = set(`shopping slipping skipping snipping sipping police polity older odder trucking
	tricking tacking statue stats states cancer contract retune returner exchanger purchaser compere
	vouched compliant expansive receiver cheater cheapen custome relate rebase`)

// shorthandTable has a line for each word, with the ways in which people type it in a hurry.
//
//go:embed shorthand.txt
var shorthandTable string

var shorthand = func() map[string]string {
	table := map[string]string{}
	for line := range strings.Lines(shorthandTable) {
		word, typed, _ := strings.Cut(line, ":")
		for form := range strings.FieldsSeq(typed) {
			table[form] = word
		}
	}
	return table
}()

// A letter beside a hyphen or an apostrophe, as in "u-lock", is no word of its own.
var spelledWord = pattern.Lazy(`[\pL\pN'’-]+`)

var letterNames = pattern.Lazy(`(?i)\b[ur] (?:shape|lock|bolt|value|neck|channel|joint)`)

// respell mends slips in the words that the rules look for, and leaves the rest as it was typed.
func respell(text string) string {
	keepLetters := letterNames().MatchString(text)
	return spelledWord().ReplaceAllStringFunc(text, func(typed string) string {
		word := strings.ToLower(typed)
		if full, ok := shorthand[word]; ok && (len(word) > 1 || !keepLetters) {
			return full
		}
		if len(word) < 4 || len(word) > 16 || notSlips[word] {
			return typed
		}
		mended := typed
		for _, known := range repairable {
			if known == word || known+"s" == word || known+"d" == word || known == word+"s" {
				return typed
			}
			if known[0] == word[0] && abs(len(known)-len(word)) <= 1 && mended == typed && edlib.OSADamerauLevenshteinDistance(word, known) == 1 {
				mended = known
			}
		}
		if mended == typed {
			return separate(typed)
		}
		return mended
	})
}

// glued are the small words that people run into the next or the last.
var glued = set(`my the your an to of for me you help check get`)

// separate parts two words with no space between them, such as "myorder", if routing turns on one.
func separate(typed string) string {
	word := strings.ToLower(typed)
	known := func(part string) bool { return glued[part] || slices.Contains(repairable, part) }
	for i := 2; i < len(word)-1; i++ {
		if head, tail := word[:i], word[i:]; known(head) && known(tail) && (!glued[head] || !glued[tail]) {
			return head + " " + tail
		}
	}
	return typed
}

func abs(n int) int { return max(n, -n) }
