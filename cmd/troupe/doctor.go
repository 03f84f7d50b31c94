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
	settings := addServiceFlags(cmd.Flags())
	remote := addGatewayFlags(cmd.Flags(), &settings.NATS)
	teams := cmd.Flags().String("teams", "", "`folder` of team files whose MCP servers to check")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := settings.Check(); err != nil {
			return err
		}
		patient := doctor.Patient{Settings: *settings, Gateway: remote.gateway(), MustRun: cmd.Flags().Changed("server"), Data: remote.data, Teams: *teams}
		return doctor.Run(cmd.Context(), patient, cmd.OutOrStdout())
	}
	return cmd
}
