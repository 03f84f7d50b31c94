// Troupe runs teams of AI agents as independent services on NATS.
package main

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/troupe/troupe/internal/telemetry"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process without draining
	if err := execute(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr); err != nil {
		fmt.Fprintln(os.Stderr, "troupe:", err)
		os.Exit(1)
	}
}

func execute(ctx context.Context, args []string, in io.Reader, out, errOut io.Writer) error {
	root := rootCommand(errOut)
	root.SetArgs(args)
	root.SetIn(in)
	root.SetOut(out)
	root.SetErr(errOut)
	return root.ExecuteContext(ctx)
}

func rootCommand(logs io.Writer) *cobra.Command {
	var logFormat, logLevel string
	root := &cobra.Command{
		Use:           "troupe",
		Short:         "Troupe runs teams of AI agents as independent services on NATS",
		Version:       version(),
		SilenceUsage:  true,
		SilenceErrors: true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error {
			if err := readVariables(cmd.Flags()); err != nil {
				return err
			}
			logger, err := telemetry.NewLogger(logs, logFormat, logLevel)
			if err == nil {
				slog.SetDefault(logger)
			}
			return err
		},
	}
	root.PersistentFlags().StringVar(&logFormat, "log-format", "text", "text or json")
	root.PersistentFlags().StringVar(&logLevel, "log-level", "info", "debug, info, warn or error")
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see `%s --help`", err, cmd.CommandPath())
	})
	root.AddCommand(
		serveCommand(),
		runCommand(),
		loadCommand(),
		catalogCommand(),
		askCommand(),
		chatCommand(),
		evalCommand(),
		doctorCommand(),
		probeCommand(),
		versionCommand(),
	)
	root.AddCommand(teamCommands()...)
	nameVariables(root)
	return root
}
