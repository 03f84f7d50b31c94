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
	return explainRefusal(root.ExecuteContext(ctx))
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
	addGroup(root, "Run a deployment:", serveCommand(), runCommand(), loadCommand(), promptsCommand())
	addGroup(root, "Talk to it:", askCommand(), chatCommand(), decideCommand(true), decideCommand(false), inspectCommand(), forkCommand())
	addGroup(root, "Check it:", catalogCommand(), teamsCommand(), evalCommand(), doctorCommand(), probeCommand())
	root.AddCommand(versionCommand())
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see `%s --help`", err, cmd.CommandPath())
	})
	walk(root, nameVariables, explainArguments, addCompletions)
	return root
}

func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title})
	for _, cmd := range commands {
		cmd.GroupID = title
		root.AddCommand(cmd)
	}
}

// walk applies each change to a command and to all below it.
func walk(cmd *cobra.Command, changes ...func(*cobra.Command)) {
	for _, change := range changes {
		change(cmd)
	}
	for _, sub := range cmd.Commands() {
		walk(sub, changes...)
	}
}
