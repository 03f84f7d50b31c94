package main

import (
	"github.com/spf13/pflag"

	"github.com/troupe/troupe/services/gateway"
)

func pageFlags(*pflag.FlagSet, *gateway.Pages) {}
