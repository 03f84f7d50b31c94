package eval

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"github.com/troupe/troupe/pkg/protocol"
)

// Verdict is how a check came out.
type Verdict string

// The verdicts.
const (
	Pass      Verdict = "pass"
	Fail      Verdict = "fail"
	NotScored Verdict = "not scored"
)

// Results are all that one run found.
type Results struct {
	// Label says what the cases ran against.
	Label   string    `json:"label"`
	Started time.Time `json:"started"`
	Judge   string    `json:"judge,omitempty"`
	Cases   []Result  `json:"cases"`
}

// Result is a case's trials.
type Result struct {
	Name   string   `json:"name"`
	Tags   []string `json:"tags,omitempty"`
	Trials []Trial  `json:"trials"`
}

// Trial is one run of a case.
type Trial struct {
	ConversationID string   `json:"conversation_id,omitempty"`
	Answers        []Answer `json:"answers"`
	// Findings are the exact checks that failed, and every rubric.
	Findings    []Finding      `json:"findings,omitempty"`
	OnlyRubrics bool           `json:"only_rubrics,omitempty"`
	JudgeUsage  protocol.Usage `json:"judge_usage,omitzero"`
}

// Finding is the outcome of a rubric or, if it has none, of an exact check.
type Finding struct {
	Turn    int     `json:"turn"`
	Rubric  string  `json:"rubric,omitempty"`
	Verdict Verdict `json:"verdict"`
	Detail  string  `json:"detail"`
}

func (f Finding) String() string {
	if f.Rubric == "" {
		return fmt.Sprintf("turn %d: %s", f.Turn, f.Detail)
	}
	return fmt.Sprintf("turn %d: rubric %q: %s: %s", f.Turn, f.Rubric, f.Verdict, f.Detail)
}

// kind is one of the two ways in which a trial is scored. They are never mixed into one rate.
type kind string

const (
	exact   kind = "Exact checks"
	rubrics kind = "Rubrics"
)

var kinds = []kind{exact, rubrics}

func (t Trial) findings(k kind) []Finding {
	return slices.DeleteFunc(slices.Clone(t.Findings), func(f Finding) bool { return (f.Rubric == "") != (k == exact) })
}

// verdict is empty if the case has no checks of the kind.
func (t Trial) verdict(k kind) Verdict {
	findings := t.findings(k)
	for _, worst := range []Verdict{Fail, NotScored, Pass} {
		if slices.ContainsFunc(findings, func(f Finding) bool { return f.Verdict == worst }) {
			return worst
		}
	}
	if k == exact && !t.OnlyRubrics {
		return Pass
	}
	return ""
}

// Failure returns the first trial that failed, or nil.
func (r Result) Failure() *Trial {
	for i, t := range r.Trials {
		if t.verdict(exact) == Fail || t.verdict(rubrics) == Fail {
			return &r.Trials[i]
		}
	}
	return nil
}

// WriteJSON saves the results, for ReadResults.
func (r Results) WriteJSON(out io.Writer) error {
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", " ")
	return encoder.Encode(r)
}

// ReadResults reads what WriteJSON saved.
func ReadResults(path string) (r Results, err error) {
	text, err := os.ReadFile(path)
	if err == nil && (json.Unmarshal(text, &r) != nil || len(r.Cases) == 0) {
		err = fmt.Errorf("%s does not hold results saved with --results", path)
	}
	return r, err
}
