package main

import (
	"github.com/spf13/cobra"

	"github.com/troupe/troupe/internal/app"
	"github.com/troupe/troupe/internal/telemetry"
)

func serveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Run every service in one process",
		Long: "Run every service in one process, on an embedded NATS server unless NATS_URL is set.\n" +
			"With no shop given or stored, it serves the demo shop.",
		Example: "  troupe serve\n  troupe serve --catalog products.csv --policies policies/ --currency USD",
		Args:    cobra.NoArgs,
	}
	var cfg app.Serving
	flags := cmd.Flags()
	flags.StringVar(&cfg.Listen, "listen", defaultListen, "`address` to serve HTTP on")
	flags.StringVar((*string)(&cfg.Data), "data", defaultData, "`folder` for conversations, the shop and tokens")
	flags.StringVar(&cfg.NATSListen, "nats-listen", "", "`address` on which outside agents may join, with a token")
	files, settings := addFileFlags(flags), addServiceFlags(flags)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		observed, err := telemetry.Start(cmd.Context(), "troupe", version())
		if err != nil {
			return err
		}
		defer observed.Stop()
		cfg.Gather, cfg.Reading, cfg.Diagnostics, cfg.Out = files.gather, files.reading, observed.Diagnostics, cmd.OutOrStdout()
		return app.Serve(cmd.Context(), *settings, cfg)
	}
	return cmd
}
