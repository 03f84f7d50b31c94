package main

import (
	"github.com/spf13/pflag"

	"github.com/troupe/troupe/internal/app"
)

func toolFlags(*pflag.FlagSet, *app.Tools) {}

func orderFlags(*pflag.FlagSet, *app.Orders) {}
