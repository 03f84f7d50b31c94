package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/troupe/troupe/bench/internal/load"
	"github.com/troupe/troupe/internal/api"
	"github.com/troupe/troupe/internal/rig"
	"github.com/troupe/troupe/pkg/shop"
)

// The sizes of the large inputs.
const manyConversations, manyProducts, manyPages = 100_000, 500_000, 1000

func wideRows() []row {
	return []row{
		{"cold-start", "`troupe serve` on an empty folder", coldStart},
		{"restart", "a restart with 100,000 conversations, and the console on them", restart},
		{"long", "the 500th turn of a conversation, and reading it", longConversation},
		{"catalog", "a load of 500,000 products", bigCatalog},
		{"policies", "a load of 1,000 policy pages", manyPolicies},
		{"photo", "an 8 MB photo", bigPhoto},
		{"doors", "each door beside pkg/client, on a small and a large shop", doors},
		{"python", "an agent written with the Python package", pythonAgent},
		{"blended", "a photo, search and policy turn on a 400 ms model", quickModel},
		{"soak", "memory and latency over a long run", soak},
	}
}

// makeWideInputs makes those that take long, which their rows would otherwise do.
func makeWideInputs(ctx context.Context) error {
	_, catalogErr := catalogFile(scaled(manyProducts))
	_, err := conversationsFolder(ctx, scaled(manyConversations))
	return errors.Join(catalogErr, err)
}

// startUp times a server from its launch to its first answer.
func startUp(ctx context.Context, server *rig.Process) (figure, error) {
	start := time.Now()
	err := rig.Start(ctx, server)
	if err == nil {
		_, err = ask(ctx, server, api.Chat{Message: "Do you have hiking boots?"}, whole)
	}
	return figure{load.MillisSince(start), "ms"}, err
}

func coldStart(ctx context.Context, out *results) error {
	var millis, mebibytes []float64
	for range *rounds {
		err := onStage(func(s *stage) error {
			server, err := s.layOutServe(nil)
			if err != nil {
				return err
			}
			took, err := startUp(ctx, server)
			millis, mebibytes = append(millis, took.value), append(mebibytes, memory().value)
			return err
		})
		if err != nil {
			return err
		}
	}
	out.alone("Launch to first answer, empty folder", figure{median(millis), "ms"}, target{})
	out.alone("Memory then", figure{median(mebibytes), "MiB"}, target{})
	return nil
}

func readBack(ctx context.Context, server *rig.Process, id string, turns int) error {
	var read api.Conversation
	if err := server.Client().Do(ctx, http.MethodGet, "/v1/conversations/"+id, nil, &read); err != nil {
		return err
	}
	if len(read.Turns) != turns {
		return fmt.Errorf("the conversation has %d turns, not %d", len(read.Turns), turns)
	}
	return blended(read.Turns[turns-1])
}

func longConversation(ctx context.Context, out *results) error {
	const compared = 9
	turns := scaled(500)
	return withServe(ctx, false, func(_ *stage, server *rig.Process, _ *model) error {
		chat := api.Chat{Message: blendedMessage}
		first := askBlended(ctx, server, chat)
		next := func() error {
			turn, err := ask(ctx, server, chat, blended)
			chat.ConversationID = turn.ConversationID
			return err
		}
		if _, err := timeEach(turns-compared, next); err != nil {
			return err
		}
		took, err := timeEach(compared, next, first)
		if err != nil {
			return err
		}
		out.ratio(fmt.Sprintf("Turns %d to %d of a conversation, p50", turns-compared+1, turns), took[0], "a first turn", took[1], target{})
		return out.timed("Reading it whole", 5, target{}, func() error { return readBack(ctx, server, chat.ConversationID, turns) })
	})
}

// loadInto times `troupe load` against a running server.
func loadInto(server *rig.Process, out *results, what string, args ...string) error {
	start := time.Now()
	peak, err := peakMemory(func() error {
		_, err := runCLI(server, append([]string{"load"}, args...)...)
		return err
	})
	if err == nil {
		out.alone("`troupe load`, "+what, figure{time.Since(start).Seconds(), "s"}, target{})
		out.alone("Peak memory, server and command", peak, target{})
	}
	return err
}

func bigCatalog(ctx context.Context, out *results) error {
	count := scaled(manyProducts)
	file, err := catalogFile(count)
	if err != nil {
		return err
	}
	return withServe(ctx, false, func(_ *stage, server *rig.Process, _ *model) error {
		if err := loadInto(server, out, fmt.Sprintf("%d products", count), "--catalog", file); err != nil {
			return err
		}
		g := newGenerator()
		byName := func() error {
			name := coined(g.IntN(count))
			return search(ctx, server, name, name)
		}
		byKind := func() error {
			kind := g.pick(kinds)
			return search(ctx, server, g.pick(qualities)+" "+kind, kind)
		}
		if err := errors.Join(out.timed("Search by name, p50", 100, target{}, byName), out.timed("Search by kind, p50", 100, target{}, byKind), server.Stop(ctx)); err != nil {
			return err
		}
		took, err := startUp(ctx, server)
		if err == nil {
			out.alone("Launch to first answer with that shop", took, target{})
		}
		return err
	})
}

// search checks that the best match has the wanted words in its title.
func search(ctx context.Context, server *rig.Process, query, wanted string) error {
	var found api.Products
	if err := server.Client().Do(ctx, http.MethodGet, "/v1/products?q="+url.QueryEscape(query), nil, &found); err != nil {
		return err
	}
	if len(found.Products) == 0 || !strings.Contains(found.Products[0].Title, wanted) {
		return fmt.Errorf("a search for %q found %+v", query, found)
	}
	return nil
}

func manyPolicies(ctx context.Context, out *results) error {
	count := scaled(manyPages)
	catalog, catalogErr := catalogFile(smallCatalog)
	folder, err := policyFolder(count)
	if err = errors.Join(err, catalogErr); err != nil {
		return err
	}
	return withServe(ctx, false, func(_ *stage, server *rig.Process, _ *model) error {
		if _, err := runCLI(server, "load", "--catalog", catalog); err != nil {
			return err
		}
		if err := loadInto(server, out, fmt.Sprintf("%d policy pages", count), "--policies", folder); err != nil {
			return err
		}
		g := newGenerator()
		return out.timed("A turn that must cite one of them, p50", 100, target{}, func() error {
			maker := coined(1 + g.IntN(count-1))
			_, err := ask(ctx, server, api.Chat{Message: "How long is the warranty on " + maker + " goods?"}, func(turn api.Turn) error {
				if !slices.ContainsFunc(turn.Citations, func(c shop.Citation) bool { return strings.HasSuffix(c.Source, maker+".md") }) {
					return fmt.Errorf("the reply to %q does not cite %s.md: %q", turn.Message, maker, turn.Reply)
				}
				return whole(turn)
			})
			return err
		})
	})
}

func bigPhoto(ctx context.Context, out *results) error {
	large, small := largePhoto(), smallPhoto()
	return withServe(ctx, true, func(_ *stage, server *rig.Process, _ *model) error {
		took, err := timeEach(5, askBlended(ctx, server, photoChat(large)), askBlended(ctx, server, photoChat(small)))
		if err == nil {
			work := fmt.Sprintf("A turn with a %.1f MB photo, on a model that takes no time", float64(len(large))/1e6)
			out.ratio(work, took[0], fmt.Sprintf("%d kB", len(small)/1000), took[1], target{})
		}
		return err
	})
}

func quickModel(ctx context.Context, out *results) error {
	return withServe(ctx, true, func(_ *stage, server *rig.Process, m *model) error {
		m.pace.Store(&pace{firstToken: 400 * time.Millisecond})
		return out.timed("A photo, search and policy turn, 400 ms a model call", 5, below(1000), askBlended(ctx, server, photoChat(smallPhoto())))
	})
}
