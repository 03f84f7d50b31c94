package main

import (
	"errors"
	"fmt"
	"net/netip"
	"strings"
)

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
