// Package doctor checks what a deployment depends on, and says how to mend what is wrong.
package doctor

import (
	"context"
	"fmt"
	"io"
	"time"

	"github.com/troupe/troupe/internal/api"
	"github.com/troupe/troupe/internal/app"
)

const checkTimeout = 2 * time.Minute

// Patient is the deployment to check.
type Patient struct {
	app.Settings
	// Gateway reaches the deployment unless NATS is set. MustRun makes its absence a fault.
	Gateway api.Client
	MustRun bool
	Data    string
	// Teams is a folder of team files to check in place of the loaded ones.
	Teams string
}

type verdict string

const (
	good verdict = "ok"
	off  verdict = "off" // not in use, which is no fault
	bad  verdict = "FAIL"
)

type finding struct {
	verdict       verdict
	subject, text string
	mend          string
}

type check func(context.Context, Patient) []finding

var checks = []check{checkStorage, checkDeployment, checkModels, checkQdrant, checkTools, checkTraces}

// Run prints a line for each finding, and returns an error if any is a fault.
func Run(ctx context.Context, patient Patient, out io.Writer) error {
	ctx, cancel := context.WithTimeout(ctx, checkTimeout)
	defer cancel()
	results := make([]chan []finding, len(checks))
	for i, check := range checks {
		results[i] = make(chan []finding, 1)
		go func() { results[i] <- check(ctx, patient) }()
	}
	faults := 0
	for _, result := range results {
		for _, f := range <-result {
			fmt.Fprintf(out, "%-4s  %-16s %s\n", f.verdict, f.subject, f.text)
			if f.mend != "" {
				fmt.Fprintf(out, "%-22s %s\n", "", f.mend)
			}
			if f.verdict == bad {
				faults++
			}
		}
	}
	if faults > 0 {
		return fmt.Errorf("checks that failed: %d", faults)
	}
	return nil
}

// judge is good with the given text if err is nil, and otherwise a fault with its mend.
func judge(subject string, err error, text, mend string) finding {
	if err != nil {
		return finding{bad, subject, err.Error(), mend}
	}
	return finding{good, subject, text, ""}
}
