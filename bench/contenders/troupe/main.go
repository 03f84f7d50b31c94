// Troupe runs one part of the benchmark turn against NATS_URL, with the logs and telemetry that
// the troupe command sets up:
//
//	troupe supervisor | client | plan | one | two | three | last
//	troupe serve DIR     all of them, on an embedded NATS server
//	troupe nats -c FILE  a NATS server that can be profiled
//
// If BENCH_PROFILE names a folder, the process leaves ROLE.prof there, a CPU profile of its life.
package main

import (
	"context"
	"errors"
	"flag"
	"log"
	"log/slog"
	"os"
	"os/signal"
	"path/filepath"
	"runtime/pprof"
	"syscall"

	"github.com/troupe/troupe/internal/app"
	"github.com/troupe/troupe/internal/telemetry"
)

var (
	wait     = flag.Duration("wait", 0, "how long each node waits")
	replicas = flag.Int("replicas", 1, "copies of each stream")
)

func main() {
	flag.Parse()
	if err := run(flag.Arg(0)); err != nil {
		log.Fatal(err)
	}
}

func run(role string) error {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	logger, err := telemetry.NewLogger(os.Stderr, "text", "info")
	if err != nil {
		return err
	}
	slog.SetDefault(logger)
	observed, err := telemetry.Start(ctx, "troupe-"+role, "bench")
	if err != nil {
		return err
	}
	defer observed.Stop()
	if folder := os.Getenv("BENCH_PROFILE"); folder != "" {
		file, err := os.Create(filepath.Join(folder, role+".prof"))
		if err = errors.Join(err, pprof.StartCPUProfile(file)); err != nil {
			return err
		}
		defer file.Close()
		defer pprof.StopCPUProfile()
	}
	switch role {
	case "nats":
		return runNATS(ctx, flag.Args()[1:])
	case "serve":
		return serve(ctx, flag.Arg(1))
	}
	bus, err := app.NATS{URL: os.Getenv("NATS_URL"), Replicas: *replicas}.Connect(role)
	if err != nil {
		return err
	}
	defer bus.Close()
	return play(ctx, bus, role)
}
