package team_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v4"
	"golang.org/x/text/encoding/unicode"

	"github.com/troupe/troupe/internal/tools"
	"github.com/troupe/troupe/pkg/team"
	"github.com/troupe/troupe/teams"
)

func parse(source string) ([]team.Team, error) {
	return team.Parse(map[string][]byte{"t.yaml": []byte(source)}, team.Known{Tools: tools.Names()})
}

const one = "start: a\nagents:\n  a:\n    role: A.\n"

const two = "agents:\n  a: {role: A.}\n  b: {role: B.}\ntasks:\n  - {name: first, agent: a}\n"

func TestAFaultIsGivenWithItsLineAndItsMend(t *testing.T) {
	for _, c := range [][2]string{
		{"", "t.yaml:1: agents is missing; add it"},
		{"- a", "t.yaml:1: this takes names and values"},
		{one + "\tgoal: x", "indent with spaces"},
		{one + "    goal: Do this: well", "t.yaml:5: mapping values are not allowed in this context; indent"},
		{one + "    role: B.", `t.yaml:5: mapping key "role" already defined at line 4; keep one`},
		{one + "---\n" + one, "t.yaml:5: a second document starts here"},
		{one + "    promt: x", `t.yaml:5: agents.a.promt: there is no setting "promt"; did you mean prompt?`},
		{one + "uses: []", `t.yaml:5: uses: there is no setting "uses"`},
		{one + "    tools: calculate", "t.yaml:5: agents.a.tools: this is a list"},
		{one + "    goal: 12", "t.yaml:5: agents.a.goal: this takes one piece of text; put it in quotes"},
		{one + "    asks: yes", "t.yaml:5: agents.a.asks: write true or false"},
		{one + "    steps: -1", "t.yaml:5: agents.a.steps: give a number from 1 to 100000"},
		{one + "limits: {tokens: 20k}", "t.yaml:5: limits.tokens: give a whole number"},
		{one + "limits: {time: 90}", "t.yaml:5: limits.time: give a time with its unit"},
		{one + "limits: {cost: $1}", "t.yaml:5: limits.cost: give a number without a unit"},
		{one + "limits: {cost: .nan}", "t.yaml:5: limits.cost: give a number without a unit"},
		{one + "    model: gpt-4o", `t.yaml:5: agents.a.model: there is no model "gpt-4o"; use default, fast or a name under models`},
		{one + "    tools: [calculate]\n    approve: {statistics: user}", `t.yaml:6: agents.a.approve.statistics: there is no tool of this agent`},
		{one + "    tools: [calculate]\n    approve: {calculate: }", `t.yaml:6: agents.a.approve.calculate: give one of [user operator nobody]`},
		{one + "    tools: [ask_user]", "t.yaml:5: agents.a.tools.0: ask_user is not listed as a tool; use asks: true"},
		{one + "    members: [a]", `t.yaml:5: agents.a.members.0: there is no other agent "a"`},
		{one + "    members: [b]\n  b: {role: B., handoffs: [a]}", "t.yaml:3: agents.a: a gives work to an agent that leads back to it"},
		{one + "    team: t", "t.yaml:5: agents.a.team: t would be a member of itself"},
		{one + "  b: {role: B.}", "t.yaml:5: agents.b: nothing gives b any work"},
		{one + "  finish: {role: B.}", "t.yaml:5: agents.finish: the name finish is reserved"},
		{one + "name: my team", `t.yaml:5: name: "my team" is not a usable name`},
		{one + "    routes: [{match: '(', to: a}]", "t.yaml:5: agents.a.routes.0.match: missing closing )"},
		{one + "    routes: [{match: x, to: a}]", "t.yaml:5: agents.a.routes.0: a message that matches no route would be lost"},
		{one + "models: {x: {fallback: y}, y: {fallback: x}}", "t.yaml:5: models.x.fallback: the fallbacks lead back to x"},
		{one + "models: {x: {window: 4000, max_tokens: 3000}}", "t.yaml:5: models.x.max_tokens: give a number from 16 to 2000"},
		{one + "models: {x: {name: x, base_url: localhost:11434}}", "t.yaml:5: models.x.base_url: give an address that starts with"},
		{one + "mcp: {x: {tools: [y]}}", "t.yaml:5: mcp.x: give either command or url"},
		{"agents: {a: {role: A.}}", "t.yaml:1: start: give either start"},
		{two + "  - {name: second, agent: b, needs: [frist]}", `t.yaml:6: tasks.1.needs.0: there is no earlier task "frist"; did you mean first?`},
		{two + "  - {name: first, agent: b}", "t.yaml:6: tasks.1.name: an earlier task is named first too"},
		{two + "  - {name: second}", "t.yaml:6: tasks.1: agent is missing"},
		{two + "  - {name: second, agent: b, critic: b}", "t.yaml:6: tasks.1.critic: name another agent than the writer"},
		{two + "  - {name: second, agent: b, approve: }", "t.yaml:6: tasks.1.approve: "},
		{two + strings.Repeat("  - {name: x, agent: b}\n", 2000), "t.yaml:4: tasks: a list may have at most 2000 tasks"},
		{one + "#" + strings.Repeat(" ", 1<<20), "t.yaml: a team file may be at most 1024 KB"},
	} {
		_, err := parse(c[0])
		require.ErrorContains(t, err, c[1])
	}
}

func TestASecretPastedForItsVariableIsNotRepeated(t *testing.T) {
	_, err := parse(one + "models: {x: {key_env: sk-abc123}}\nmcp: {y: {command: y, env: [KEY=sk-abc123], tools: [z]}}")
	require.ErrorContains(t, err, "t.yaml:5: models.x.key_env: give the name of a variable")
	require.ErrorContains(t, err, "t.yaml:6: mcp.y.env.0: give the name of a variable")
	require.NotContains(t, err.Error(), "abc123")
}

func TestTheVersionFollowsWhatAFileSaysAndNotHowItIsSaved(t *testing.T) {
	version := func(source string) int {
		parsed, err := parse(source)
		require.NoError(t, err)
		return parsed[0].Version()
	}
	const plain = one + "    prompt: |\n      Be brief.\n      Be kind.\n"
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain)
	require.NoError(t, err)
	for _, same := range []string{
		"\ufeff" + strings.ReplaceAll(plain, "\n", "\r\n"), wide, "---\n# A comment.\n" + plain + "---\n",
		`{"agents": {"a": {<<: {"role": "A."}, "prompt": "Be brief.\nBe kind.\n"}}, "start": "a", "name": "t"}`,
	} {
		require.Equal(t, version(plain), version(same))
	}
	require.NotEqual(t, version(plain), version(strings.Replace(plain, "kind", "fair", 1)))
}

func TestAChangeToANestedTeamChangesTheOuterVersion(t *testing.T) {
	version := func(inner string) int {
		parsed, err := team.Parse(map[string][]byte{"a.yaml": []byte("{start: a, agents: {a: {team: b}}}"), "b.yaml": []byte(inner)}, team.Known{})
		require.NoError(t, err)
		return parsed[0].Version()
	}
	require.NotEqual(t, version(one), version(one+"    goal: More."))
}

func TestNestingATeamCannotLiftItsLimits(t *testing.T) {
	for limit, values := range map[string][3]string{
		"tasks": {"1", "2", "3"}, "tokens": {"1", "2", "3"}, "daily_tokens": {"1", "2", "3"}, "time": {"1s", "2s", "1m"}, "cost": {"0.1", "0.2", "0.3"},
	} {
		nest := func(outer string) error {
			_, err := team.Parse(map[string][]byte{
				"inner.yaml": []byte(one + "limits: {" + limit + ": " + values[1] + "}"),
				"outer.yaml": []byte("start: a\nagents: {a: {team: inner}}\nlimits: {" + outer + "}"),
			}, team.Known{})
			return err
		}
		require.NoError(t, nest(limit+": "+values[0]))
		require.NoError(t, nest(limit+": "+values[1]))
		for _, looser := range []string{"", limit + ": " + values[2]} {
			require.ErrorContains(t, nest(looser), "outer.yaml:2: agents.a.team: inner sets limits."+limit+", but")
		}
	}
}

func TestFilesThatWouldBlowUpAreRefused(t *testing.T) {
	files, aliases := map[string][]byte{"t0.yaml": []byte(one)}, "a0: &a0 [x, x]\n"
	for i := 1; i < 60; i++ {
		files[fmt.Sprintf("t%d.yaml", i)] = fmt.Appendf(nil, "{start: a, agents: {a: {role: A, members: [b, c]}, b: {team: t%d}, c: {team: t%[1]d}}}", i-1)
		aliases += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i, i-1)
	}
	_, err := team.Parse(files, team.Known{})
	require.ErrorContains(t, err, "at most 100 others")
	_, err = parse(aliases)
	require.ErrorContains(t, err, "excessive aliasing")
}

func TestAFileThatParsesAlsoCompiles(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	for _, name := range []string{"content", "report", "code", "docs", "crew"} {
		words := strings.Split(string(teams.Files()[name+".yaml"]), " ")
		for range 150 {
			changed := append([]string(nil), words...)
			changed[random.IntN(len(words))] = words[random.IntN(len(words))]
			parsed, err := parse(strings.Join(changed, " "))
			if err != nil {
				require.True(t, strings.HasPrefix(err.Error(), "t.yaml:"), err)
				continue
			}
			_, err = teams.Compile(parsed[0], team.Models{})
			require.NoError(t, err)
		}
	}
}

func TestThePublishedSchemaIsThatOfTheGoTypesAndFitsTheShippedFiles(t *testing.T) {
	published, err := os.ReadFile("../../teams/team.schema.json")
	require.NoError(t, err)
	inferred, err := json.Marshal(team.Schema())
	require.NoError(t, err)
	require.JSONEq(t, string(inferred), string(published), "run: go run ./cmd/troupe teams schema > teams/team.schema.json")
	schema, err := team.Schema().Resolve(nil)
	require.NoError(t, err)
	validate := func(source []byte) error {
		var value any
		require.NoError(t, yaml.Unmarshal(source, &value))
		return schema.Validate(value)
	}
	for name, source := range teams.Files() {
		require.NoError(t, validate(source), name)
	}
	require.Error(t, validate([]byte(one+"    promt: x")))
}

func TestTheManualsExamplesAreSound(t *testing.T) {
	page, err := os.ReadFile("../../docs/teams.md")
	require.NoError(t, err)
	shipped, err := team.Parse(teams.Files(), team.Known{Tools: tools.Names()})
	require.NoError(t, err)
	examples := strings.Split(string(page), "```yaml\n")[1:]
	require.NotEmpty(t, examples)
	for _, example := range examples {
		source, _, _ := strings.Cut(example, "```")
		_, err := team.Parse(map[string][]byte{"t.yaml": []byte(source)}, team.Known{Tools: tools.Names(), Teams: shipped})
		require.NoError(t, err)
	}
}
