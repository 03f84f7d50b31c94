package team_test

import (
	"fmt"

	"github.com/troupe/troupe/pkg/team"
)

func Example() {
	parsed, _ := team.Parse(map[string][]byte{"haiku.yaml": []byte(`
agents:
  poet: {role: A poet.}
  editor: {role: An editor.}
tasks:
  - {name: poem, agent: poet, critic: editor}
`)}, team.Known{})

	inGo := team.Team{
		Name:   "haiku",
		Agents: map[string]team.Agent{"poet": {Role: "A poet."}, "editor": {Role: "An editor."}},
		Tasks:  []team.Task{{Name: "poem", Agent: "poet", Critic: "editor"}},
	}
	fmt.Println(parsed[0].Served(), parsed[0].Version() == inGo.Version())
	// Output: [editor poet] true
}

func ExampleParse_fault() {
	_, err := team.Parse(map[string][]byte{"help.yaml": []byte(`start: helper
agents:
  helper:
    role: A helper.
    tools: [calculator]
`)}, team.Known{Tools: []string{"calculate"}})
	fmt.Println(err)
	// Output: help.yaml:5: agents.helper.tools.0: there is no tool "calculator"; did you mean calculate?
}
