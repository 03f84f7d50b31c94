package eval

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"
)

const maxFileBytes = 64 << 20

// Read returns the cases of a YAML or JSON Lines file. Each fault names its line.
func Read(path string) ([]Case, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > maxFileBytes {
		return nil, fmt.Errorf("%s: a file of cases may be at most %d MB", path, maxFileBytes>>20)
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return parse(path, text)
}

func isJSONLines(path string) bool {
	return slices.Contains([]string{".jsonl", ".ndjson"}, strings.ToLower(filepath.Ext(path)))
}

func parse(path string, text []byte) (cases []Case, err error) {
	split := yamlNodes
	if isJSONLines(path) {
		split = jsonNodes
	}
	nodes, err := split(text)
	if err != nil {
		return nil, locate(path, 1, err)
	} else if len(nodes) == 0 {
		return nil, fmt.Errorf("%s has no cases", path)
	}
	var faults []error
	lines := map[string]int{}
	for _, node := range nodes {
		c, err := decode(node, filepath.Dir(path))
		if first, taken := lines[c.Name]; taken && err == nil {
			err = fmt.Errorf("the case at line %d is called %q too; give each a name of its own", first, c.Name)
		}
		if err != nil {
			faults = append(faults, locate(path, node.Line, err))
		}
		cases, lines[c.Name] = append(cases, c), node.Line
	}
	return cases, errors.Join(faults[:min(len(faults), 20)]...)
}

var namesLine = regexp.MustCompile(`(?s)^line (\d+): (.*)`)

// locate puts the file and a line before an error: the line that it names, or else the given one.
func locate(path string, line int, err error) error {
	if fault, ok := errors.AsType[*yaml.LoadError](err); ok {
		return fmt.Errorf("%s:%d: %s", path, cmp.Or(fault.Mark.Line, line), fault.Message)
	}
	if m := namesLine.FindStringSubmatch(err.Error()); m != nil {
		return fmt.Errorf("%s:%s: %s", path, m[1], m[2])
	}
	return fmt.Errorf("%s:%d: %w", path, line, err)
}

func yamlNodes(text []byte) (nodes []*yaml.Node, err error) {
	for documents := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var document yaml.Node
		if err := documents.Decode(&document); errors.Is(err, io.EOF) {
			return nodes, nil
		} else if err != nil {
			return nil, err
		}
		if top := document.Content[0]; top.Kind == yaml.SequenceNode {
			nodes = append(nodes, top.Content...)
		} else if top.Tag != "!!null" {
			nodes = append(nodes, top)
		}
	}
}

// jsonNodes does not give the lines to the YAML parser, which refuses JSON's escapes for an emoji.
func jsonNodes(text []byte) (nodes []*yaml.Node, err error) {
	for i, line := range bytes.Split(bytes.TrimPrefix(text, []byte("\ufeff")), []byte("\n")) {
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		var value any
		if err := json.Unmarshal(line, &value); err != nil {
			return nil, fmt.Errorf("line %d: %w", i+1, err)
		}
		nodes = append(nodes, nodeOf(value, i+1))
	}
	return nodes, nil
}

func nodeOf(value any, line int) *yaml.Node {
	node := &yaml.Node{Kind: yaml.ScalarNode, Line: line}
	switch value := value.(type) {
	case map[string]any:
		node.Kind = yaml.MappingNode
		for _, key := range slices.Sorted(maps.Keys(value)) {
			node.Content = append(node.Content, nodeOf(key, line), nodeOf(value[key], line))
		}
	case []any:
		node.Kind = yaml.SequenceNode
		for _, item := range value {
			node.Content = append(node.Content, nodeOf(item, line))
		}
	case string:
		node.SetString(value)
	case float64:
		node.Value = strconv.FormatFloat(value, 'f', -1, 64)
	case bool:
		node.Value = strconv.FormatBool(value)
	}
	return node
}

func decode(node *yaml.Node, folder string) (c Case, err error) {
	if err = checkShape(node, reflect.TypeFor[Case]()); err != nil {
		return c, err
	}
	if err = node.Decode(&c); err != nil {
		return c, err
	}
	var messages []string
	for _, turn := range c.turns() {
		messages = append(messages, cmp.Or(turn.Message, strings.Join(turn.Photos, ", ")))
		for i, photo := range turn.Photos {
			if !filepath.IsAbs(photo) {
				turn.Photos[i] = filepath.Join(folder, photo)
			}
			if _, err = os.Stat(turn.Photos[i]); err != nil {
				return c, err
			}
		}
	}
	c.Name = cmp.Or(c.Name, strings.Join(messages, " / "))
	return c, c.validate()
}

// checkShape refuses what decoding would pass over, and so turn into a check that cannot fail.
func checkShape(node *yaml.Node, of reflect.Type) error {
	switch {
	case node.Kind == yaml.AliasNode: // checked where it was anchored
	case node.Kind == yaml.ScalarNode && (node.ShortTag() == "!!null" || strings.TrimSpace(node.Value) == ""):
		return fmt.Errorf("line %d: a value is empty", node.Line)
	case node.Kind == yaml.SequenceNode && len(node.Content) == 0:
		return fmt.Errorf("line %d: a list is empty (to expect no products, write max_products: 0)", node.Line)
	case node.Kind == yaml.ScalarNode && node.Style == 0 && len(node.LineComment) > 1 && node.LineComment[1] != ' ':
		return fmt.Errorf("line %d: YAML reads %q as a comment; put the text in quotes", node.Line, node.LineComment)
	case of.Kind() == reflect.Struct:
		return checkKeys(node, of)
	case of.Kind() == reflect.Slice && node.Kind == yaml.SequenceNode:
		for _, item := range node.Content {
			if err := checkShape(item, of.Elem()); err != nil {
				return err
			}
		}
	}
	return nil
}

func checkKeys(node *yaml.Node, of reflect.Type) error {
	var keys []string
	types := map[string]reflect.Type{"<<": of}
	for _, field := range reflect.VisibleFields(of) {
		if key, _, _ := strings.Cut(field.Tag.Get("yaml"), ","); key != "" {
			keys, types[key] = append(keys, key), field.Type
		}
	}
	if node.Kind != yaml.MappingNode {
		return fmt.Errorf("line %d: give keys here, from: %s", node.Line, strings.Join(keys, ", "))
	}
	for pair := range slices.Chunk(node.Content, 2) {
		field, known := types[pair[0].Value]
		if !known {
			return fmt.Errorf("line %d: there is no key %q here; the keys are %s", pair[0].Line, pair[0].Value, strings.Join(keys, ", "))
		}
		if err := checkShape(pair[1], field); err != nil {
			return err
		}
	}
	return nil
}

// Format writes cases as a file of the given name holds them.
func Format(path string, cases ...Case) ([]byte, error) {
	var out bytes.Buffer
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	if err := errors.Join(encoder.Encode(cases), encoder.Close()); err != nil || !isJSONLines(path) {
		return out.Bytes(), err
	}
	var values []any
	err := yaml.Unmarshal(out.Bytes(), &values)
	out.Reset()
	for _, value := range values {
		err = errors.Join(err, json.NewEncoder(&out).Encode(value))
	}
	return out.Bytes(), err
}

// Append adds a case to a file, or starts one with it. A file that would not read afterwards is left alone.
func Append(path string, c Case) error {
	before, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	added, err := Format(path, c)
	if err != nil {
		return err
	}
	if len(before) > 0 && !bytes.HasSuffix(before, []byte("\n")) {
		added = append([]byte("\n"), added...)
	}
	if _, err = parse(path, slices.Concat(before, added)); err != nil {
		return fmt.Errorf("the case was not added: %w", err)
	}
	file, err := os.OpenFile(path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(added)
	return errors.Join(err, file.Close())
}
