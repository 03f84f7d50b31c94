package main

import (
	"context"
	"fmt"
	"log"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/troupe/troupe/bench/internal/load"
)

var oneTurn = load.Order{InFlight: 1}

// measured is one contender's figures.
type measured struct {
	name                                 string
	rate, p50, p99, cpu, elapsed, memory figure
}

func (m *measured) figures() []*figure {
	return []*figure{&m.rate, &m.p50, &m.p99, &m.cpu, &m.elapsed, &m.memory}
}

func (m measured) String() string {
	return fmt.Sprintf("%-42s %s, p50 %s, p99 %s, CPU %s a turn, %s, %s", m.name, m.rate, m.p50, m.p99, m.cpu, m.elapsed, m.memory)
}

// steady keeps turns in flight for the length of a measurement.
func steady(inFlight int) load.Order { return load.Order{InFlight: inFlight, Seconds: *seconds} }

// race measures the contenders in turn, round after round, and returns the medians of each. If
// some were left out, it returns none.
func race(ctx context.Context, order load.Order, rounds int, contenders ...contender) ([]measured, error) {
	samples := make([][]measured, len(contenders))
	for range rounds {
		for i, c := range contenders {
			if !strings.HasPrefix(strings.ToLower(c.name), strings.ToLower(*only)) {
				continue
			}
			err := onStage(func(s *stage) error {
				m, err := measure(ctx, s, c, order)
				samples[i] = append(samples[i], m)
				return err
			})
			if err != nil {
				return nil, fmt.Errorf("%s: %w", c.name, err)
			}
			log.Print(samples[i][len(samples[i])-1])
		}
	}
	if *only != "" {
		return nil, nil
	}
	medians := make([]measured, len(contenders))
	for i := range medians {
		medians[i] = medianOf(samples[i])
	}
	return medians, nil
}

func medianOf(samples []measured) measured {
	middle := samples[0]
	for i, f := range middle.figures() {
		var values []float64
		for _, sample := range samples {
			values = append(values, sample.figures()[i].value)
		}
		f.value = median(values)
	}
	return middle
}

func measure(ctx context.Context, s *stage, c contender, order load.Order) (measured, error) {
	drivers, err := c.start(ctx, s)
	if err == nil {
		err = warmUp(ctx, s, drivers, order)
	}
	if err != nil {
		return measured{}, err
	}
	var report load.Report
	work := func() (err error) {
		report, err = share(ctx, drivers, order)
		return err
	}
	m, cpuBefore := measured{name: c.name}, cpuTime()
	// Sampling takes CPU time, so it is done only for a single wave, whose memory is the point.
	if order.Seconds == 0 {
		m.memory, err = peakMemory(work)
		defer logShares()
	} else {
		err = work()
		m.memory = memory()
	}
	turns := float64(len(report.Millis))
	m.cpu = figure{float64(cpuTime()-cpuBefore) / float64(time.Millisecond) / turns, "ms"}
	m.rate, m.elapsed = figure{turns / report.Seconds, "turns/s"}, figure{report.Seconds, "s"}
	m.p50, m.p99 = figure{median(report.Millis), "ms"}, figure{quantile(report.Millis, 0.99), "ms"}
	return m, err
}

func warmUp(ctx context.Context, s *stage, drivers []driver, order load.Order) error {
	if order.Seconds > 0 {
		// Processes may still be starting, which must not use up the warm-up.
		if _, err := share(ctx, drivers, oneTurn); err != nil {
			return err
		}
	}
	_, err := share(ctx, drivers, load.Order{InFlight: 64, Seconds: order.Seconds / 3})
	if err != nil || s.afterWarmUp == nil {
		return err
	}
	return s.afterWarmUp(ctx)
}

// share splits an order among the drivers, and joins their reports.
func share(ctx context.Context, drivers []driver, order load.Order) (whole load.Report, err error) {
	group, ctx := errgroup.WithContext(ctx)
	reports := make([]load.Report, min(len(drivers), order.InFlight))
	for i := range reports {
		group.Go(func() (err error) {
			reports[i], err = drivers[i].run(ctx, load.Order{InFlight: (order.InFlight + i) / len(reports), Seconds: order.Seconds})
			return err
		})
	}
	err = group.Wait()
	for _, part := range reports {
		whole.Seconds, whole.Millis = max(whole.Seconds, part.Seconds), append(whole.Millis, part.Millis...)
	}
	return whole, err
}
