package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/troupe/troupe/bench/internal/turn"
	"github.com/troupe/troupe/internal/rig"
)

var pool = flag.Int("pool", 0, "a peer's connections to Postgres (default: as docs/performance.md says)")

// contender is a system that can run turns.
type contender struct {
	name string
	// start brings it up, empty. The turns in flight are shared out among the drivers.
	start func(context.Context, *stage) ([]driver, error)
}

// conditions are what a row changes about the benchmark turn.
type conditions struct {
	wait     time.Duration
	slowDisk bool
}

// storePrefix goes before the command of a contender's store.
func (c conditions) storePrefix() ([]string, error) {
	if !c.slowDisk {
		return nil, nil
	}
	return slowSyncs(), install("strace", "strace")
}

// troupeApart has NATS, the supervisor, each agent and the client in a process of its own.
func troupeApart(nodes int, c conditions) contender {
	name := "Troupe"
	if nodes > 1 {
		name = fmt.Sprintf("Troupe, %d nodes", nodes)
	}
	return contender{name, func(ctx context.Context, s *stage) ([]driver, error) {
		program, err := troupeProgram()
		env, envErr := profileEnv()
		if err = errors.Join(err, envErr); err != nil {
			return nil, err
		}
		url, err := s.startNATS(ctx, nodes, c, program)
		if err != nil {
			return nil, err
		}
		env = append(env, "NATS_URL="+url)
		args := func(role string) []string {
			return []string{program, "-wait", c.wait.String(), "-replicas", strconv.Itoa(nodes), role}
		}
		for _, role := range append(turn.Nodes(), "supervisor") {
			if err := s.start(role, command(env, args(role)...), syscall.SIGTERM); err != nil {
				return nil, err
			}
		}
		d, err := s.startDriver("client", command(env, args("client")...))
		return []driver{d}, err
	}}
}

// startNATS starts the stock server or, for a profile, the same server within the given program.
func (s *stage) startNATS(ctx context.Context, nodes int, c conditions, profiled string) (url string, err error) {
	server, err := natsProgram()
	prefix, prefixErr := c.storePrefix()
	if err = errors.Join(err, prefixErr); err != nil {
		return "", err
	}
	args := append(prefix, server)
	if *profile != "" && nodes == 1 {
		args = append(prefix, "env", "BENCH_PROFILE="+*profile, profiled, "nats")
	}
	for i, arg := range args {
		args[i] = "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
	}
	launcher := s.path("nats.sh")
	if err := os.WriteFile(launcher, []byte("#!/bin/sh\nexec "+strings.Join(args, " ")+" \"$@\"\n"), 0o700); err != nil {
		return "", err
	}
	r, err := s.newRig(rig.Config{Binaries: rig.Binaries{NATS: launcher}, Nodes: nodes})
	if err != nil {
		return "", err
	}
	if *profile != "" {
		s.atEnd(func() { _ = r.NATS[0].Stop(ctx) }) // the profile is written as it stops
	}
	return r.NATSURL(), rig.Start(ctx, r.NATS...)
}

func (s *stage) newRig(cfg rig.Config) (*rig.Rig, error) {
	cfg.Dir = s.dir
	r, err := rig.New(cfg)
	if err == nil {
		s.atEnd(r.Close)
	}
	return r, err
}

func troupeInOne(c conditions) contender {
	return contender{"Troupe, one process", func(_ context.Context, s *stage) ([]driver, error) {
		program, err := troupeProgram()
		env, envErr := profileEnv()
		if err = errors.Join(err, envErr); err != nil {
			return nil, err
		}
		d, err := s.startDriver("serve", command(env, program, "-wait", c.wait.String(), "serve", s.path("data")))
		return []driver{d}, err
	}}
}

// connections is the size of a peer's pool.
func connections(tuned int) int {
	if *pool > 0 {
		return *pool
	}
	return tuned
}

func dbos(c conditions) contender {
	return contender{"DBOS Go", func(ctx context.Context, s *stage) ([]driver, error) {
		program, err := dbosProgram()
		prefix, prefixErr := c.storePrefix()
		if err = errors.Join(err, prefixErr); err != nil {
			return nil, err
		}
		url, err := s.startPostgres(ctx, prefix)
		if err != nil {
			return nil, err
		}
		size := connections(20)
		if c.slowDisk {
			size = connections(128) // Postgres can group only as many commits as it has connections
		}
		d, err := s.startDriver("dbos", command([]string{fmt.Sprintf("DATABASE_URL=%s&pool_max_conns=%d", url, size)}, program, "-wait", c.wait.String()))
		return []driver{d}, err
	}}
}

func eino() contender {
	return contender{"Eino, not durable", func(_ context.Context, s *stage) ([]driver, error) {
		program, err := einoProgram()
		if err != nil {
			return nil, err
		}
		d, err := s.startDriver("eino", command(nil, program))
		return []driver{d}, err
	}}
}

func pythonCommand(args ...string) func() ([]string, error) {
	return func() ([]string, error) {
		python, err := pythonProgram()
		return append([]string{python, "-B", langGraphSources + args[0]}, args[1:]...), err
	}
}

func nodeCommand() ([]string, error) {
	script, err := scriptProgram()
	return []string{"node", script}, err
}

// langGraph has a worker for each core, since each is a single thread.
func langGraph(name string, program func() ([]string, error), durable bool, env ...string) contender {
	if !durable {
		name += ", no saver: not durable"
	}
	return contender{name, func(ctx context.Context, s *stage) (drivers []driver, err error) {
		args, err := program()
		if err != nil {
			return nil, err
		}
		env := env
		if durable {
			url, err := s.startPostgres(ctx, nil)
			if err != nil {
				return nil, err
			}
			env = append([]string{"DATABASE_URL=" + url, "POOL=" + strconv.Itoa(connections(10))}, env...)
		}
		for i := range runtime.NumCPU() {
			d, err := s.startDriver("worker-"+strconv.Itoa(i+1), command(env, args...))
			if err == nil {
				_, err = d.run(ctx, oneTurn) // the first worker makes the tables before the next starts
			}
			if err != nil {
				return nil, err
			}
			drivers = append(drivers, d)
		}
		return drivers, nil
	}}
}
