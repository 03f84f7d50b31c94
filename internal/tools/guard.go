package tools

import (
	"errors"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"syscall"
)

var errPrivate = errors.New("the address is private, and the operator has not allowed it (--fetch-allow)")

// globalIPv6 is all that is routed on the internet. It leaves out the prefixes that embed an IPv4
// address for a translator.
var globalIPv6 = netip.MustParsePrefix("2000::/3")

// reserved are the networks that pass for global unicast, but are not the public internet.
var reserved = []netip.Prefix{
	netip.MustParsePrefix("0.0.0.0/8"),        // this host
	netip.MustParsePrefix("100.64.0.0/10"),    // carrier NAT and overlay networks
	netip.MustParsePrefix("168.63.129.16/32"), // Azure's host services
	netip.MustParsePrefix("192.0.0.0/24"),     // protocol assignments
	netip.MustParsePrefix("198.18.0.0/15"),    // benchmarking
	netip.MustParsePrefix("240.0.0.0/4"),      // future use
	netip.MustParsePrefix("2001::/32"),        // Teredo
	netip.MustParsePrefix("2002::/16"),        // 6to4
}

// guard reports whether a connection may be made.
type guard func(netip.AddrPort) bool

// publicOr admits the public internet and the given networks.
func publicOr(allowed []netip.Prefix) guard {
	return func(target netip.AddrPort) bool {
		addr := target.Addr().Unmap().WithZone("")
		within := func(network netip.Prefix) bool { return network.Contains(addr) }
		public := addr.IsGlobalUnicast() && !addr.IsPrivate() && (addr.Is4() || within(globalIPv6)) && !slices.ContainsFunc(reserved, within)
		return public || slices.ContainsFunc(allowed, within)
	}
}

// transport judges each address as it is dialled, after its name is resolved, so neither a redirect
// nor a name that changes its answer gets by. It uses no proxy, which would hide the address.
func (admits guard) transport() *http.Transport {
	dialer := net.Dialer{Control: func(_, address string, _ syscall.RawConn) error {
		if target, err := netip.ParseAddrPort(address); err != nil || !admits(target) {
			return errPrivate
		}
		return nil
	}}
	return &http.Transport{DialContext: dialer.DialContext, ForceAttemptHTTP2: true, DisableKeepAlives: true, MaxResponseHeaderBytes: 256 << 10}
}
