package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/troupe/troupe/internal/catalog"
	"github.com/troupe/troupe/internal/shopdata"
)

func catalogCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "catalog FILE",
		Short:   "Print what a catalog file is read as, one JSON line a product",
		Example: "  troupe catalog products.csv",
		Args:    cobra.ExactArgs(1),
	}
	var options catalog.Options
	readingFlags(cmd.Flags(), &options)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		files, err := shopdata.Gather(args, nil, "")
		if err != nil {
			return err
		}
		contents, _, err := shopdata.Parse(files, options, func(line string) { fmt.Fprintln(cmd.ErrOrStderr(), line) })
		if err != nil {
			return err
		}
		out, now := bufio.NewWriter(cmd.OutOrStdout()), time.Now()
		lines := json.NewEncoder(out)
		lines.SetEscapeHTML(false)
		for _, product := range contents.Products {
			for i, variant := range product.Variants {
				product.Variants[i] = variant.At(now)
			}
			if err := lines.Encode(product); err != nil {
				return err
			}
		}
		return out.Flush()
	}
	return cmd
}
