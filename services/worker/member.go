package worker

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/troupe/troupe/internal/teamtask"
	"github.com/troupe/troupe/pkg/llm"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/pkg/team"
)

// member is one agent of one version of a team.
type member struct {
	*worker
	team    team.Team
	agent   team.Agent
	service protocol.Agent[teamtask.Request, teamtask.Reply]

	model, fallback *llm.Model
	// unusable is why the first model that is left out cannot be called.
	unusable error
	// unpriced names a model whose cost cannot be counted.
	unpriced string
}

func (w *worker) newMember(t team.Team, name string) (*member, error) {
	m := &member{worker: w, team: t, agent: t.Agents[name], service: teamtask.Agent(t.Name, name)}
	for _, wanted := range m.agent.Tools {
		_, given := w.tools[wanted]
		if _, listed := t.ServerOf(wanted); !given && !listed && !slices.Contains(w.cfg.Withheld, wanted) {
			return nil, fmt.Errorf("agent %s names the tool %q, which is neither among the worker's Tools nor on an MCP server", m.service.Name, wanted)
		}
	}
	m.connect(cmp.Or(m.agent.Model, team.DefaultModel))
	return m, nil
}

// connect makes the clients of a model and its fallbacks, last first. One that is not set up is left out.
func (m *member) connect(name string) {
	named := m.team.Model(name)
	if named.Fallback != "" {
		m.connect(named.Fallback)
	}
	cfg, priced := m.cfg.Models.Config(m.team, name)
	if named.KeyEnv != "" {
		cfg.APIKey = m.cfg.Getenv(named.KeyEnv)
	}
	switch {
	case cfg.Model == "":
		m.unusable = protocol.Errorf(protocol.NoModel, "no model is set; set TROUPE_MODEL")
	case named.KeyEnv != "" && cfg.APIKey == "":
		m.unusable = protocol.Errorf(protocol.NoModel, "the key of model %s is missing; set %s for the worker", name, named.KeyEnv)
	default:
		if !priced {
			m.unpriced = cfg.Model
		}
		cfg.Fallback = m.model
		m.model, m.fallback = llm.New(cfg), m.model
	}
}
