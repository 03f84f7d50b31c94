// Package load keeps a number of turns in flight and times them.
package load

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
)

// Order says how hard to drive a contender.
type Order struct {
	InFlight int `json:"in_flight"`
	// Seconds is how long a finished turn is replaced by a new one. With zero, none is.
	Seconds float64 `json:"seconds"`
}

// Report is what came of an Order.
type Report struct {
	// Seconds runs from the first turn's start to the last one's end.
	Seconds float64 `json:"seconds"`
	// Millis has the length of each turn.
	Millis []float64 `json:"millis"`
	// FirstWordMillis has each turn's wait for its first text, if replies are streamed.
	FirstWordMillis []float64 `json:"first_word_millis,omitempty"`
}

// Run carries out an order. The first turn that fails ends it.
func Run(ctx context.Context, order Order, turn func(context.Context) error) (Report, error) {
	group, ctx := errgroup.WithContext(ctx)
	lanes := make([][]float64, order.InFlight)
	start := time.Now()
	for i := range lanes {
		group.Go(func() error {
			for lanes[i] == nil || time.Since(start).Seconds() < order.Seconds {
				began := time.Now()
				if err := turn(ctx); err != nil {
					return err
				}
				lanes[i] = append(lanes[i], MillisSince(began))
			}
			return nil
		})
	}
	err := group.Wait()
	return Report{Seconds: time.Since(start).Seconds(), Millis: slices.Concat(lanes...)}, err
}

// MillisSince is time.Since in milliseconds.
func MillisSince(start time.Time) float64 { return time.Since(start).Seconds() * 1000 }

// Obey answers each Order on standard input with a Report on standard output, until the input ends.
func Obey(ctx context.Context, turn func(context.Context) error) error {
	orders, reports := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	for {
		var order Order
		if err := orders.Decode(&order); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		report, err := Run(ctx, order, turn)
		if err != nil {
			return err
		}
		if err := reports.Encode(report); err != nil {
			return err
		}
	}
}
