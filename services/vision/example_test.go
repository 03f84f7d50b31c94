package vision_test

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"log"
	"net/http/httptest"

	"github.com/troupe/troupe/internal/natsd/natsdtest"
	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/llm"
	"github.com/troupe/troupe/pkg/llm/llmtest"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/pkg/shop"
	"github.com/troupe/troupe/services/vision"
)

// A scripted model stands in for one that sees.
func Example() {
	ctx, bus, stop := natsdtest.Deployment() // elsewhere: agent.Connect
	defer stop()
	server := httptest.NewServer(llmtest.Sequence(llmtest.JSON(shop.Description{Kind: "hiking boots", Details: "brown leather"})))
	defer server.Close()
	model := llm.New(llm.Config{BaseURL: server.URL, Model: "scripted"})
	natsdtest.Start(func(ready func()) error {
		return vision.Run(ctx, bus, vision.Config{Model: model, Ready: ready})
	})

	var picture bytes.Buffer
	if err := jpeg.Encode(&picture, image.NewGray(image.Rect(0, 0, 64, 64)), nil); err != nil {
		log.Fatal(err)
	}
	file, err := bus.PutFile(ctx, "conversation", "image/jpeg", picture.Bytes())
	if err != nil {
		log.Fatal(err)
	}
	description, err := agent.Call(ctx, bus, shop.Vision, shop.Photos{Images: []protocol.File{file}})
	fmt.Println(description.Kind, err)
	// Output: hiking boots <nil>
}
