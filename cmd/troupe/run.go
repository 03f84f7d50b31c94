package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/troupe/troupe/internal/app"
	"github.com/troupe/troupe/internal/telemetry"
)

func runCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:       "run ROLE",
		Short:     "Run one service against NATS_URL",
		Long:      "Run one service against NATS_URL. Services start in any order, in any number of copies.\nRoles: " + strings.Join(app.Roles(), ", "),
		Example:   "  NATS_URL=nats://127.0.0.1:4222 troupe run search",
		ValidArgs: app.Roles(),
		Args:      cobra.ExactArgs(1),
	}
	listen := cmd.Flags().String("listen", "", "`address` for the gateway ("+defaultListen+"), or for another role's health and metrics")
	settings := addServiceFlags(cmd.Flags())
	cmd.Flags().StringSliceVar(&settings.Agents, "agents", nil, "for a worker: serve only these, each a TEAM or a TEAM-AGENT (default: all)")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		role := args[0]
		if role == app.Gateway && *listen == "" {
			*listen = defaultListen
		}
		observed, err := telemetry.Start(cmd.Context(), "troupe-"+role, version())
		if err != nil {
			return err
		}
		defer observed.Stop()
		return app.Run(cmd.Context(), *settings, role, *listen, observed.Diagnostics)
	}
	return cmd
}
