package main

import (
	"errors"
	"fmt"
	"net/http"

	"github.com/spf13/cobra"

	"github.com/troupe/troupe/internal/api"
)

func loadCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "load",
		Short: "Replace a deployment's catalog, policies or team files",
		Long: "Replace the catalog, the policies or the team files of a running deployment, all at once or not at all.\n" +
			"A part that is not given stays as it is, unless it is the demo's.\n" +
			"Give a catalog its --currency and --shop-url each time.",
		Example: "  troupe load --catalog products.csv --policies policies/ --currency USD",
		Args:    cobra.NoArgs,
	}
	demo := cmd.Flags().Bool("demo", false, "load the demo shop, if no real one is loaded")
	paths, remote := addFileFlags(cmd.Flags()), addRemoteFlags(cmd.Flags())
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if *demo == paths.given() {
			return errors.New("give --catalog, --policies or --teams, or else --demo")
		}
		files, err := paths.gather()
		if err != nil {
			return err
		}
		files.Demo = *demo
		client, done, err := remote.connect(cmd.Context())
		if err != nil {
			return err
		}
		defer done()
		fmt.Fprintln(cmd.ErrOrStderr(), "Reading the files")
		loaded, err := client.Load(cmd.Context(), files, paths.reading, func(line string) { fmt.Fprintln(cmd.ErrOrStderr(), line) })
		if problem, ok := errors.AsType[*api.Problem](err); ok && *demo && problem.Status == http.StatusConflict {
			fmt.Fprintln(cmd.OutOrStdout(), "A real shop is loaded; it stays.")
			return nil
		} else if err != nil {
			return err
		}
		fmt.Fprintf(cmd.OutOrStdout(), "Loaded %s as version %d. Running copies that have switched: %d.\n", loaded.Summary, loaded.Version, loaded.Copies)
		return nil
	}
	return cmd
}
