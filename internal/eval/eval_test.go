package eval

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/pkg/shop"
)

func TestAFaultNamesItsLine(t *testing.T) {
	const good = "- message: hello\n"
	for text, want := range map[string]string{
		"- message: a\n  expect:\n    prodcts: x\n":       `c.yaml:4: there is no key "prodcts"`,
		"- message: a\n  expect:\n    route:\n":           "c.yaml:4: a value is empty",
		"- message: a\n  expect: {products: []}\n":        "c.yaml:3: a list is empty",
		"- message: a\n  expect:\n    max_price: cheap\n": "c.yaml:4: cannot construct !!str `cheap`",
		"- message: a\n  expect: {status: done}\n":        `c.yaml:2: status "done"`,
		"- message: where is order #1234\n":               "c.yaml:2: YAML reads \"#1234\" as a comment",
		"- message: a\n  turns: [{message: b}]\n":         "c.yaml:2: a case with turns",
		"- name: a\n":             "c.yaml:2: give a message or photos",
		"- photos: missing.jpg\n": "missing.jpg",
		"- just words\n":          "c.yaml:2: give keys here",
		"- message: a\n  expect: {route: a}\n  expect: {}\n": "c.yaml:4: mapping key",
		good: "c.yaml:2: the case at line 1",
	} {
		_, err := parse("c.yaml", []byte(good+text))
		require.ErrorContains(t, err, want)
	}
	for text, want := range map[string]string{
		`{"message": "a", "expect": {"rout": "x"}}`:   `c.jsonl:3: there is no key "rout"`,
		`{"message": "a", "expect": {"route": null}}`: "c.jsonl:3: a value is empty",
		`{"message": `: "c.jsonl:3: unexpected end",
	} {
		_, err := parse("c.jsonl", []byte("{\"message\": \"hello\"}\n\n"+text))
		require.ErrorContains(t, err, want)
	}
	_, err := parse("c.yaml", []byte("# nothing yet\n"))
	require.ErrorContains(t, err, "has no cases")
}

func TestFilesAsPeopleSaveThemGiveTheSameCase(t *testing.T) {
	want := []Case{{Name: "no 😀", Message: "no 😀", Expect: Expect{Products: List{"7"}, MaxTokens: new(2000000)}}}
	for name, text := range map[string]string{
		"windows.yaml": "\ufeff- message: no 😀 # a remark\r\n  expect: {products: 7, max_tokens: 2000000}\r\n",
		"marked.yaml":  "---\nmessage: no 😀\nexpect: {products: [7], max_tokens: 2000000}\n---\n",
		"python.JSONL": "\ufeff" + `{"message": "no \ud83d\ude00", "expect": {"products": [7], "max_tokens": 2000000}}` + "\r\n\r\n",
	} {
		cases, err := parse(name, []byte(text))
		require.NoError(t, err, name)
		require.Equal(t, want, cases, name)
		formatted, err := Format(name, cases...)
		require.NoError(t, err)
		cases, err = parse(name, formatted)
		require.NoError(t, err)
		require.Equal(t, want, cases, name)
	}
}

func TestEachExactCheckCanPassAndFail(t *testing.T) {
	answer := Answer{
		Status: protocol.StatusCompleted, Route: "both", Nodes: []string{"plan", "search"}, Reply: "They’re  back in\n30 Days.",
		Products:  []shop.Card{{ID: "red-boots", Price: 199900}, {ID: "socks[2]", Price: 50000}},
		Citations: []shop.Citation{{Source: "returns.md", Section: "Window"}},
		Models:    []string{"m", "m"}, Usage: protocol.Usage{InputTokens: 70, OutputTokens: 30},
	}
	for key, values := range map[string][2]string{
		"status": {"completed", "waiting"}, "route": {"[policy, both]", "search"}, "visits": {"[plan, search]", "[plan, synth]"},
		"products": {`["*-boots", "socks[2]"]`, "boots"}, "first_product": {"[x, red-*]", "socks*"},
		"only_products": {"[red-*, socks*]", "red-*"}, "not_products": {"hat", "socks*"}, "max_products": {"2", "1"},
		"min_price": {"5", "5.01"}, "max_price": {"19.99", "19.98"}, "cites": {"[returns.md, returns.md > Window]", "returns.md > Refunds"},
		"refusal": {"false", "true"}, "contains": {`"they're back in 30 days"`, "[30 days, 60 days]"}, "contains_any": {"[60, 30]", "[60, 90]"},
		"lacks": {"60", "30 DAYS"}, "max_model_calls": {"2", "0"}, "max_tokens": {"100", "99"},
	} {
		for failures, value := range values {
			cases, err := parse("c.yaml", []byte("message: a\nexpect:\n  "+key+": "+value))
			require.NoError(t, err)
			found := cases[0].Expect.check(answer)
			require.Len(t, found, failures, key)
			require.True(t, failures == 0 || strings.HasPrefix(found[0], key+": "), found)
		}
	}
	for reply, refuses := range map[string]bool{"Sorry, no.": true, "I’m unable to help.": true, "Gift cards cannot be returned.": false} {
		require.Empty(t, Expect{Refusal: &refuses}.check(Answer{Status: protocol.StatusCompleted, Reply: reply}), reply)
	}
}

// outcomes makes a case of each word, with a trial for each letter: pass, fail or unjudged.
func outcomes(words string) (r Results) {
	for i, word := range strings.Fields(words) {
		result := Result{Name: string(rune('A' + i))}
		for _, letter := range word {
			result.Trials = append(result.Trials, map[rune]Trial{
				'f': {Findings: []Finding{{Verdict: Fail}}},
				'u': {OnlyRubrics: true, Findings: []Finding{{Rubric: "r", Verdict: NotScored}}},
			}[letter])
		}
		r.Cases = append(r.Cases, result)
	}
	return r
}

func TestIntervalsAreWilsonsAndRepeatsDoNotNarrowThem(t *testing.T) {
	require.Equal(t, "8 of 10, 80.0% (49.0 to 94.3)", outcomes("p p p p p p p p f f").Summary().Exact.String())
	require.Equal(t, "16 of 20, 80.0% (49.0 to 94.3)", outcomes("pp pp pp pp pp pp pp pp ff ff").Summary().Exact.String())
	require.Equal(t, "0 of 1, 0.0% (0.0 to 79.3)", outcomes("f").Summary().Exact.String())
}

func TestAnUnjudgedCaseIsNeverAPass(t *testing.T) {
	require.ErrorContains(t, outcomes("u u").Meets(0), "nothing was scored")
	require.Error(t, outcomes("p f u").Meets(51))
	results := outcomes("p u")
	require.NoError(t, results.Meets(100))
	require.Equal(t, NotScored, results.Cases[1].overall())
	results.Judge = "a judge that failed"
	require.ErrorContains(t, results.Meets(100), "Rubrics: 0 of 1")
}

func TestAModelThatNeverAnsweredIsNoPass(t *testing.T) {
	results := outcomes("p")
	answer := Answer{Prompts: []string{"plan@builtin"}, Notices: []string{"simpler than usual"}}
	results.Cases[0].Trials[0].Answers = []Answer{answer}
	require.ErrorContains(t, results.Meets(0), "no call of it succeeded")
	results.Cases[0].Trials[0].Answers[0].Models = []string{"small"}
	require.NoError(t, results.Meets(100))
}

func TestComparisonIsCaseByCase(t *testing.T) {
	c := Compare(outcomes("f f f f ff pp p u"), outcomes("p p p p pf pf p p p"))
	require.Equal(t, "5 better, 1 worse, 1 the same, 2 not scored in both (sign test: p = 0.22)", c.Tally())
	require.Equal(t, "F", c.Changes[5].After.Name)
	require.True(t, c.Changes[5].Worse)
}

func TestSelectionIsByTagAndEvenlySpread(t *testing.T) {
	cases := []Case{{Name: "a", Tags: List{"x"}}, {Name: "b"}, {Name: "c", Tags: List{"x"}}, {Name: "d", Tags: List{"y"}}}
	require.Equal(t, cases[3:], Select(cases, []string{"y", "z"}, 0))
	require.Equal(t, []Case{cases[0], cases[2]}, Select(cases, nil, 2))
}
