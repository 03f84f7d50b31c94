package intent

import (
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/intent/phrase"
	"github.com/troupe/troupe/internal/intent/topic"
)

// Dividing reads a sentence again at each joint, so it is bounded for a whole message.
const (
	maxJoints    = 12
	dividedBytes = 2000
)

// The odds from which a sentence may hide a question about the shop's service, and from which a
// part of it is one.
const (
	hintOfService  = 0.02
	plainlyService = 0.7
)

// clauses parts a message into sentences, and those that ask for two things into clauses.
func clauses(message string, names []string) (found parts) {
	budget := dividedBytes
	for message != "" {
		sentence := message[:sentenceEnd(message)]
		if message = message[len(sentence):]; !hasWords(sentence) {
			continue
		}
		c := newClause(sentence, names)
		if c.odds.Service() > hintOfService && len(sentence) <= budget {
			found, budget = append(found, divide(c)...), budget-len(sentence)
		} else {
			found = append(found, c)
		}
	}
	return found
}

var abbreviations = set(`rs vs approx no oz lb lbs ft max min dr mr mrs ms st e.g`)

// sentenceEnd returns the length of a text's first sentence, with the marks and spaces after it.
func sentenceEnd(text string) int {
	for i := range len(text) {
		if strings.IndexByte("?!;\n.", text[i]) < 0 {
			continue
		}
		rest := strings.TrimLeft(text[i:], "?!;. \t\r\n")
		if text[i] == '.' {
			word, next := text[strings.LastIndexByte(text[:i], ' ')+1:i], rest[:min(1, len(rest))]
			spaced := i+1 == len(text) || strings.IndexByte(". \t\r\n", text[i+1]) >= 0
			if !spaced || len(word) < len("approx.") && abbreviations[strings.ToLower(word)] && strings.ToLower(next) == next && text[i+1:min(i+2, len(text))] != "." {
				continue
			}
		}
		return len(text) - len(rest)
	}
	return len(text)
}

var connectors = set(`- and & but also plus with that which free`)

// joints returns the places at which a second clause could begin.
func joints(sentence string) (found []int) {
	for i := 1; i < len(sentence) && len(found) < maxJoints; i++ {
		if sentence[i] != ' ' {
			continue
		}
		next, _, more := strings.Cut(sentence[i+1:], " ")
		if sentence[i-1] == ',' || more && connectors[strings.ToLower(next)] {
			found = append(found, i)
		}
	}
	return found
}

// divide finds a request for products at either end of a sentence about the shop's service.
func divide(entire clause) []clause {
	var halves [][]clause
	for _, at := range joints(entire.typed) {
		halves = append(halves, []clause{newClause(entire.typed[:at], entire.kept), newClause(entire.typed[at:], entire.kept)})
	}
	for _, pair := range slices.Backward(halves) { // the longest request is the whole of it
		if requestLeads(pair[0], pair[1]) {
			return pair
		}
	}
	for _, pair := range halves {
		if requestFollows(pair[0], pair[1]) {
			return pair
		}
	}
	return []clause{entire}
}

func requestLeads(head, tail clause) bool {
	if head.role.service() || tail.odds.Service() < plainlyService || troubled.In(head.text) || unfinished.In(head.text) {
		return false
	}
	if comparing.In(head.text) && !versus.In(head.text) && !namesGoods(head.text) && !opens(tail.text, question) {
		return false // the tail is the comparison's other side
	}
	if !head.names() {
		return asksOfOffer.In(head.text) && opens(tail.text, question)
	}
	if opens(tail.text, leadsOn) {
		return tail.role == rolePolicy && (head.role == rolePhrase || head.role == roleShopping && !asksToKnow.In(head.text))
	}
	return head.role == roleShopping && !asksToKnow.In(head.text) || head.role == rolePhrase && (opens(tail.text, question) || tail.topic == topic.Sizing)
}

func requestFollows(head, tail clause) bool {
	if !head.role.service() || tail.role != roleShopping || !tail.names() || asksToKnow.In(tail.text) {
		return false
	}
	return opens(tail.text, shopping) && !opens(tail.text, howMuch) || !aboutTheOrder.In(tail.text) && hasLimits(tail.text) && !opens(tail.text, leadsOn)
}

var (
	asksToKnow    = phrase.New(`need/want/like to know/ask/check/talk/speak, need/want/like some? help/assistance/information, if, i bought/ordered/paid/spent`)
	troubled      = phrase.New(`issue/issues/problem/problems/error/errors/trouble/troubles/help/assistance/question/questions`)
	aboutTheOrder = phrase.New(`spend/order/orders/total/cart/basket/it/they/them/if/even/only`)
	leadsOn       = phrase.New(`with/that/which/free`)
	// unfinished ends on a word that ties it to what follows: "in which cases".
	unfinished = phrase.New(`in/under/of/for/by/to/know/see/check $`)
	howMuch    = phrase.New(`how much, is/are there, any, can i`)
)
