package main

import (
	"github.com/spf13/cobra"

	"github.com/troupe/troupe/internal/doctor"
)

func doctorCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Check each dependency and say how to mend it",
		Long:  "Check each dependency and say how to mend it. Give it the settings that the services get.",
		Args:  cobra.NoArgs,
	}
	services := addServiceFlags(cmd.Flags())
	remote := addGatewayFlags(cmd.Flags(), &services.settings.NATS)
	teams := cmd.Flags().String("teams", "", "`folder` of team files whose MCP servers to check")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		settings, err := services.read()
		if err != nil {
			return err
		}
		return doctor.Run(cmd.Context(), doctor.Patient{Settings: settings, Gateway: remote.gateway(), MustRun: cmd.Flags().Changed("server"), Data: remote.data, Teams: *teams}, cmd.OutOrStdout())
	}
	return cmd
}
