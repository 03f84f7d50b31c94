package vision

import (
	"context"
	"encoding/json"
	"regexp"

	"github.com/troupe/troupe/pkg/llm"
)

// sighting is what the model says. It describes before it names, which small models need.
type sighting struct {
	Details string `json:"details"`
	Kind    string `json:"kind"`
}

var schema = llm.Schema[sighting]()

// look asks the model. Small ones ramble until they are cut off, and do so again if asked again,
// but name the product first. So only an answer with no details at all is sent for repair.
func look(ctx context.Context, model *llm.Model, req llm.Request) (sighting, error) {
	req.Schema = schema
	res, err := model.Chat(ctx, req)
	if err != nil {
		return sighting{}, err
	}
	details, described := field(res.Text, detailsField)
	kind, named := field(res.Text, kindField)
	switch {
	case described && named:
		return sighting{details, kind}, nil
	case described && res.Truncated:
		return sighting{details, firstKind(plainWords(details, maxDetailWords))}, nil
	}
	return llm.Extract[sighting](ctx, model, req)
}

// openString is a JSON string whose end may be missing.
const openString = `\s*:\s*("(?:[^"\\\n]|\\[^u]|\\u\w{4})*)`

var detailsField, kindField = regexp.MustCompile(`"details"` + openString), regexp.MustCompile(`"kind"` + openString)

func field(text string, named *regexp.Regexp) (value string, ok bool) {
	found := named.FindStringSubmatch(text)
	ok = found != nil && json.Unmarshal([]byte(found[1]+`"`), &value) == nil
	return value, ok
}
