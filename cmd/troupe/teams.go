package main

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/troupe/troupe/internal/shopdata"
	"github.com/troupe/troupe/internal/teamstore"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/pkg/shop"
	"github.com/troupe/troupe/pkg/team"
	"github.com/troupe/troupe/teams"
	shopteam "github.com/troupe/troupe/teams/shop"
)

func teamsCommand() *cobra.Command {
	cmd := listTeamsCommand("teams")
	cmd.Short = "List, check and draw teams"
	cmd.AddCommand(listTeamsCommand("list"), checkTeamsCommand(), drawTeamCommand(), showTeamCommand(), &cobra.Command{
		Use: "schema", Short: "Print the JSON Schema of a team file, for editors", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return printJSON(cmd.OutOrStdout(), team.Schema()) },
	})
	return cmd
}

// teamSource is where a command finds teams: in files, or in a running deployment.
type teamSource struct {
	folder  string
	running bool
	remote  *remoteFlags
}

func addTeamSource(cmd *cobra.Command) *teamSource {
	s := &teamSource{remote: addRemoteFlags(cmd.Flags())}
	cmd.Flags().StringVar(&s.folder, "teams", "", "`folder` of team files, beside those that ship")
	cmd.Flags().BoolVar(&s.running, "running", false, "ask the running deployment instead")
	return s
}

// listedTeam is a team with its agents, if they are known.
type listedTeam struct {
	protocol.TeamInfo
	agents []string
}

func (s *teamSource) teams(cmd *cobra.Command) ([]listedTeam, error) {
	if s.running {
		var answer struct{ Teams []listedTeam }
		err := s.remote.do(cmd.Context(), http.MethodGet, "/v1/teams", nil, &answer)
		return answer.Teams, err
	}
	files, err := readTeamFiles(s.folder)
	if err != nil {
		return nil, err
	}
	parsed, err := teamstore.Parse(files)
	if err != nil {
		return nil, err
	}
	assistant, err := shopteam.Team(0)
	list := []listedTeam{{TeamInfo: assistant.Info()}}
	for _, t := range parsed {
		compiled, err := teams.Compile(t, team.Models{})
		if err != nil {
			return nil, err
		}
		list = append(list, listedTeam{compiled.Info(), t.Served()})
	}
	return list, err
}

// readTeamFiles names each file by a path that an editor can open.
func readTeamFiles(paths ...string) (map[string][]byte, error) {
	files := map[string][]byte{}
	for _, path := range paths {
		gathered, err := shopdata.Gather(nil, nil, path)
		if err != nil {
			return nil, err
		}
		for _, file := range gathered.Teams {
			if info, err := os.Stat(path); err == nil && info.IsDir() {
				files[filepath.Join(path, file.Name)] = file.Data
			} else {
				files[path] = file.Data
			}
		}
	}
	return files, nil
}

func listTeamsCommand(use string) *cobra.Command {
	cmd := &cobra.Command{Use: use, Short: "List the teams", Args: cobra.NoArgs}
	source := addTeamSource(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		list, err := source.teams(cmd)
		if err != nil {
			return err
		}
		table := newTable(cmd.OutOrStdout(), "TEAM\tVERSION\tPUBLIC\tAGENTS\tDESCRIPTION")
		for _, t := range list {
			fmt.Fprintf(table, "%s\t%d\t%t\t%s\t%s\n", t.Name, t.Version, t.Public, strings.Join(t.agents, ","), oneLine(t.Description))
		}
		return table.Flush()
	}
	return cmd
}

func checkTeamsCommand() *cobra.Command {
	return &cobra.Command{
		Use: "check PATH...", Short: "Check team files, or folders of them", Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			files, err := readTeamFiles(paths...)
			if err != nil {
				return err
			}
			own, err := teamstore.Own(files)
			if err != nil {
				return err
			}
			for _, t := range own {
				fmt.Fprintf(cmd.OutOrStdout(), "%s is sound: version %d\n", t.Name, t.Version())
			}
			return nil
		},
	}
}

func drawTeamCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "draw TEAM", Short: "Print a team's graph as a Mermaid flowchart", Args: cobra.ExactArgs(1)}
	cmd.ValidArgsFunction = completeTeams(shop.Team)
	source := addTeamSource(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		list, err := source.teams(cmd)
		if err != nil {
			return err
		}
		i := slices.IndexFunc(list, func(t listedTeam) bool { return t.Name == args[0] })
		if i < 0 {
			return fmt.Errorf("there is no team %q; `troupe teams` lists them, and --teams adds your own files", args[0])
		}
		_, err = fmt.Fprint(cmd.OutOrStdout(), list[i].Mermaid)
		return err
	}
	return cmd
}

func showTeamCommand() *cobra.Command {
	return &cobra.Command{
		Use: "show TEAM", Short: "Print the file of a team that ships, to start your own from", Args: cobra.ExactArgs(1),
		Example: "  troupe teams show report > teams/brief.yaml", ValidArgsFunction: completeTeams(),
		RunE: func(cmd *cobra.Command, args []string) error {
			file, ok := teams.Files()[args[0]+".yaml"]
			if !ok {
				return fmt.Errorf("no team file named %q ships; `troupe teams` lists them", args[0])
			}
			_, err := cmd.OutOrStdout().Write(file)
			return err
		},
	}
}
