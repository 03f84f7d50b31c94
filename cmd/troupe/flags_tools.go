package main

import (
	"errors"
	"fmt"
	"net/netip"
	"os"
	"strings"

	"github.com/spf13/pflag"

	"github.com/troupe/troupe/internal/app"
)

func toolFlags(flags *pflag.FlagSet, t *app.Tools) {
	t.TavilyKey = os.Getenv("TAVILY_API_KEY")
	flags.StringVar(&t.SearXNGURL, "searxng-url", "", "`address` of a SearXNG server, for the web_search tool")
	flags.BoolVar(&t.Fetch, "fetch-pages", false, "offer teams the fetch_page tool even with no web search")
	flags.Var((*networks)(&t.FetchAllowed), "fetch-allow", "private addresses or `networks` that fetch_page may reach, separated by commas")
}

func orderFlags(flags *pflag.FlagSet, o *app.Orders) {
	o.Secret = os.Getenv("TROUPE_ORDER_SECRET")
	flags.StringVar(&o.URL, "order-webhook", "", "`address` that confirmed orders are posted to, signed with TROUPE_ORDER_SECRET")
}

// networks is a flag that lists addresses and networks.
type networks []netip.Prefix

func (n *networks) Set(list string) error {
	for text := range strings.SplitSeq(list, ",") {
		text = strings.TrimSpace(text)
		network, err := netip.ParsePrefix(text)
		if addr, addrErr := netip.ParseAddr(text); addrErr == nil {
			network, err = addr.Prefix(addr.BitLen())
		}
		if err != nil {
			return errors.New("give an address such as 10.0.0.2, or a network such as 10.0.0.0/8")
		}
		*n = append(*n, network)
	}
	return nil
}

func (n *networks) String() string { return strings.Trim(fmt.Sprint(*n), "[]") }

func (*networks) Type() string { return "networks" }
