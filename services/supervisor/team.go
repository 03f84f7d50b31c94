package supervisor

import (
	"cmp"
	"time"

	"github.com/troupe/troupe/pkg/graph"
	"github.com/troupe/troupe/pkg/protocol"
)

// DefaultTime limits a turn whose team sets no time.
const DefaultTime = 10 * time.Minute

const (
	defaultTasks  = 5000
	defaultTokens = 200_000
)

// Team is a graph, with how a turn enters and leaves it. Make one with NewTeam.
type Team struct {
	Description string
	// Public teams talk to anyone; others need a chat key or the operator's token.
	Public bool
	// Limits bound each turn. A zero field takes the default: 5,000 tasks, 200,000 tokens,
	// DefaultTime, and no limit on money.
	Limits protocol.Limits
	// DailyTokens, if set, is a ceiling on all the team's turns in a UTC day. Past it, tasks are
	// allowed no tokens.
	DailyTokens int

	name    string
	version int
	mermaid string
	start   func(protocol.Input) execution
}

// NewTeam compiles a graph into a team. begin makes a turn's state, and finish reads the outcome
// from it. finish is also called on the state of a run that failed, met a limit or is waiting: if
// it still has a reply, a run that stopped early is completed with a notice rather than failed.
func NewTeam[S any](g *graph.Graph[S], begin func(protocol.Input) S, finish func(S) protocol.Outcome) (Team, error) {
	compiled, err := g.Compile()
	if err != nil {
		return Team{}, err
	}
	return Team{
		name: compiled.Name(), version: compiled.Version(), mermaid: compiled.Mermaid(),
		start: func(input protocol.Input) execution { return typedRun[S]{compiled.Start(begin(input)), finish} },
	}, nil
}

// Info describes the team.
func (t Team) Info() protocol.TeamInfo {
	return protocol.TeamInfo{Name: t.name, Version: t.version, Description: t.Description, Public: t.Public, Mermaid: t.mermaid}
}

func (t Team) limits() protocol.Limits {
	l := t.Limits
	l.Tasks, l.Tokens, l.Time = cmp.Or(l.Tasks, defaultTasks), cmp.Or(l.Tokens, defaultTokens), cmp.Or(l.Time, DefaultTime)
	return l
}

// execution is a graph.Run with its state type hidden.
type execution interface {
	Next() ([]graph.Task, []graph.Signal)
	Resolve(path string, output []byte, err error) bool
	Done() bool
	Err() error
	Path() [][]string
	Close()
	state() any
	outcome() protocol.Outcome
}

type typedRun[S any] struct {
	*graph.Run[S]
	finish func(S) protocol.Outcome
}

func (r typedRun[S]) state() any                { return r.State() }
func (r typedRun[S]) outcome() protocol.Outcome { return r.finish(r.State()) }
