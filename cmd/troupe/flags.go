package main

import (
	"os"

	"github.com/spf13/pflag"

	"github.com/troupe/troupe/internal/app"
	"github.com/troupe/troupe/internal/catalog"
	"github.com/troupe/troupe/internal/shopdata"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/services/gateway"
)

const (
	defaultListen = "127.0.0.1:8080"
	defaultData   = "troupe-data"
)

// Secrets have no flags, since a command line is visible to every user of the machine.

func natsFlags(flags *pflag.FlagSet, n *app.NATS) {
	n.User, n.Password, n.Token = os.Getenv("NATS_USER"), os.Getenv("NATS_PASSWORD"), os.Getenv("NATS_TOKEN")
	flags.StringVar(&n.URL, "nats-url", "", "NATS servers, separated by commas")
	flags.StringVar(&n.CredentialsFile, "nats-creds", "", "NATS credentials `file`")
	flags.StringVar(&n.CAFile, "nats-ca", "", "`file` of the authority that signed the NATS servers' certificates")
	flags.StringVar(&n.CertFile, "nats-cert", "", "client certificate `file` for NATS")
	flags.StringVar(&n.KeyFile, "nats-key", "", "key `file` of that certificate")
	flags.StringVar(&n.Prefix, "prefix", protocol.DefaultPrefix, "start of every subject and stream name")
	flags.IntVar(&n.Replicas, "replicas", 0, "copies of each stream (default: 3 on a NATS cluster, else 1)")
}

// addServiceFlags adds the settings of the services, which serve, run and doctor share.
func addServiceFlags(flags *pflag.FlagSet) *app.Settings {
	s := &app.Settings{}
	s.AdminToken, s.QdrantAPIKey = os.Getenv("TROUPE_ADMIN_TOKEN"), os.Getenv("QDRANT_API_KEY")
	natsFlags(flags, &s.NATS)
	s.Version = version()
	modelFlags(flags, &s.Models)
	toolFlags(flags, &s.Tools)
	orderFlags(flags, &s.Orders)
	pageFlags(flags, &s.Pages)
	flags.DurationVar(&s.Retention, "retention", 0, "erase conversations that have been idle this long, such as 720h (default: keep them)")
	flags.StringVar(&s.QdrantURL, "qdrant-url", "", "search in Qdrant rather than in the embedded index")
	flags.StringArrayVar(&s.Origins, "origin", nil, "web `origin` whose pages may call the gateway, or *; may repeat")
	flags.Var((*networks)(&s.TrustedProxies), "trusted-proxy", "`address` or network whose X-Forwarded-For is believed; may repeat")
	flags.IntVar(&s.TurnsPerMinute, "turns-per-minute", gateway.DefaultTurnsPerMinute, "rate limit of each anonymous client")
	flags.IntVar(&s.DailyTokens, "daily-tokens", app.DefaultDailyTokens, "tokens that a public team may use in a UTC day; 0 for no ceiling")
	return s
}

func readingFlags(flags *pflag.FlagSet, options *catalog.Options) {
	flags.StringVar(&options.Currency, "currency", "", "ISO `code` of prices for which the catalog names no currency")
	flags.StringVar(&options.BaseURL, "shop-url", "", "the shop's address, to make links of handles and relative paths")
	flags.StringVar(&options.Decimal, "decimal", "", "decimal `mark`, . or , for a catalog in which 1,299 could be either")
	flags.StringToStringVar(&options.Columns, "column", nil, "a field and its column, such as price=Retail; may repeat")
}

// fileFlags name a shop's files.
type fileFlags struct {
	catalogs, policies []string
	teams              string
	reading            catalog.Options
}

func addFileFlags(flags *pflag.FlagSet) *fileFlags {
	f := &fileFlags{}
	flags.StringArrayVar(&f.catalogs, "catalog", nil, "catalog `file`; may repeat")
	flags.StringArrayVar(&f.policies, "policies", nil, "policy file or folder (`path`); may repeat")
	flags.StringVar(&f.teams, "teams", "", "`folder` of team files")
	readingFlags(flags, &f.reading)
	return f
}

func (f *fileFlags) hasShop() bool { return len(f.catalogs)+len(f.policies) > 0 }

func (f *fileFlags) given() bool { return f.hasShop() || f.teams != "" }

func (f *fileFlags) gather() (shopdata.Files, error) {
	return shopdata.Gather(f.catalogs, f.policies, f.teams)
}
