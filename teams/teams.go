// Package teams holds the team files that ship, and readies any team for a supervisor.
package teams

import (
	"embed"
	"io/fs"
	"math"
	"time"

	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/pkg/team"
	"github.com/troupe/troupe/services/supervisor"
)

//go:embed *.yaml
var shipped embed.FS

// Files returns the team files that ship, by name.
func Files() map[string][]byte {
	names, _ := fs.Glob(shipped, "*.yaml") // embedded files can always be read
	files := map[string][]byte{}
	for _, name := range names {
		files[name], _ = shipped.ReadFile(name)
	}
	return files
}

// Compile checks a team and returns it as a supervisor runs it. Give it the workers' models: their
// prices decide how much money each call reserves.
func Compile(t team.Team, models team.Models) (supervisor.Team, error) {
	g, err := team.Graph(t, models)
	if err != nil {
		return supervisor.Team{}, err
	}
	compiled, err := supervisor.NewTeam(g, team.Begin, team.Finish)
	compiled.Description, compiled.Public, compiled.DailyTokens = t.Description, t.Public, t.Limits.DailyTokens
	compiled.Limits = protocol.Limits{
		Tasks: t.Limits.Tasks, Tokens: t.Limits.Tokens, Time: time.Duration(t.Limits.Time), CostMicros: int64(math.Round(t.Limits.Cost * 1e6)),
	}
	return compiled, err
}
