//go:build unix

// Command faults sends turns through a three-node cluster and two copies of each service while it
// kills, freezes and cuts them off, and then checks that every turn got one right answer.
//
//	go run ./tests/faults -turns 10000 -seed 1
//
// It exits with 1 if a promise was broken, and with 2 if the run could not be made.
package main

import (
	"context"
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/signal"
	"regexp"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/troupe/troupe/internal/rig"
	"github.com/troupe/troupe/pkg/llm/llmtest"
)

// recoveryLimit is how long anything may take to get going again before the run gives up on it.
const recoveryLimit = 90 * time.Second

type options struct {
	turns, shoppers int
	seed            uint64
	limit, giveUp   time.Duration
	only            *regexp.Regexp
	breakFencing    bool
}

// evidence is all that a run leaves for the checker.
type evidence struct {
	conversations [][]*turn
	calls         []call
	faults        []fault
	records       []rig.Record
	took          time.Duration
}

func main() {
	o := options{only: regexp.MustCompile("")}
	flag.IntVar(&o.turns, "turns", 10_000, "turns to send")
	flag.DurationVar(&o.limit, "for", 0, "begin no conversation after this long, even if turns are left")
	flag.DurationVar(&o.giveUp, "give-up", recoveryLimit, "count a turn as lost after this long")
	flag.IntVar(&o.shoppers, "shoppers", 32, "conversations under way at once")
	flag.Uint64Var(&o.seed, "seed", 1, "decides the messages, and the order and length of the faults")
	flag.Func("only", "use only the faults that match this `pattern`, such as 'freeze supervisor'", func(pattern string) (err error) {
		o.only, err = regexp.Compile(pattern)
		return err
	})
	flag.BoolVar(&o.breakFencing, "break-fencing", false, "build troupe without its fencing, to show that the checker notices")
	flag.Parse()
	os.Exit(run(o))
}

func run(o options) (exitCode int) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	dir, err := os.MkdirTemp("", "troupe-faults-")
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 2
	}
	found, err := o.gather(ctx, dir)
	if err != nil {
		fmt.Fprintf(os.Stderr, "%v\nLogs and data are in %s\n", err, dir)
		return 2
	}
	result := check(found)
	report(os.Stdout, found, result)
	if len(result.violations) > 0 {
		fmt.Println("Logs and data are in", dir)
		return 1
	}
	os.RemoveAll(dir)
	return 0
}

func (o options) gather(ctx context.Context, dir string) (e evidence, err error) {
	kinds := faultKinds(o.only)
	if len(kinds) == 0 || o.turns < 1 || o.shoppers < 1 {
		return e, fmt.Errorf("-turns and -shoppers must be 1 or more, and -only must match some of %q", faultKinds(regexp.MustCompile("")))
	}
	var model model
	server := httptest.NewServer(llmtest.Script(model.reply))
	defer server.Close()
	r, err := o.deploy(ctx, dir, server.URL+"/v1")
	if err != nil {
		return e, err
	}
	defer r.Close()
	bus, err := r.Connect()
	if err != nil {
		return e, err
	}
	defer bus.Close()

	http.DefaultTransport.(*http.Transport).MaxIdleConnsPerHost = o.shoppers
	crowd := &crowd{gateways: r.Copies("gateway"), giveUp: o.giveUp}
	saboteur := newSaboteur(r, bus, o.seed, kinds)
	began, served := time.Now(), make(chan struct{})
	group, running := errgroup.WithContext(ctx)
	group.Go(func() error {
		defer close(served)
		e.conversations = crowd.shop(running, plan(o.seed, o.turns), o.shoppers, o.limit)
		e.took = time.Since(began)
		return running.Err()
	})
	group.Go(func() error {
		return saboteur.work(running, served, func(f fault) {
			e.faults = append(e.faults, f)
			fmt.Fprintf(os.Stderr, "%s  %-28s %-13s for %.1f s; %d turns answered\n",
				f.began.Format("15:04:05.000"), f.kind, f.victim, f.ended.Sub(f.began).Seconds(), crowd.answered.Load())
		})
	})
	if err := group.Wait(); err != nil {
		return e, err
	}
	ctx, cancel := context.WithTimeout(ctx, recoveryLimit)
	defer cancel()
	e.records, err = rig.Records(ctx, bus)
	e.calls = model.log()
	return e, err
}

func (o options) deploy(ctx context.Context, dir, modelURL string) (_ *rig.Rig, err error) {
	var flags []string
	if o.breakFencing {
		if flags, err = unfence(dir); err != nil {
			return nil, err
		}
	}
	binaries, err := rig.Build(dir, flags...)
	if err != nil {
		return nil, err
	}
	r, err := rig.New(rig.Config{Binaries: binaries, Dir: dir, Nodes: 3, Links: true, Env: rig.ModelEnv(modelURL)})
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, recoveryLimit)
	defer cancel()
	if err := r.Up(ctx, 2, "--demo"); err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}
