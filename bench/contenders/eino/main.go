// Eino runs the benchmark turn as an Eino graph, which keeps nothing.
package main

import (
	"context"
	"errors"
	"log"

	"github.com/cloudwego/eino/compose"

	"github.com/troupe/troupe/bench/internal/load"
	"github.com/troupe/troupe/bench/internal/turn"
)

func main() {
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) error {
	g := compose.NewGraph[string, string]()
	err := errors.Join(
		g.AddLambdaNode(turn.Plan, node(turn.Plan)), g.AddEdge(compose.START, turn.Plan),
		g.AddLambdaNode(turn.Last, compose.InvokableLambda(last)), g.AddEdge(turn.Last, compose.END))
	for _, branch := range turn.Branches() {
		err = errors.Join(err, g.AddLambdaNode(branch, node(branch), compose.WithOutputKey(branch)),
			g.AddEdge(turn.Plan, branch), g.AddEdge(branch, turn.Last))
	}
	if err != nil {
		return err
	}
	runnable, err := g.Compile(ctx)
	if err != nil {
		return err
	}
	ask := turn.Ask(func(ctx context.Context, message string) (string, error) { return runnable.Invoke(ctx, message) })
	return load.Obey(ctx, ask.Checked)
}

func node(name string) *compose.Lambda {
	return compose.InvokableLambda(func(_ context.Context, input string) (string, error) { return turn.Work(name, input, 0), nil })
}

func last(_ context.Context, results map[string]any) (string, error) {
	joined := ""
	for _, branch := range turn.Branches() {
		joined += results[branch].(string)
	}
	return turn.Work(turn.Last, joined, 0), nil
}
