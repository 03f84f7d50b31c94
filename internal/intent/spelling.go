package intent

import (
	"regexp"
	"strings"

	"github.com/hbollon/go-edlib"
)

// repairable are the words that routing turns on, and long enough for one slip to leave no doubt.
// Product words are left to search, which knows the catalog.
var repairable = strings.Fields(`return returns returned returning refund refunds refunded exchange
	warranty guarantee shipping shipment delivery deliver delivered cancel cancelled cancellation
	payment payments invoice invoices account password address policy discount discounts coupon
	voucher customer support service representative operator complaint tracking status purchase
	order orders newsletter subscription unsubscribe registration reimbursement installment
	installments available cheaper cheapest expensive compare comparison difference between dollars
	waterproof contact options methods received receive arrive feedback`)

// notSlips are words in their own right that are one edit from a repairable word.
var notSlips = set(`shopping slipping skipping snipping sipping shipped shopment police polity
	older outer other odder orderly ordered trucking tricking tacking trekking statue statues stats
	states cancer cancels contract contacts content refunder retune returner refound
	exchanger exchanges exchanged guarantees guaranteed delivers deliverer accounts addressed
	customers supports services serviced serving operators operate complaints compliant purchased
	purchases purchaser compared compares compere coupons coupe vouchers vouched passwords invoiced
	differences dollar collars expansive waterproofs option method receiver receives revive
	arrived arrives shipments cheater cheapen feedbacks newsletters subscriptions canceled`)

// shorthand is how people type in a hurry.
var shorthand = map[string]string{
	"u": "you", "ur": "your", "r": "are", "ya": "you", "pls": "please", "plz": "please", "plese": "please",
	"wanna": "want to", "wnat": "want", "wan": "want", "nedd": "need", "ned": "need", "hav": "have", "hv": "have",
	"wat": "what", "wht": "what", "waht": "what", "hw": "how", "hwo": "how", "wen": "when", "whn": "when",
	"wher": "where", "whre": "where", "wheres": "where is", "teh": "the", "abt": "about", "hlep": "help",
	"oder": "order", "acct": "account", "acount": "account", "info": "information",
	"undr": "under", "udner": "under", "unde": "under", "belw": "below", "bellow": "below", "thn": "than",
	"warrenty": "warranty", "warantee": "warranty", "warrantee": "warranty", "waranty": "warranty", "warrenties": "warranty",
	"garantee": "guarantee", "gaurantee": "guarantee", "gurantee": "guarantee", "guaranty": "guarantee",
	"refound": "refund", "cancle": "cancel", "cansel": "cancel", "delievry": "delivery", "dilevery": "delivery",
	"trak": "track", "trcak": "track", "tarck": "track", "prise": "price", "pirce": "price", "agnet": "agent",
}

// A letter beside a hyphen or an apostrophe, as in "u-lock", is no word of its own.
var spelledWord = regexp.MustCompile(`[\pL\pN'’-]+`)

var letterNames = regexp.MustCompile(`(?i)\b[ur] (?:shape|lock|bolt|value|neck|channel|joint)`)

// respell mends slips in the words that the rules look for, and leaves the rest as it was typed.
func respell(text string) string {
	keepLetters := letterNames.MatchString(text)
	return spelledWord.ReplaceAllStringFunc(text, func(typed string) string {
		word := strings.ToLower(typed)
		if full, ok := shorthand[word]; ok && (len(word) > 1 || !keepLetters) {
			return full
		}
		if len(word) < 4 || len(word) > 16 || notSlips[word] {
			return typed
		}
		mended := typed
		for _, known := range repairable {
			if known == word {
				return typed
			}
			if known[0] == word[0] && abs(len(known)-len(word)) <= 1 && mended == typed && edlib.OSADamerauLevenshteinDistance(word, known) == 1 {
				mended = known
			}
		}
		return mended
	})
}

func abs(n int) int { return max(n, -n) }
