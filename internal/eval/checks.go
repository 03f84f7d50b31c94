package eval

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/troupe/troupe/pkg/protocol"
)

// faults are the exact checks that an answer fails, each under the name of its key.
type faults []string

func (f *faults) unless(holds bool, format string, args ...any) {
	if !holds {
		*f = append(*f, fmt.Sprintf(format, args...))
	}
}

func (e Expect) check(a Answer) faults {
	var f faults
	status := cmp.Or(e.Status, protocol.StatusCompleted)
	f.unless(a.Status == status, "status: %s, not %s", a.Status, status)
	routes := a.Nodes
	if a.Route != "" {
		routes = []string{a.Route}
	}
	f.unless(len(e.Route) == 0 || slices.ContainsFunc(routes, e.Route.matches), "route: %s, not %s", listed(routes), strings.Join(e.Route, " or "))
	for _, node := range e.Visits {
		f.unless(slices.Contains(a.Nodes, node), "visits: %s is not among %s", node, listed(a.Nodes))
	}
	if e.MaxModelCalls != nil {
		f.unless(len(a.Models) <= *e.MaxModelCalls, "max_model_calls: %d, over %d", len(a.Models), *e.MaxModelCalls)
	}
	if e.MaxTokens != nil {
		f.unless(a.Usage.Tokens() <= *e.MaxTokens, "max_tokens: %d, over %d", a.Usage.Tokens(), *e.MaxTokens)
	}
	return slices.Concat(f, e.checkProducts(a), e.checkReply(a))
}

func (e Expect) checkProducts(a Answer) (f faults) {
	ids := a.productIDs()
	for _, wanted := range e.Products {
		f.unless(slices.ContainsFunc(ids, List{wanted}.matches), "products: %s is not among %s", wanted, listed(ids))
	}
	first := ids[:min(1, len(ids))]
	f.unless(len(e.FirstProduct) == 0 || slices.ContainsFunc(first, e.FirstProduct.matches),
		"first_product: %s, not %s", listed(first), strings.Join(e.FirstProduct, " or "))
	f.unless(e.MaxProducts == nil || len(ids) <= *e.MaxProducts, "max_products: shows %s", listed(ids))
	for _, card := range a.Products {
		f.unless(len(e.OnlyProducts) == 0 || e.OnlyProducts.matches(card.ID), "only_products: shows %s", card.ID)
		f.unless(!e.NotProducts.matches(card.ID), "not_products: shows %s", card.ID)
		price, _ := strconv.ParseFloat(card.Price.String(), 64) // rounded just as the limit was
		f.unless(e.MinPrice == nil || price >= *e.MinPrice, "min_price: %s costs %s", card.ID, card.Price)
		f.unless(e.MaxPrice == nil || price <= *e.MaxPrice, "max_price: %s costs %s", card.ID, card.Price)
	}
	return f
}

// declines finds a reply that says, in English, that it cannot or will not help.
var declines = regexp.MustCompile(`\b(?:sorry|(?:i|we|shop|store|policies|documents)(?:'m| am|'re| are)? (?:can't|cannot|can not|couldn't|could not|don't|do not|doesn't|does not|didn't|won't|will not|unable|not able))\b`)

func (e Expect) checkReply(a Answer) (f faults) {
	cited := a.sources()
	for _, citation := range a.Citations {
		cited = append(cited, citation.Source+" > "+citation.Section)
	}
	for _, source := range e.Cites {
		f.unless(slices.ContainsFunc(cited, List{source}.matches), "cites: %s is not among %s", source, listed(cited[len(a.sources()):]))
	}
	reply := fold(a.Reply)
	says := func(text string) bool { return strings.Contains(reply, fold(text)) }
	for _, text := range e.Contains {
		f.unless(says(text), "contains: the reply lacks %q", text)
	}
	f.unless(len(e.ContainsAny) == 0 || slices.ContainsFunc(e.ContainsAny, says), "contains_any: the reply lacks all of %q", e.ContainsAny)
	for _, text := range e.Lacks {
		f.unless(!says(text), "lacks: the reply contains %q", text)
	}
	if refuses := len(a.Products) == 0 && declines.MatchString(reply); e.Refusal != nil {
		f.unless(refuses == *e.Refusal, "refusal: %t, not %t", refuses, *e.Refusal)
	}
	return f
}

// fold drops the differences that a reader would not notice.
func fold(text string) string {
	return strings.Join(strings.Fields(strings.ToLower(strings.ReplaceAll(text, "’", "'"))), " ")
}

// matches reports whether the text is one of the list's, in which * stands for anything.
func (l List) matches(text string) bool {
	return slices.ContainsFunc(l, func(pattern string) bool {
		return regexp.MustCompile(`(?s)^` + strings.ReplaceAll(regexp.QuoteMeta(pattern), `\*`, ".*") + `$`).MatchString(text)
	})
}

func listed(items []string) string { return cmp.Or(strings.Join(items, ", "), "nothing") }
