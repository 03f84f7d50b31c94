package main

import (
	"os"

	"github.com/spf13/pflag"

	"github.com/troupe/troupe/internal/tools"
	"github.com/troupe/troupe/services/orders"
)

func toolFlags(flags *pflag.FlagSet, t *tools.Config) {
	t.TavilyKey = os.Getenv("TAVILY_API_KEY")
	flags.StringVar(&t.SearXNGURL, "searxng-url", "", "`address` of a SearXNG server, for the web_search tool")
	flags.BoolVar(&t.Fetch, "fetch-pages", false, "offer teams the fetch_page tool even with no web search")
	flags.Var((*networks)(&t.FetchAllowed), "fetch-allow", "private addresses or `networks` that fetch_page may reach, separated by commas")
}

func orderFlags(flags *pflag.FlagSet, o *orders.Webhook) {
	o.Secret = os.Getenv("TROUPE_ORDER_SECRET")
	flags.StringVar(&o.URL, "order-webhook", "", "`address` that confirmed orders are posted to, signed with TROUPE_ORDER_SECRET")
}
