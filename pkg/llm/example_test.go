package llm_test

import (
	"context"
	"fmt"
	"net/http/httptest"

	"github.com/troupe/troupe/pkg/llm"
	"github.com/troupe/troupe/pkg/llm/llmtest"
)

func ExampleExtract() {
	server := httptest.NewServer(llmtest.Sequence(llmtest.Text(`{"city": "Oslo", "nights": 3}`)))
	defer server.Close()
	model := llm.New(llm.Config{BaseURL: server.URL + "/v1", Model: "any"})

	type stay struct {
		City   string `json:"city"`
		Nights *int   `json:"nights" jsonschema:"null unless the traveller says"`
	}
	got, err := llm.Extract[stay](context.Background(), model, llm.Request{Messages: []llm.Message{
		llm.System("Say where the traveller wants to stay."),
		llm.Data(map[string]string{"message": "Three nights in Oslo, please."}),
	}})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(got.City, *got.Nights)
	// Output: Oslo 3
}
