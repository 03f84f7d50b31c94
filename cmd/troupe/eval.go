package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/troupe/troupe/internal/eval"
)

type evalFlags struct {
	run                  eval.Config
	target               *evalTarget
	tags                 []string
	sample               int
	threshold            float64
	judge                string
	junit, html, results string
	against              struct {
		results, server, model string
		prompts                map[string]string
	}
}

func evalCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "eval FILE",
		Short: "Score a team's answers to a file of cases",
		Long: "Score a team's answers to a YAML or JSON Lines file of cases.\n" +
			"If no deployment is named or running, or a shop's files are given, it starts a private one.",
		Example: "  troupe eval evals/demo.yaml\n  troupe eval cases.yaml --catalog products.csv --policies policies/ --html report.html\n" +
			"  troupe eval cases.yaml --prompt synth=v2 --against-prompt synth=builtin --repeats 3",
		Args: cobra.ExactArgs(1),
	}
	flags := cmd.Flags()
	f := &evalFlags{target: addEvalTarget(flags)}
	flags.StringVar(&f.run.Team, "team", "", "`name` of the team, for cases that name none (default: shop)")
	flags.StringSliceVar(&f.tags, "tag", nil, "run only the cases with this `tag`; may repeat")
	flags.IntVar(&f.sample, "sample", 0, "run only so many cases, evenly spread")
	flags.IntVar(&f.run.Parallel, "parallel", 4, "cases to run at once")
	flags.IntVar(&f.run.Repeats, "repeats", 1, "times to run each case")
	flags.Float64Var(&f.threshold, "threshold", 100, "`percent` that must pass, or the command fails")
	flags.BoolVar(&f.run.Keep, "keep", false, "leave the cases' conversations in the deployment")
	flags.StringVar(&f.judge, "judge-model", "", "model that scores rubrics (default: --model)")
	flags.StringToStringVar(&f.run.Prompts, "prompt", nil, "pin a prompt, as `NAME=VERSION`; may repeat")
	flags.StringVar(&f.junit, "junit", "", "`file` to write JUnit XML to")
	flags.StringVar(&f.html, "html", "", "`file` to write a report to")
	flags.StringVar(&f.results, "results", "", "`file` to save the results in, as JSON")
	flags.StringVar(&f.against.results, "against-results", "", "compare with the results saved in this `file`")
	flags.StringVar(&f.against.server, "against-server", "", "compare with the gateway at this `address`, whose token is TROUPE_AGAINST_TOKEN")
	flags.StringVar(&f.against.model, "against-model", "", "compare with this chat `model`, in private deployments")
	flags.StringToStringVar(&f.against.prompts, "against-prompt", nil, "compare with this `NAME=VERSION`; may repeat")
	for _, other := range []string{"against-server", "against-model", "against-prompt"} {
		cmd.MarkFlagsMutuallyExclusive("against-results", other)
	}
	cmd.MarkFlagsMutuallyExclusive("against-server", "against-model")
	cmd.PreRunE = quietLogs
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return f.evaluate(cmd, args[0]) }
	cmd.AddCommand(evalAddCommand())
	return cmd
}

// cases also refuses, before anything is spent, the flags that would fail the run at its end.
func (f *evalFlags) cases(path string) ([]eval.Case, error) {
	const maxRepeats = 1000
	switch {
	case f.run.Parallel < 1 || f.run.Repeats < 1 || f.run.Repeats > maxRepeats || f.sample < 0:
		return nil, fmt.Errorf("--parallel and --sample must be 1 or more, and --repeats from 1 to %d", maxRepeats)
	case f.threshold != 0 && !(f.threshold > 1 && f.threshold <= 100):
		return nil, errors.New("--threshold is in percent: give 0, or a number above 1 and up to 100, such as 90")
	}
	cases, err := eval.Read(path)
	if err != nil {
		return nil, err
	}
	source, _ := os.Stat(path) // it was just read
	for _, output := range []string{f.junit, f.html, f.results} {
		if existing, err := os.Stat(output); err == nil && os.SameFile(existing, source) {
			return nil, fmt.Errorf("%s holds the cases; write to another file", output)
		} else if _, err = os.Stat(filepath.Dir(output)); err != nil {
			return nil, err
		}
	}
	if cases = eval.Select(cases, f.tags, f.sample); len(cases) == 0 {
		return nil, fmt.Errorf("no case in %s has any of the tags %q", path, f.tags)
	}
	return cases, nil
}

func (f *evalFlags) evaluate(cmd *cobra.Command, path string) error {
	cases, err := f.cases(path)
	if err != nil {
		return err
	}
	models := f.target.settings.Models
	models.Chat = cmp.Or(f.judge, models.Chat)
	f.run.Judge = models.Clients().Chat
	f.target.private = f.target.private || f.against.model != ""

	baseline, err := f.baseline(cmd, cases)
	if err != nil {
		return err
	}
	var report eval.Report
	if report.Results, err = score(cmd, cases, *f.target, f.run); err != nil {
		return err
	}
	if baseline.Cases != nil {
		report.Comparison = eval.Compare(baseline, report.Results)
	}
	return errors.Join(
		report.WriteText(cmd.OutOrStdout()),
		writeReport(f.junit, report.WriteJUnit), writeReport(f.html, report.WriteHTML), writeReport(f.results, report.WriteJSON),
		report.Meets(f.threshold),
	)
}

// baseline returns the results to compare with, which are empty if none are asked for.
func (f *evalFlags) baseline(cmd *cobra.Command, cases []eval.Case) (eval.Results, error) {
	target, cfg := *f.target, f.run
	switch {
	case f.against.results != "":
		return eval.ReadResults(f.against.results)
	case f.against.server != "":
		target.other = f.against.server
	case f.against.model != "":
		target.settings.Models.Chat = f.against.model
	case len(f.against.prompts) == 0:
		return eval.Results{}, nil
	}
	cfg.Prompts = f.against.prompts
	return score(cmd, cases, target, cfg)
}

func score(cmd *cobra.Command, cases []eval.Case, target evalTarget, cfg eval.Config) (eval.Results, error) {
	d, err := target.open(cmd.Context())
	if err != nil {
		return eval.Results{}, err
	}
	defer d.close()
	fmt.Fprintf(cmd.ErrOrStderr(), "Running %d cases against %s\n", len(cases), d.label)
	cfg.Client, cfg.Progress = d.client, progress(cmd.ErrOrStderr(), len(cases)*cfg.Repeats)
	results, err := eval.Run(cmd.Context(), cases, cfg)
	results.Label = d.label
	return results, err
}

func writeReport(path string, write func(io.Writer) error) error {
	if path == "" {
		return nil
	}
	var text bytes.Buffer
	if err := write(&text); err != nil {
		return err
	}
	return os.WriteFile(path, text.Bytes(), 0o600)
}
