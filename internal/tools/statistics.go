package tools

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/montanaflynn/stats"

	"github.com/troupe/troupe/pkg/team"
)

const mostValues = 100_000

type sample struct {
	Values []float64 `json:"values" jsonschema:"The numbers to describe."`
	Paired []float64 `json:"paired,omitempty" jsonschema:"As many other numbers, such as years, to correlate the values with and fit a line against."`
}

func statisticsTool() team.Tool {
	return team.NewTool("statistics", "Describe a list of numbers: count, sum, mean, median, extremes, quartiles and standard deviation. "+
		"With a paired list, also their correlation and the least-squares line.", statistics)
}

func statistics(_ context.Context, args sample) (team.Result, error) {
	values, paired := stats.Float64Data(args.Values), stats.Float64Data(args.Paired)
	switch {
	case len(values) == 0 || len(values) > mostValues:
		return team.Result{}, invalid("give from 1 to %d values", mostValues)
	case len(paired) > 0 && len(paired) != len(values):
		return team.Result{}, invalid("values has %d numbers and paired has %d: they must be as many", len(values), len(paired))
	}
	lines := []string{fmt.Sprintf("count: %d", len(values))}
	add := func(name string, figure func() (float64, error)) {
		text := "undefined"
		if x, err := figure(); err == nil && finite(x) {
			text = fmt.Sprintf("%.12g", x)
		}
		lines = append(lines, name+": "+text)
	}
	add("sum", values.Sum)
	add("mean", values.Mean)
	add("median", values.Median)
	add("min", values.Min)
	add("max", values.Max)
	add("first quartile", func() (float64, error) { return values.Percentile(25) })
	add("third quartile", func() (float64, error) { return values.Percentile(75) })
	add("standard deviation (sample)", values.StandardDeviationSample)
	add("standard deviation (population)", values.StandardDeviationPopulation)
	if len(paired) > 0 {
		if !varies(values) || !varies(paired) {
			lines = append(lines, "correlation: undefined, since one list does not vary")
		} else {
			// These fail only on lists that are empty or unequal.
			covariance, _ := values.Covariance(paired)
			variance, _ := paired.SampleVariance()
			meanX, _ := paired.Mean()
			meanY, _ := values.Mean()
			slope := covariance / variance
			add("correlation (Pearson)", func() (float64, error) { return values.Correlation(paired) })
			add("slope (values for each unit of paired)", func() (float64, error) { return slope, nil })
			add("intercept", func() (float64, error) { return meanY - slope*meanX, nil })
		}
	}
	return team.Result{Text: strings.Join(lines, "\n")}, nil
}

func varies(values []float64) bool { return slices.Min(values) != slices.Max(values) }
