package main

import (
	"context"
	"fmt"
	"time"

	"github.com/troupe/troupe/bench/internal/load"
)

func peerRows() []row {
	return []row{
		{"headline", "the benchmark turn, 64 in flight, beside DBOS", throughput(64, conditions{}, atLeast(2))},
		{"crowd", "512 in flight", throughput(512, conditions{}, atLeast(4))},
		{"single", "1 in flight", single},
		{"langgraph", "64 in flight, beside LangGraph on Postgres", besideLangGraph},
		{"one-process", "as `serve` runs it, beside DBOS", oneProcess},
		{"cluster", "three NATS nodes beside one", cluster},
		{"slow-disk", "2 ms added to every sync", throughput(64, conditions{slowDisk: true}, above(1))},
		{"waiting", "5,000 in flight, each node waiting 2 s", waiting},
		{"first-word", "a photo, search and policy turn, beside two designs in LangGraph", firstWord},
		{"streams", "1,000 shop conversations streaming at once", streaming},
		{"not-durable", "beside peers that keep nothing", notDurable},
	}
}

func throughput(inFlight int, c conditions, goal target) func(context.Context, *results) error {
	return func(ctx context.Context, out *results) error {
		m, err := race(ctx, steady(inFlight), *rounds, troupeApart(1, c), dbos(c))
		if m == nil {
			return err
		}
		work := fmt.Sprintf("%d in flight", inFlight)
		if c.slowDisk {
			work += ", 2 ms added to every sync"
		}
		out.ratio(work, m[0].rate, m[1].name, m[1].rate, goal)
		out.ratio("CPU a turn", m[0].cpu, m[1].name, m[1].cpu, target{})
		return nil
	}
}

func single(ctx context.Context, out *results) error {
	m, err := race(ctx, steady(1), *rounds, troupeApart(1, conditions{}), dbos(conditions{}))
	if m != nil {
		out.ratio("p50, 1 in flight", m[0].p50, m[1].name, m[1].p50, atMost(0.75))
	}
	return err
}

func langGraphs(durable bool) []contender {
	return []contender{langGraph("LangGraph Python", pythonCommand("turn.py"), durable), langGraph("LangGraph.js", nodeCommand, durable)}
}

// besideLangGraph holds each of the two to the target, and so the faster.
func besideLangGraph(ctx context.Context, out *results) error {
	return besideAll(ctx, out, *rounds, troupeApart(1, conditions{}), langGraphs(true), atLeast(4))
}

func notDurable(ctx context.Context, out *results) error {
	return besideAll(ctx, out, 1, troupeInOne(conditions{}), append(langGraphs(false), eino()), target{})
}

func besideAll(ctx context.Context, out *results, rounds int, ours contender, peers []contender, goal target) error {
	m, err := race(ctx, steady(64), rounds, append([]contender{ours}, peers...)...)
	for i := 1; i < len(m); i++ {
		out.ratio(ours.name+", 64 in flight", m[0].rate, m[i].name, m[i].rate, goal)
	}
	return err
}

func oneProcess(ctx context.Context, out *results) error {
	m, err := race(ctx, steady(64), *rounds, troupeInOne(conditions{}), dbos(conditions{}))
	if err != nil {
		return err
	} else if m != nil {
		out.ratio("One process, 64 in flight", m[0].rate, m[1].name, m[1].rate, atLeast(3))
		out.ratio("CPU a turn", m[0].cpu, m[1].name, m[1].cpu, atMost(1.0/3))
	}
	if m, err = race(ctx, steady(1), *rounds, troupeInOne(conditions{}), dbos(conditions{})); m != nil {
		out.ratio("p50, 1 in flight", m[0].p50, m[1].name, m[1].p50, atMost(0.5))
	}
	return err
}

func cluster(ctx context.Context, out *results) error {
	contenders := []contender{troupeApart(3, conditions{}), troupeApart(1, conditions{})}
	m, err := race(ctx, steady(64), 1, contenders...)
	if err != nil {
		return err
	} else if m != nil {
		out.ratio("Three nodes, 64 in flight", m[0].rate, "one node", m[1].rate, target{})
	}
	if m, err = race(ctx, steady(1), 1, contenders...); m != nil {
		out.ratio("p50, 1 in flight", m[0].p50, "one node", m[1].p50, target{})
	}
	return err
}

func waiting(ctx context.Context, out *results) error {
	c, turns := conditions{wait: 2 * time.Second}, scaled(5000)
	m, err := race(ctx, load.Order{InFlight: turns}, 1, troupeApart(1, c), troupeInOne(c), dbos(c))
	if m != nil {
		apart, inOne, peer := m[0], m[1], m[2]
		out.alone(fmt.Sprintf("%d at once, each node waiting 2 s (ideal: 6 s)", turns), apart.elapsed, below(7))
		out.ratio("The same", apart.elapsed, peer.name, peer.elapsed, target{})
		out.ratio("Peak memory, store included", apart.memory, peer.name, peer.memory, atMost(0.5))
		out.alone("The same in one process", inOne.elapsed, below(7))
		out.ratio("Peak memory in one process", inOne.memory, peer.name, peer.memory, atMost(0.5))
	}
	return err
}
