//go:build live

package vision_test

import (
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/photo"
	"github.com/troupe/troupe/pkg/llm"
)

func TestLiveModelNamesATent(t *testing.T) {
	name := os.Getenv("TROUPE_VISION_MODEL")
	data, err := os.ReadFile("../../../shared/data/contoso/photos/1-1.jpg")
	if name == "" || err != nil {
		t.Skip("needs TROUPE_VISION_MODEL, and ../shared/data beside the checkout")
	}
	data, err = photo.Prepare(data)
	require.NoError(t, err)
	model := llm.New(llm.Config{BaseURL: os.Getenv("OPENAI_BASE_URL"), APIKey: os.Getenv("OPENAI_API_KEY"), Model: name, Timeout: 3 * time.Minute})
	got, err := start(t, model)(string(data))
	require.NoError(t, err)
	t.Logf("%+v", got)
	require.Regexp(t, `(?i)tent`, got.Kind+" "+got.Details)
}
