package app

import (
	"fmt"
	"net"
	"strings"

	"github.com/troupe/troupe/internal/shopdata"
)

// banner is what `troupe serve` says once it is ready.
type banner struct {
	address    net.Addr
	mode       string
	signInCode string
	release    shopdata.Release
	// The token files are named only if the tokens came from there.
	tokenFile, natsTokenFile string
	natsAddress              string
}

func (b banner) String() string {
	out := &strings.Builder{}
	line := func(label, format string, args ...any) {
		fmt.Fprintf(out, "  %-9s %s\n", label, fmt.Sprintf(format, args...))
	}
	fmt.Fprintf(out, "Troupe is ready at http://%s\n", b.address)
	shop := fmt.Sprintf("%d products and %d policy passages", b.release.Catalog.Count, b.release.Passages.Count)
	if b.release.Demo {
		shop = "the demo shop, " + shop + "; give your own with --catalog and --policies"
	}
	line("Shop", "%s", shop)
	line("Mode", "%s", b.mode)
	site := "http://" + browsable(b.address)
	line("Chat", "%s/", site)
	if b.tokenFile != "" {
		line("Console", "%s/console#code=%s (signs in once)", site, b.signInCode)
		line("Operator", "the token is in %s", b.tokenFile)
	} else {
		line("Console", "%s/console (sign in with TROUPE_ADMIN_TOKEN)", site)
	}
	if b.natsTokenFile != "" {
		line("NATS", "outside agents can join at nats://%s with the token in %s", b.natsAddress, b.natsTokenFile)
	} else if b.natsAddress != "" {
		line("NATS", "outside agents can join at nats://%s with the token in NATS_TOKEN", b.natsAddress)
	}
	return out.String()
}

// browsable names this machine where the listener takes any address, which browsers refuse to open.
func browsable(address net.Addr) string {
	if tcp, ok := address.(*net.TCPAddr); ok && tcp.IP.IsUnspecified() {
		return fmt.Sprintf("localhost:%d", tcp.Port)
	}
	return address.String()
}
