// Package vision is the agent that puts a shopper's photos into words that a search can use.
package vision

import (
	"context"
	_ "embed" // for the prompt

	"golang.org/x/sync/errgroup"

	"github.com/troupe/troupe/internal/prompts"
	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/llm"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/pkg/shop"
)

//go:embed prompt.txt
var promptText string

// Prompt is the agent's built-in system text.
var Prompt = prompts.Prompt{Name: shop.Vision.Name, Text: promptText}

const (
	maxPhotos = 16
	maxTokens = 100
)

// Config sets up the agent.
type Config struct {
	// Ready, if set, is called once the agent is serving.
	Ready func()
	// Model must take images. If it is nil, every task fails with protocol.NoModel.
	Model *llm.Model
	// Prompts may be nil.
	Prompts *prompts.Library
}

// Run serves shop.Vision until ctx ends.
func Run(ctx context.Context, bus *agent.Bus, cfg Config) error {
	return agent.Serve(ctx, bus, shop.Vision, describer{cfg, bus}.describe, agent.OnReady(cfg.Ready))
}

type describer struct {
	Config
	bus *agent.Bus
}

func (d describer) describe(ctx context.Context, photos shop.Photos) (shop.Description, error) {
	if d.Model == nil {
		return shop.Description{}, protocol.Errorf(protocol.NoModel, "describing a photo needs a model, and none is set")
	}
	images, err := d.read(ctx, photos.Images)
	if err != nil {
		return shop.Description{}, err
	}
	prompt := d.Prompts.Text(ctx, Prompt)
	said, err := look(ctx, d.Model, llm.Request{
		Messages:    []llm.Message{llm.System(prompt), llm.User("What product is this?", images...)},
		MaxTokens:   maxTokens,
		Temperature: new(0.0),
	})
	return said.searchable(prompt), err
}

func (d describer) read(ctx context.Context, files []protocol.File) ([]llm.Image, error) {
	if len(files) == 0 || len(files) > maxPhotos {
		return nil, protocol.Errorf(protocol.Invalid, "images must name 1 to %d photos", maxPhotos)
	}
	images := make([]llm.Image, len(files))
	group, ctx := errgroup.WithContext(ctx)
	for i, file := range files {
		group.Go(func() error {
			data, err := d.bus.ReadFile(ctx, file)
			images[i] = llm.Image{MediaType: file.MediaType, Data: data}
			return err
		})
	}
	return images, group.Wait()
}
