// Public turns public data sets into cases for `troupe eval`. docs/evaluation.md says where each is from.
//
//	go run ./evals/public DATA OUT
package main

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/troupe/troupe/internal/eval"
)

func main() {
	if len(os.Args) != 3 {
		fmt.Fprintln(os.Stderr, "usage: go run ./evals/public DATA OUT")
		os.Exit(2)
	}
	if err := convert(os.Args[1], os.Args[2]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func convert(data, out string) error {
	data, err := filepath.Abs(data)
	if err != nil {
		return err
	}
	hint3, hint3Err := routing(filepath.Join(data, "questions", "hint3-mattress.csv"), "sentence", "label", hint3Routes)
	bitext, bitextErr := routing(filepath.Join(data, "questions", "bitext.csv"), "utterance", "intent", bitextRoutes)
	asked, askedErr := questions(filepath.Join(data, "contoso", "questions.jsonl"))
	shown, shownErr := photos(filepath.Join(data, "contoso"))
	if err = errors.Join(hint3Err, bitextErr, askedErr, shownErr, os.MkdirAll(out, 0o750)); err != nil {
		return err
	}
	for name, cases := range map[string][]eval.Case{"hint3": hint3, "bitext": bitext, "contoso-questions": asked, "contoso-photos": shown} {
		text, err := eval.Format(name+".yaml", cases...)
		if err == nil {
			err = os.WriteFile(filepath.Join(out, name+".yaml"), text, 0o600)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// routing tags each case with its label, and as an odd or an even row, counted from 1 below the header.
func routing(path, messageColumn, labelColumn string, routes map[string]*eval.Expect) (cases []eval.Case, err error) {
	rows, err := readRows(path)
	for i, row := range rows {
		label := row[labelColumn]
		expect, known := routes[label]
		if !known {
			return nil, fmt.Errorf("%s: row %d: the label %q has no route", path, i+1, label)
		} else if expect != nil {
			cases = append(cases, eval.Case{
				Name: fmt.Sprint("row-", i+1), Tags: eval.List{[]string{"odd", "even"}[i%2], label},
				Message: row[messageColumn], Expect: *expect,
			})
		}
	}
	return cases, err
}

func questions(path string) (cases []eval.Case, err error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	lines := json.NewDecoder(bytes.NewReader(text))
	for i, expect := range contosoFacts {
		var line struct {
			Question string `json:"chat_input"`
			Truth    string `json:"truth"`
		}
		if err := lines.Decode(&line); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, i+1, err)
		}
		expect.Rubric = eval.List{"The reply agrees in substance with this answer: " + line.Truth}
		cases = append(cases, eval.Case{Name: fmt.Sprint("question-", i+1), Message: line.Question, Expect: expect})
	}
	return cases, nil
}

func photos(folder string) (cases []eval.Case, err error) {
	rows, err := readRows(filepath.Join(folder, "photos.csv"))
	for _, row := range rows {
		cases = append(cases, eval.Case{
			Name:   row["file"],
			Photos: eval.List{filepath.Join(folder, "photos", row["file"])},
			Expect: eval.Expect{Products: eval.List{row["product_id"]}},
		})
	}
	return cases, err
}

func readRows(path string) (rows []map[string]string, err error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	records, err := csv.NewReader(bytes.NewReader(bytes.TrimPrefix(text, []byte("\ufeff")))).ReadAll()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	for i := 1; i < len(records); i++ {
		row := map[string]string{}
		for column, name := range records[0] {
			row[name] = records[i][column]
		}
		rows = append(rows, row)
	}
	return rows, nil
}
