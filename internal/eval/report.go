package eval

import (
	_ "embed" // for the page
	"fmt"
	"html/template"
	"io"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/troupe/troupe/internal/terminal"
	"github.com/troupe/troupe/pkg/protocol"
)

// Report shows results, beside a baseline's if Comparison is set.
type Report struct {
	Results
	Comparison *Comparison
}

// Figures are the rows of a report's table, each a name and a value.
func (s Summary) Figures() (rows [][2]string) {
	for _, rate := range []Rate{s.Exact, s.Rubrics} {
		if rate.Scored()+rate.NotScored > 0 {
			rows = append(rows, [2]string{rate.Name, rate.String()})
		}
	}
	const shown = 100 * time.Microsecond
	rows = append(rows, [2]string{"Latency", fmt.Sprintf("median %s, 95th percentile %s, of %d turns", s.Median.Round(shown), s.P95.Round(shown), s.Turns)})
	switch {
	case s.modelFailed():
		rows = append(rows, [2]string{"Models", "every call failed, and the rules stood in"})
	case s.ModelCalls == 0:
		rows = append(rows, [2]string{"Models", "none was called"})
	default:
		rows = append(rows, [2]string{"Models", fmt.Sprintf("%s: %d calls, %s", listed(s.Models), s.ModelCalls, spent(s.Usage))})
	}
	if len(s.Prompts) > 0 {
		rows = append(rows, [2]string{"Prompts", listed(s.Prompts)})
	}
	if s.JudgeUsage.Tokens() > 0 {
		rows = append(rows, [2]string{"Judging", spent(s.JudgeUsage)})
	}
	if s.Noticed > 0 {
		rows = append(rows, [2]string{"Notices", fmt.Sprintf("in %d of %d turns", s.Noticed, s.Turns)})
	}
	return rows
}

func spent(u protocol.Usage) string {
	if u.CostMicros == 0 {
		return fmt.Sprintf("%d tokens, no price set", u.Tokens())
	}
	return fmt.Sprintf("%d tokens, cost %.6f", u.Tokens(), float64(u.CostMicros)/1e6)
}

// WriteText prints the failures, then the figures.
func (r Report) WriteText(out io.Writer) error {
	var text strings.Builder
	for _, result := range r.Cases {
		if trial := result.Failure(); trial != nil {
			fmt.Fprintf(&text, "FAIL %s\n%s\n", result.Name, trial.account())
		}
	}
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, tag := range r.Summary().Tags {
		fmt.Fprintf(table, "  %s\t%s\n", tag.Name, tag)
	}
	figures := func(heading string, results Results) {
		fmt.Fprintf(table, "\n%s: %s\n", heading, results.Label)
		for _, row := range results.Summary().Figures() {
			fmt.Fprintf(table, "  %s\t%s\n", row[0], row[1])
		}
	}
	figures("Results, with 95% intervals", r.Results)
	if why := r.whyNotScored(); why != "" {
		fmt.Fprintf(table, "  Not scored\t%s\n", why)
	}
	if c := r.Comparison; c != nil {
		figures("Baseline", c.Baseline)
		fmt.Fprintf(table, "\nAgainst the baseline: %s\n", c.Tally())
		for _, change := range c.Changes {
			fmt.Fprintf(table, "  %s\t%s\t%s\n", map[bool]string{true: "WORSE", false: "better"}[change.Worse], change.After.Name, change.Detail)
		}
	}
	if err := table.Flush(); err != nil {
		return err
	}
	_, err := io.WriteString(out, terminal.Plain(text.String()))
	return err
}

func (r Results) whyNotScored() string {
	for _, result := range r.Cases {
		for _, trial := range result.Trials {
			for _, finding := range trial.Findings {
				if finding.Verdict == NotScored {
					return finding.Detail
				}
			}
		}
	}
	return ""
}

// account gives each exchange in short, with what failed in it.
func (t Trial) account() string {
	var text strings.Builder
	for i, a := range t.Answers {
		fmt.Fprintf(&text, "  > %.200s\n  < %.400s\n", strings.Join(strings.Fields(a.Message), " "), strings.Join(strings.Fields(a.Reply), " "))
		for _, finding := range t.Findings {
			if finding.Turn == i+1 && finding.Verdict == Fail {
				fmt.Fprintf(&text, "  ! %s\n", finding)
			}
		}
	}
	return text.String()
}

//go:embed report.html
var page string

// WriteHTML writes a page that needs no other file, and runs no script.
func (r Report) WriteHTML(out io.Writer) error {
	parsed, err := template.New("report").Funcs(template.FuncMap{"verdict": Result.overall}).Parse(page)
	if err != nil {
		return err
	}
	return parsed.Execute(out, r)
}

// overall is a pass only if every check of every trial passed.
func (r Result) overall() Verdict {
	if r.Failure() != nil {
		return Fail
	}
	for _, trial := range r.Trials {
		if trial.verdict(rubrics) == NotScored {
			return NotScored
		}
	}
	return Pass
}
