package teams_test

import (
	"fmt"
	"log"
	"maps"
	"slices"

	"github.com/troupe/troupe/pkg/team"
	"github.com/troupe/troupe/teams"
)

func ExampleCompile() {
	parsed, err := team.Parse(map[string][]byte{"haiku.yaml": []byte(`
description: Writes a haiku.
limits: {tokens: 5000, time: 1m}
start: poet
agents:
  poet: {role: A poet.}
`)}, team.Known{})
	if err != nil {
		log.Fatal(err)
	}
	compiled, err := teams.Compile(parsed[0], team.Models{}) // for supervisor.Config.Teams
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(compiled.Info().Name, compiled.Description, compiled.Limits.Tokens, compiled.Limits.Time)
	// Output: haiku Writes a haiku. 5000 1m0s
}

func ExampleFiles() {
	fmt.Println(slices.Sorted(maps.Keys(teams.Files())))
	// Output: [code.yaml content.yaml crew.yaml docs.yaml report.yaml]
}
