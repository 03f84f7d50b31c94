// Dbos runs the benchmark turn as a DBOS workflow of five steps, on the Postgres at DATABASE_URL.
package main

import (
	"context"
	"errors"
	"flag"
	"log"
	"log/slog"
	"os"
	"time"

	"github.com/dbos-inc/dbos-transact-golang/dbos"

	"github.com/troupe/troupe/bench/internal/load"
	"github.com/troupe/troupe/bench/internal/turn"
)

var wait = flag.Duration("wait", 0, "how long each node waits")

func main() {
	flag.Parse()
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) error {
	app, err := dbos.NewContext(ctx, dbos.Config{AppName: "bench", DatabaseURL: os.Getenv("DATABASE_URL"), Logger: slog.Default()})
	if err != nil {
		return err
	}
	dbos.RegisterWorkflow(app, workflow)
	if err := dbos.Launch(app); err != nil {
		return err
	}
	ask := turn.Ask(func(_ context.Context, message string) (string, error) {
		handle, err := dbos.RunWorkflow(app, workflow, message)
		if err != nil {
			return "", err
		}
		return handle.GetResult()
	})
	err = load.Obey(ctx, ask.Checked)
	return errors.Join(err, dbos.Shutdown(app, time.Second))
}

func workflow(ctx dbos.Context, message string) (string, error) {
	plan, err := dbos.RunAsStep(ctx, step(turn.Plan, message))
	if err != nil {
		return "", err
	}
	var outcomes []<-chan dbos.StepOutcome[string]
	for _, branch := range turn.Branches() {
		outcome, err := dbos.Go(ctx, step(branch, plan))
		if err != nil {
			return "", err
		}
		outcomes = append(outcomes, outcome)
	}
	joined := ""
	for _, pending := range outcomes {
		outcome := <-pending
		if outcome.Err != nil {
			return "", outcome.Err
		}
		joined += outcome.Result
	}
	return dbos.RunAsStep(ctx, step(turn.Last, joined))
}

func step(node, input string) dbos.Step[string] {
	return func(context.Context) (string, error) { return turn.Work(node, input, *wait), nil }
}
