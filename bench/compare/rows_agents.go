package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"syscall"
	"time"

	"github.com/troupe/troupe/bench/internal/load"
	"github.com/troupe/troupe/bench/internal/turn"
	"github.com/troupe/troupe/internal/rig"
	"github.com/troupe/troupe/pkg/agent"
)

// pythonAgent calls an agent written with the Python package, beside the benchmark turn's first node.
func pythonAgent(ctx context.Context, out *results) error {
	return onStage(func(s *stage) error {
		bus, err := s.startBothAgents(ctx)
		if err != nil {
			return err
		}
		calls := func(size int) (inPython, inGo func() error) {
			text := strings.Repeat("x", size)
			return checkedCall(ctx, bus, "echo-python", text, text), checkedCall(ctx, bus, turn.Plan, text, turn.Work(turn.Plan, text, 0))
		}
		inPython, inGo := calls(1024)
		took, err := timeEach(1000, inPython, inGo)
		if err != nil {
			return err
		}
		out.ratio("A call of a Python agent with 1 KiB, p50", took[0], "a Go agent", took[1], target{})
		var rates []figure
		for _, call := range []func() error{inPython, inGo} {
			report, err := load.Run(ctx, steady(64), func(context.Context) error { return call() })
			if err != nil {
				return err
			}
			rates = append(rates, figure{float64(len(report.Millis)) / report.Seconds, "calls/s"})
		}
		out.ratio("The same, 64 in flight", rates[0], "a Go agent", rates[1], target{})
		inPython, _ = calls(8 << 20)
		return out.timed("8 MiB to a Python agent and back, p50", 5, target{}, inPython)
	})
}

func (s *stage) startBothAgents(ctx context.Context) (*agent.Bus, error) {
	python, pythonErr := pythonProgram()
	program, programErr := troupeProgram()
	r, err := s.productRig(1, nil)
	if err = errors.Join(err, pythonErr, programErr); err != nil {
		return nil, err
	}
	env := []string{"NATS_URL=" + r.NATSURL(), "PYTHONPATH=../sdk/python/src"}
	if err := errors.Join(rig.Start(ctx, r.NATS...),
		s.start("python", command(env, python, "-B", "contenders/python/echo.py"), syscall.SIGTERM),
		s.start("go", command(env, program, turn.Plan), syscall.SIGTERM)); err != nil {
		return nil, err
	}
	bus, err := r.Connect()
	if err == nil {
		s.atEnd(bus.Close)
	}
	return bus, err
}

func checkedCall(ctx context.Context, bus *agent.Bus, name, request, want string) func() error {
	return func() error {
		reply, err := agent.Call(ctx, bus, agent.Define[string, string](name), request, agent.Patience(time.Minute))
		if err == nil && reply != want {
			err = fmt.Errorf("%s replied %.80q", name, reply)
		}
		return err
	}
}
