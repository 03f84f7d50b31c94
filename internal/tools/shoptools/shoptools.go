// Package shoptools offers the shop's catalog and documents as tools, for teams and MCP clients.
package shoptools

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/troupe/troupe/internal/htmltext"
	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/pkg/shop"
	"github.com/troupe/troupe/pkg/team"
)

const (
	lookupTime      = 10 * time.Second
	longestQuery    = 2000
	defaultProducts = 5
	mostProducts    = 20
	mostVariants    = 100
	summaryRunes    = 240
	detailRunes     = 4000
)

// All returns search_catalog, get_product and search_documents. None calls a chat model.
func All(bus *agent.Bus) []team.Tool {
	s := shopOn{bus}
	all := []team.Tool{
		team.NewTool("search_catalog", "Search the shop's products. Gives each match's id, price, stock, options and link.", s.searchCatalog),
		team.NewTool("get_product", "Get one product's description, and the price and stock of each of its variants.", s.getProduct),
		team.NewTool("search_documents", "Search the shop's policies, manuals and other documents. Gives passages, each with its source.", s.searchDocuments),
	}
	for i := range all {
		all[i].ReadOnly = true
	}
	return all
}

type shopOn struct{ bus *agent.Bus }

type catalogQuery struct {
	Query    string   `json:"query" jsonschema:"What to look for, such as waterproof boots. Empty matches every product."`
	MinPrice *float64 `json:"min_price,omitempty" jsonschema:"The lowest price, inclusive."`
	MaxPrice *float64 `json:"max_price,omitempty" jsonschema:"The highest price, inclusive."`
	Size     string   `json:"size,omitempty"`
	Color    string   `json:"color,omitempty"`
	InStock  bool     `json:"in_stock,omitempty" jsonschema:"Leave out what is sold out."`
	Sort     string   `json:"sort,omitempty" jsonschema:"cheapest or most_expensive. The default is best match first."`
	Limit    int      `json:"limit,omitempty" jsonschema:"The most products to give: 5 by default, 20 at most."`
}

func (c catalogQuery) query() (q shop.Query, err error) {
	q = shop.Query{Words: c.Query, Size: c.Size, Color: c.Color, InStock: c.InStock, Sort: shop.Sort(c.Sort),
		Limit: min(cmp.Or(max(c.Limit, 0), defaultProducts), mostProducts), Strict: true}
	if !slices.Contains([]shop.Sort{shop.BestMatch, shop.Cheapest, shop.MostExpensive}, q.Sort) {
		return q, protocol.Errorf(protocol.Invalid, "sort must be cheapest or most_expensive, or be left out")
	}
	if q.MinPrice, err = price(c.MinPrice); err == nil {
		q.MaxPrice, err = price(c.MaxPrice)
	}
	return q, cmp.Or(err, checkLength(c.Query+c.Size+c.Color))
}

func price(amount *float64) (*shop.Price, error) {
	if amount == nil {
		return nil, nil
	}
	parsed, err := shop.ParsePrice(strconv.FormatFloat(*amount, 'f', 4, 64))
	if err != nil {
		return nil, protocol.Errorf(protocol.Invalid, "%w", err)
	}
	return &parsed, nil
}

func checkLength(text string) error {
	if len(text) > longestQuery {
		return protocol.Errorf(protocol.TooLarge, "a query may have at most %d bytes", longestQuery)
	}
	return nil
}

func lookUp[Req, Res any](ctx context.Context, bus *agent.Bus, a protocol.Agent[Req, Res], req Req) (Res, error) {
	ctx, cancel := context.WithTimeout(ctx, lookupTime)
	defer cancel()
	return agent.Call(ctx, bus, a, req)
}

func (s shopOn) searchCatalog(ctx context.Context, args catalogQuery) (team.Result, error) {
	query, err := args.query()
	if err != nil {
		return team.Result{}, err
	}
	hits, err := lookUp(ctx, s.bus, shop.Search, query)
	if err != nil {
		return team.Result{}, err
	}
	var result team.Result
	parts := []string{hits.Notice}
	if len(hits.Products) == 0 {
		parts = append(parts, "No product in the catalog matches.")
	}
	if len(hits.Near) > 0 {
		parts = append(parts, "These are the nearest, leaving aside "+strings.Join(hits.Relaxed, " and ")+":")
	}
	for _, hit := range slices.Concat(hits.Products, hits.Near) {
		parts = append(parts, describe(hit, summaryRunes)+optionsInStock(hit))
	}
	for _, hit := range hits.Products {
		show(&result, hit)
	}
	result.Text = strings.TrimSpace(strings.Join(parts, "\n\n"))
	return result, nil
}

type productQuery struct {
	ID string `json:"id" jsonschema:"The product's id, as search_catalog gave it."`
}

func (s shopOn) getProduct(ctx context.Context, args productQuery) (team.Result, error) {
	if err := checkLength(args.ID); err != nil {
		return team.Result{}, err
	}
	hits, err := lookUp(ctx, s.bus, shop.Search, shop.Query{IDs: []string{args.ID}})
	if err != nil {
		return team.Result{}, err
	}
	if len(hits.Products) == 0 {
		return team.Result{}, protocol.Errorf(protocol.NotFound, "the catalog has no product with the id %q: get ids from search_catalog", args.ID)
	}
	hit := hits.Products[0]
	lines := []string{describe(hit, detailRunes), "Variants:"}
	for _, v := range hit.Variants[:min(len(hit.Variants), mostVariants)] {
		options, _ := json.Marshal(v.Options) // a map of strings always encodes
		lines = append(lines, fmt.Sprintf("- SKU %q %s: %s, %s", v.SKU, options, v.Price.In(hit.Currency), stock(v.InStock)))
	}
	if more := len(hit.Variants) - mostVariants; more > 0 {
		lines = append(lines, fmt.Sprintf("%d more variants are left out.", more))
	}
	result := team.Result{Text: strings.Join(lines, "\n")}
	show(&result, hit)
	return result, nil
}

func show(result *team.Result, hit shop.Hit) {
	result.Products = append(result.Products, hit.Card)
	result.Sources = append(result.Sources, team.Source{Source: cmp.Or(hit.URL, "catalog"), Section: hit.Title})
}

func describe(hit shop.Hit, runes int) string {
	amount := hit.Price.In(hit.Currency)
	if slices.ContainsFunc(hit.Variants, func(v shop.Variant) bool { return v.Price != hit.Price }) {
		amount = "from " + amount
	}
	about := []rune(htmltext.Squeeze(hit.Description))
	if len(about) > runes {
		about = append(about[:runes], '…')
	}
	text := fmt.Sprintf("%s (id %q): %s, %s", hit.Title, hit.ID, amount, stock(hit.InStock))
	for _, field := range [][2]string{{"Brand", hit.Brand}, {"About", string(about)}, {"Source", cmp.Or(hit.URL, "catalog")}} {
		if field[1] != "" {
			text += "\n" + field[0] + ": " + field[1]
		}
	}
	return text
}

func stock(inStock bool) string {
	if inStock {
		return "in stock"
	}
	return "sold out"
}

func optionsInStock(hit shop.Hit) (text string) {
	values := map[string][]string{}
	for _, v := range hit.Variants[:min(len(hit.Variants), mostVariants)] {
		for name, value := range v.Options {
			if v.InStock && !slices.Contains(values[name], value) {
				values[name] = append(values[name], value)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		text += "\n" + name + " in stock: " + strings.Join(values[name], ", ")
	}
	return text
}

type documentQuery struct {
	Query   string `json:"query" jsonschema:"A question, or the words to look for."`
	Product string `json:"product,omitempty" jsonschema:"The title of the product that the question is about, if there is one."`
}

func (s shopOn) searchDocuments(ctx context.Context, args documentQuery) (team.Result, error) {
	if err := checkLength(args.Query + args.Product); err != nil {
		return team.Result{}, err
	}
	question := shop.Question{Text: args.Query}
	if args.Product != "" {
		question.About = []string{args.Product}
	}
	answer, err := lookUp(ctx, s.bus, shop.Policy, question)
	if err != nil {
		return team.Result{}, err
	}
	var result team.Result
	var parts []string
	for _, p := range answer.Passages {
		parts = append(parts, strings.TrimSuffix("Source: "+p.Source+" > "+p.Section, " > ")+"\n"+p.Text)
		result.Sources = append(result.Sources, team.Source{Source: p.Source, Section: p.Section, Text: p.Text})
	}
	result.Text = cmp.Or(strings.Join(parts, "\n\n"), "The documents say nothing about this.")
	return result, nil
}
