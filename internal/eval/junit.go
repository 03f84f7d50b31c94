package eval

import (
	"encoding/xml"
	"fmt"
	"io"
)

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Skipped  int         `xml:"skipped,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Time    string        `xml:"time,attr"`
	Failure *junitMessage `xml:"failure"`
	Skipped *junitMessage `xml:"skipped"`
}

type junitMessage struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// WriteJUnit writes a suite for the exact checks and one for the rubrics, with a test for each trial.
func (r Results) WriteJUnit(out io.Writer) error {
	document := struct {
		XMLName xml.Name     `xml:"testsuites"`
		Suites  []junitSuite `xml:"testsuite"`
	}{}
	for _, k := range kinds {
		suite := junitSuite{Name: string(k)}
		for _, result := range r.Cases {
			for i, trial := range result.Trials {
				name := result.Name
				if len(result.Trials) > 1 {
					name = fmt.Sprintf("%s (trial %d)", name, i+1)
				}
				suite.add(name, trial, k)
			}
		}
		if suite.Tests > 0 {
			document.Suites = append(document.Suites, suite)
		}
	}
	text, err := xml.MarshalIndent(document, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(out, "%s%s\n", xml.Header, text)
	}
	return err
}

func (s *junitSuite) add(name string, trial Trial, k kind) {
	verdict := trial.verdict(k)
	if verdict == "" {
		return
	}
	seconds := 0.0
	for _, a := range trial.Answers {
		seconds += a.Latency.Seconds()
	}
	test := junitCase{Name: name, Class: s.Name, Time: fmt.Sprintf("%.3f", seconds)}
	for _, finding := range trial.findings(k) {
		if verdict == Fail && finding.Verdict == Fail {
			test.Failure, s.Failures = &junitMessage{finding.String(), trial.account()}, s.Failures+1
			break
		} else if verdict == NotScored && finding.Verdict == NotScored {
			test.Skipped, s.Skipped = &junitMessage{Message: finding.String()}, s.Skipped+1
			break
		}
	}
	s.Tests, s.Cases = s.Tests+1, append(s.Cases, test)
}
