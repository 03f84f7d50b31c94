package team

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"
)

const (
	maxFileBytes = 1 << 20
	// maxNested bounds the teams within a team, each counted as often as it is used.
	maxNested = 100
)

// Known is what team files may name without defining it.
type Known struct {
	// Tools are the names of the tools that are not from MCP servers.
	Tools []string
	// Teams may be nested. A file of the same name takes a team's place.
	Teams []Team
}

// file is a team with where it was read from.
type file struct {
	name string
	root *yaml.Node
	team Team
	problems
	// nested counts the teams within it, once they have been linked.
	nested          int
	linking, linked bool
}

// Parse reads team files, given by name, and returns their teams in order of name. Each fault is
// reported with its file, its line and how to mend it.
func Parse(sources map[string][]byte, known Known) ([]Team, error) {
	files, faults := map[string]*file{}, []error{}
	for _, name := range sortedKeys(sources) {
		f, err := read(name, sources[name])
		if err != nil {
			faults = append(faults, err)
		} else if other := files[f.team.Name]; other != nil {
			faults = append(faults, f.locate(problem{path{"name"}, fmt.Sprintf("%s defines %s too; rename one", other.name, f.team.Name)}))
		} else {
			files[f.team.Name] = f
		}
	}
	if len(faults) > 0 {
		return nil, errors.Join(faults...)
	}
	var teams []Team
	for _, name := range sortedKeys(files) {
		f := files[name]
		f.link(files, known.Teams)
		if len(f.problems) == 0 {
			f.problems = f.team.problems()
		}
		f.checkTools(known.Tools)
		teams, faults = append(teams, f.team), append(faults, f.err())
	}
	if err := errors.Join(faults...); err != nil {
		return nil, err
	}
	return teams, nil
}

func read(name string, source []byte) (*file, error) {
	if len(source) > maxFileBytes {
		return nil, fmt.Errorf("%s: a team file may be at most %d KB", name, maxFileBytes>>10)
	}
	f := &file{name: name, root: &yaml.Node{}}
	decoder := yaml.NewDecoder(bytes.NewReader(source))
	var value any
	err := decoder.Decode(f.root)
	if err == nil {
		err = f.root.Decode(&value)
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, syntaxError(name, err)
	}
	var second yaml.Node
	if err := decoder.Decode(&second); err == nil && second.Content[0].Tag != "!!null" {
		return nil, fmt.Errorf("%s:%d: a second document starts here; give each team a file of its own", name, second.Line)
	} else if err != nil && !errors.Is(err, io.EOF) {
		return nil, syntaxError(name, err)
	}
	f.shape(nil, value, Schema())
	if len(f.problems) > 0 {
		return nil, f.err()
	}
	encoded, err := json.Marshal(value)
	if err == nil {
		err = json.Unmarshal(encoded, &f.team)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	f.team.Name = cmp.Or(f.team.Name, strings.TrimSuffix(filepath.Base(name), filepath.Ext(name)))
	return f, nil
}

func syntaxError(name string, err error) error {
	fault, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return fmt.Errorf("%s: %w", name, err)
	}
	mend := `indent with spaces, evenly, and put text that holds ": " or starts with a sign in single quotes`
	if _, repeatedKey := errors.AsType[*yaml.LoadErrors](err); repeatedKey {
		mend = "keep one"
	}
	return fmt.Errorf("%s:%d: %s; %s", name, max(1, fault.Mark.Line), fault.Message, mend)
}

// link fills in the teams that the file's agents name.
func (f *file) link(files map[string]*file, others []Team) {
	if f.linked {
		return
	}
	f.linking = true
	defer func() { f.linking, f.linked = false, true }()
	names := sortedKeys(files)
	for _, other := range others {
		names = union(names, []string{other.Name})
	}
	for _, agent := range sortedKeys(f.team.Agents) {
		name, at := f.team.Agents[agent].Team, path{"agents", agent, "team"}
		if name == "" || !f.among(at, "team", name, names) {
			continue
		}
		nested := files[name]
		if nested == nil {
			nested = &file{linked: true}
			nested.team, _ = Team{Uses: others}.used(name)
		}
		if nested.linking {
			f.add(at, "%s would be a member of itself; remove one link", name)
			continue
		}
		nested.link(files, others)
		if f.nested += 1 + nested.nested; f.nested > maxNested {
			f.add(at, "a team may hold at most %d others; use fewer", maxNested)
			f.nested, f.team.Uses = 0, nil
			return
		}
		if _, ok := f.team.used(name); !ok {
			f.team.Uses = append(f.team.Uses, nested.team)
		}
	}
}

func (f *file) checkTools(tools []string) {
	for _, server := range sortedKeys(f.team.MCP) {
		tools = union(tools, f.team.MCP[server].Tools)
	}
	for _, agent := range sortedKeys(f.team.Agents) {
		for i, tool := range f.team.Agents[agent].Tools {
			if tool != askUser && tool != handOff {
				f.among(path{"agents", agent, "tools"}.at(i), "tool", tool, tools)
			}
		}
	}
}

func (f *file) err() error {
	slices.SortStableFunc(f.problems, func(a, b problem) int { return f.line(a.path) - f.line(b.path) })
	var faults []error
	for _, p := range f.problems {
		faults = append(faults, f.locate(p))
	}
	return errors.Join(faults...)
}

func (f *file) locate(p problem) error { return fmt.Errorf("%s:%d: %w", f.name, f.line(p.path), p) }

// line follows a path as far as the file has it.
func (f *file) line(at path) int {
	if len(f.root.Content) == 0 {
		return 1
	}
	node := f.root.Content[0]
	line := node.Line
	for _, step := range at {
		var next *yaml.Node
		if i, err := strconv.Atoi(step); err == nil && node.Kind == yaml.SequenceNode && i < len(node.Content) {
			next, line = node.Content[i], node.Content[i].Line
		}
		for i := 0; node.Kind == yaml.MappingNode && i < len(node.Content); i += 2 {
			if node.Content[i].Value == step {
				next, line = node.Content[i+1], node.Content[i].Line
			}
		}
		if node = next; node == nil {
			break
		}
	}
	return line
}
