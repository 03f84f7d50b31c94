// Command passages measures passage ranking on ePQA, beside SQLite FTS5.
//
// Each of ePQA's questions has ten candidate passages, graded 0 (irrelevant) to 2 (fully answers).
// Each ranker indexes all the passages, and orders each question's own ten. Troupe's weights were
// chosen on the first, third, fifth ... questions, so the figures to quote are those of the others.
package main

import (
	"cmp"
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/csv"
	"encoding/gob"
	"errors"
	"flag"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	_ "modernc.org/sqlite"

	"github.com/troupe/troupe/internal/passages"
	"github.com/troupe/troupe/pkg/llm"
	"github.com/troupe/troupe/pkg/shop"
)

type question struct {
	shop.Question
	candidates []int
}

type dataset struct {
	questions []question
	passages  []shop.Passage
	grades    []int
	// first is where the scored half starts.
	first int
}

// ranker scores every passage for the nth question.
type ranker func(n int) ([]float64, error)

func main() {
	file := flag.String("data", "epqa.csv", "ePQA's CSV file")
	url := flag.String("url", "", "base URL of an OpenAI-compatible embedding server")
	model := flag.String("model", "", "its embedding model; without one, only words are measured")
	tuning := flag.Bool("tuning", false, "score the half of the questions that is for choosing weights")
	flag.Parse()
	if err := run(*file, *tuning, llm.New(llm.Config{BaseURL: *url, Model: *model, Timeout: 10 * time.Minute})); err != nil {
		log.Fatal(err)
	}
}

func run(file string, tuning bool, embedder *llm.Model) error {
	data, err := read(file)
	if err != nil {
		return err
	}
	if !tuning {
		data.first = 1
	}
	fts, err := fts5(data)
	if err != nil {
		return err
	}
	index := passages.NewIndex(data.passages)
	fmt.Printf("%d questions, %d passages\n%-28s %7s %7s %7s %9s %9s\n", len(data.questions), len(data.passages), "", "P@1", "MRR", "nDCG", "ms/query", "questions")
	err = errors.Join(
		report("SQLite FTS5", data, fts),
		report("Troupe, words", data, func(n int) ([]float64, error) { return index.Scores(data.questions[n].Question, nil), nil }),
	)
	if err != nil || embedder == nil {
		return err
	}
	texts := index.Texts()
	indexed := len(texts)
	for _, q := range data.questions {
		texts = append(texts, q.Text)
	}
	vectors, err := embed(embedder, texts)
	if err != nil {
		return err
	}
	fused := index.WithVectors(vectors[:indexed])
	return report("Troupe, words and "+embedder.Name(), data, func(n int) ([]float64, error) {
		return fused.Scores(data.questions[n].Question, vectors[indexed+n]), nil
	})
}

func read(file string) (data dataset, err error) {
	in, err := os.Open(file)
	if err != nil {
		return data, err
	}
	defer in.Close()
	rows, err := csv.NewReader(in).ReadAll()
	if err != nil {
		return data, err
	}
	const id, text, candidate, title, label = 0, 1, 3, 6, 7
	if len(rows) < 2 || len(rows[0]) <= label || rows[0][label] != "label" {
		return data, fmt.Errorf("%s is not ePQA: its eighth column must be \"label\"", file)
	}
	for i, row := range rows[1:] {
		if row[id] != rows[i][id] {
			data.questions = append(data.questions, question{Question: shop.Question{Text: row[text], About: []string{row[title]}}})
		}
		grade, err := strconv.Atoi(row[label])
		if err != nil {
			return data, fmt.Errorf("%s, row %d: %w", file, i+2, err)
		}
		q := &data.questions[len(data.questions)-1]
		q.candidates = append(q.candidates, i)
		data.passages, data.grades = append(data.passages, shop.Passage{Text: row[candidate]}), append(data.grades, grade)
	}
	// The file's own order is a ranking, which must not settle ties.
	random := rand.New(rand.NewPCG(1, 2))
	for _, q := range data.questions {
		random.Shuffle(len(q.candidates), func(a, b int) { q.candidates[a], q.candidates[b] = q.candidates[b], q.candidates[a] })
	}
	return data, nil
}

var word = regexp.MustCompile(`[\pL\d]+`)

func fts5(data dataset) (ranker, error) {
	db, err := sql.Open("sqlite", ":memory:")
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1)
	if _, err := db.Exec(`CREATE VIRTUAL TABLE p USING fts5(text, tokenize='porter')`); err != nil {
		return nil, err
	}
	for i, p := range data.passages {
		if _, err := db.Exec(`INSERT INTO p(rowid, text) VALUES (?, ?)`, i, p.Text); err != nil {
			return nil, err
		}
	}
	return func(n int) ([]float64, error) {
		query := `"` + strings.Join(word.FindAllString(data.questions[n].Text, -1), `" OR "`) + `"`
		rows, err := db.Query(`SELECT rowid, -bm25(p) FROM p WHERE p MATCH ?`, query)
		if err != nil {
			return nil, err
		}
		defer rows.Close()
		scores := make([]float64, len(data.passages))
		for rows.Next() {
			var i int
			var score float64
			if err := rows.Scan(&i, &score); err != nil {
				return nil, err
			}
			scores[i] = score
		}
		return scores, rows.Err()
	}, nil
}

// embed keeps the vectors in the temporary folder, since making them takes minutes on one core.
func embed(model *llm.Model, texts []string) (vectors [][]float32, err error) {
	kept := filepath.Join(os.TempDir(), fmt.Sprintf("troupe-epqa-%x.gob", sha256.Sum256([]byte(model.Name()+strings.Join(texts, "\x00")))))
	if in, err := os.Open(kept); err == nil {
		defer in.Close()
		if gob.NewDecoder(in).Decode(&vectors) == nil {
			return vectors, nil
		}
	}
	if vectors, err = model.Embed(context.Background(), texts); err != nil {
		return nil, err
	}
	out, err := os.Create(kept)
	if err != nil {
		return nil, err
	}
	return vectors, errors.Join(gob.NewEncoder(out).Encode(vectors), out.Close())
}

// report prints a ranker's means over the questions that some passage fully answers.
func report(name string, data dataset, rank ranker) error {
	var first, reciprocal, gain, answerable float64
	start := time.Now()
	for n := data.first; n < len(data.questions); n += 2 {
		q := data.questions[n]
		scores, err := rank(n)
		if err != nil {
			return err
		}
		var grades []int
		for _, i := range slices.SortedStableFunc(slices.Values(q.candidates), func(a, b int) int { return cmp.Compare(scores[b], scores[a]) }) {
			grades = append(grades, data.grades[i])
		}
		place := slices.Index(grades, 2)
		if place < 0 {
			continue
		}
		if answerable++; place == 0 {
			first++
		}
		reciprocal += 1 / float64(place+1)
		gain += discounted(grades) / discounted(slices.SortedFunc(slices.Values(grades), func(a, b int) int { return b - a }))
	}
	each := time.Since(start).Seconds() * 1000 / float64(len(data.questions)/2)
	fmt.Printf("%-28s %7.3f %7.3f %7.3f %9.2f %9.0f\n", name, first/answerable, reciprocal/answerable, gain/answerable, each, answerable)
	return nil
}

func discounted(grades []int) (sum float64) {
	for place, grade := range grades {
		sum += float64(grade) / math.Log2(float64(place+2))
	}
	return sum
}
