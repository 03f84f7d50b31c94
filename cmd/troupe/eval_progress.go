package main

import (
	"fmt"
	"io"
	"log/slog"
	"os"
	"sync"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"github.com/troupe/troupe/internal/telemetry"
)

// progress draws a bar on a terminal. A log gets a line for each tenth instead.
func progress(out io.Writer, total int) (step func()) {
	if file, ok := out.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode()&os.ModeCharDevice != 0 {
			bar := progressbar.NewOptions(total, progressbar.OptionSetWriter(out), progressbar.OptionShowCount(),
				progressbar.OptionSetRenderBlankState(true), progressbar.OptionClearOnFinish())
			return func() { _ = bar.Add(1) } // a bar that cannot be drawn is no reason to stop
		}
	}
	var mu sync.Mutex
	done := 0
	return func() {
		mu.Lock()
		defer mu.Unlock()
		if done++; done*10/total > (done-1)*10/total {
			fmt.Fprintf(out, "%d of %d\n", done, total)
		}
	}
}

// quietLogs keeps a private deployment's line for each turn out of the progress bar, unless a level is set.
func quietLogs(cmd *cobra.Command, _ []string) error {
	if cmd.Flags().Changed("log-level") {
		return nil
	}
	logger, err := telemetry.NewLogger(cmd.ErrOrStderr(), cmd.Flag("log-format").Value.String(), "warn")
	if err == nil {
		slog.SetDefault(logger)
	}
	return err
}
