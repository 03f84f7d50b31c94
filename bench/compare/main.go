// Compare measures Troupe beside its peers, prints each ratio beside its target, and exits with
// status 1 on a miss. bench/run starts it in the bench folder.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"slices"
	"syscall"
)

var (
	rounds  = flag.Int("rounds", 3, "alternating rounds of each row; the median counts")
	seconds = flag.Float64("seconds", 3, "length of each measurement, after a warm-up a third as long")
	only    = flag.String("only", "", "measure only contenders whose name starts with this `prefix`, and judge nothing")
	profile = flag.String("profile", os.Getenv("BENCH_PROFILE"), "`folder` for CPU profiles of Troupe's processes, in the benchmark turn and in streams")
	keep    = flag.Bool("keep", false, "keep data and logs, as after a failure")
)

// row is one named piece of work, which adds lines to the results.
type row struct {
	name, about string
	run         func(context.Context, *results) error
}

func main() {
	log.SetFlags(0)
	flag.Usage = usage
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, flag.Args())
	stop()
	if err != nil {
		log.Fatal(err)
	}
}

func usage() {
	fmt.Fprint(os.Stderr, "Usage: bench/run [FLAG]... [ROW]...\n\n",
		"With no row, all those beside peers. `quick` is the first alone, `wide` is all those of the\n",
		"whole product, and `setup` builds and installs but measures nothing. `setup wide` makes\n",
		"the large inputs.\n\n")
	for _, r := range append(peerRows(), wideRows()...) {
		fmt.Fprintf(os.Stderr, "  %-13s %s\n", r.name, r.about)
	}
	fmt.Fprintln(os.Stderr)
	flag.PrintDefaults()
}

func run(ctx context.Context, names []string) error {
	switch {
	case slices.Contains(names, "help"):
		usage()
		return nil
	case slices.Contains(names, "setup") && slices.Contains(names, "wide"):
		return makeWideInputs(ctx)
	case slices.Contains(names, "setup"):
		return setUpAll()
	case *rounds < 1 || *seconds <= 0:
		return errors.New("-rounds and -seconds must be above zero")
	}
	rows, err := choose(names)
	if err != nil {
		return err
	}
	out := &results{}
	for _, r := range rows {
		log.Printf("== %s: %s", r.name, r.about)
		out.row = r.name
		if err := r.run(ctx, out); ctx.Err() != nil {
			return ctx.Err()
		} else if err != nil {
			log.Print(err)
			out.fail(r.about)
		}
	}
	out.print(os.Stdout)
	return out.verdict()
}

func choose(names []string) (rows []row, err error) {
	if len(names) == 0 {
		return peerRows(), nil
	}
	all := append(peerRows(), wideRows()...)
	for _, name := range names {
		switch i := slices.IndexFunc(all, func(r row) bool { return r.name == name }); {
		case i >= 0:
			rows = append(rows, all[i])
		case name == "quick":
			rows = append(rows, all[0])
		case name == "wide":
			rows = append(rows, wideRows()...)
		default:
			return nil, fmt.Errorf("there is no row %q, and flags come before rows; see `bench/run help`", name)
		}
	}
	return rows, nil
}
