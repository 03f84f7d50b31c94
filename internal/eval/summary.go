package eval

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/troupe/troupe/pkg/protocol"
)

// Rate counts trials by verdict.
type Rate struct {
	Name                      string
	Passed, Failed, NotScored int
	// cases is how many cases the scored trials are of.
	cases int
}

func (r *Rate) add(result Result, k kind) {
	before := r.Scored()
	for _, trial := range result.Trials {
		switch trial.verdict(k) {
		case Pass:
			r.Passed++
		case Fail:
			r.Failed++
		case NotScored:
			r.NotScored++
		}
	}
	if r.Scored() > before {
		r.cases++
	}
}

// Scored is how many trials passed or failed.
func (r Rate) Scored() int { return r.Passed + r.Failed }

func (r Rate) share() float64 { return float64(r.Passed) / float64(r.Scored()) }

// interval is Wilson's, at 95%. Its sample is the cases: repeats of one are not independent evidence.
func (r Rate) interval() (low, high float64) {
	const z = 1.959964
	p, n := r.share(), float64(r.cases)
	centre, margin := p+z*z/(2*n), z*math.Sqrt(p*(1-p)/n+z*z/(4*n*n))
	return max(0, (centre-margin)/(1+z*z/n)), min(1, (centre+margin)/(1+z*z/n))
}

func (r Rate) String() string {
	if r.Scored() == 0 {
		return fmt.Sprintf("%d not scored", r.NotScored)
	}
	low, high := r.interval()
	text := fmt.Sprintf("%d of %d, %.1f%% (%.1f to %.1f)", r.Passed, r.Scored(), 100*r.share(), 100*low, 100*high)
	if r.NotScored > 0 {
		text += fmt.Sprintf("; %d not scored", r.NotScored)
	}
	return text
}

// Summary is a run's figures.
type Summary struct {
	Exact, Rubrics Rate
	// Tags has the rate of the exact checks for each tag.
	Tags              []Rate
	Turns, ModelCalls int
	// Noticed counts the turns with a notice, such as those in which rules stood in for a model.
	Noticed           int
	Median, P95       time.Duration
	Usage, JudgeUsage protocol.Usage
	Models, Prompts   []string
}

// Summary adds the results up.
func (r Results) Summary() Summary {
	s := Summary{Exact: Rate{Name: string(exact)}, Rubrics: Rate{Name: string(rubrics)}}
	tags := map[string]*Rate{}
	var latencies []time.Duration
	for _, result := range r.Cases {
		s.Exact.add(result, exact)
		s.Rubrics.add(result, rubrics)
		for _, tag := range result.Tags {
			if tags[tag] == nil {
				tags[tag] = &Rate{Name: tag}
			}
			tags[tag].add(result, exact)
		}
		for _, trial := range result.Trials {
			s.JudgeUsage = s.JudgeUsage.Plus(trial.JudgeUsage)
			for _, a := range trial.Answers {
				s.Usage, s.Noticed = s.Usage.Plus(a.Usage), s.Noticed+min(1, len(a.Notices))
				s.Models, s.Prompts = append(s.Models, a.Models...), append(s.Prompts, a.Prompts...)
				if a.Status != "" {
					latencies = append(latencies, a.Latency)
				}
			}
		}
	}
	for _, tag := range slices.Sorted(maps.Keys(tags)) {
		if tags[tag].Scored() > 0 {
			s.Tags = append(s.Tags, *tags[tag])
		}
	}
	s.Turns, s.ModelCalls = len(latencies), len(s.Models)
	s.Models, s.Prompts = slices.Compact(slices.Sorted(slices.Values(s.Models))), slices.Compact(slices.Sorted(slices.Values(s.Prompts)))
	if slices.Sort(latencies); s.Turns > 0 {
		s.Median, s.P95 = latencies[(s.Turns-1)/2], latencies[(s.Turns*95+99)/100-1]
	}
	return s
}

// modelFailed reports whether tasks had prompts for a model, and fell back every time.
func (s Summary) modelFailed() bool { return len(s.Prompts) > 0 && s.ModelCalls == 0 && s.Noticed > 0 }

// Meets returns an error if either rate is below the threshold, in percent, or if the model that
// was to be scored never answered. Once a judge is set,
// rubrics that it could not score count against it.
func (r Results) Meets(threshold float64) error {
	s := r.Summary()
	if s.modelFailed() {
		return errors.New("a model is set, but no call of it succeeded: these figures are those of the rules alone")
	}
	if r.Judge == "" {
		s.Rubrics.NotScored = 0
		if s.Exact.Scored() == 0 {
			return errors.New("nothing was scored: the cases have only rubrics, so name a judge with --judge-model")
		}
	}
	for _, rate := range []Rate{s.Exact, s.Rubrics} {
		if all := rate.Scored() + rate.NotScored; float64(100*rate.Passed) < threshold*float64(all) {
			return fmt.Errorf("%s: %d of %d passed, below the threshold of %g%%", rate.Name, rate.Passed, all, threshold)
		}
	}
	return nil
}
