package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/troupe/troupe/bench/internal/load"
	"github.com/troupe/troupe/internal/api"
	"github.com/troupe/troupe/internal/rig"
)

// oldestFile, beside a cached data folder, holds the id of one of its first conversations.
const oldestFile = "oldest"

func conversationsFolder(ctx context.Context, count int) (string, error) {
	return cached(fmt.Sprintf("conversations-%d", count), func(path string) error {
		return withServe(ctx, false, func(s *stage, server *rig.Process, _ *model) error {
			oldest, err := ask(ctx, server, api.Chat{Message: blendedMessage}, blended)
			if err != nil {
				return err
			}
			var made atomic.Int64
			_, err = load.Run(ctx, load.Order{InFlight: 64}, func(ctx context.Context) (err error) {
				for err == nil && made.Add(1) < int64(count) {
					_, err = ask(ctx, server, api.Chat{Message: blendedMessage}, blended)
				}
				return err
			})
			return errors.Join(err, server.Stop(ctx), os.CopyFS(filepath.Join(path, "data"), os.DirFS(s.path("data"))),
				os.WriteFile(filepath.Join(path, oldestFile), []byte(oldest.ConversationID), 0o600))
		})
	})
}

func restart(ctx context.Context, out *results) error {
	count := scaled(manyConversations)
	folder, err := conversationsFolder(ctx, count)
	if err != nil {
		return err
	}
	return onStage(func(s *stage) error {
		oldest, readErr := os.ReadFile(filepath.Join(folder, oldestFile))
		server, err := s.layOutServe(nil)
		if err = errors.Join(err, readErr, os.CopyFS(s.dir, os.DirFS(folder))); err != nil {
			return err
		}
		syscall.Sync()
		for _, after := range []string{"a clean stop", "SIGKILL"} {
			server.Kill()
			took, err := startUp(ctx, server)
			if err = errors.Join(err, readBack(ctx, server, string(oldest), 1)); err != nil {
				return err
			}
			out.alone(fmt.Sprintf("%d conversations, launch to first answer after %s", count, after), took, target{})
		}
		out.alone("Memory then", memory(), target{})
		if err := timeConsole(ctx, server, out, count); err != nil {
			return err
		}
		return out.timed("A new turn then, p50", 50, target{}, askBlended(ctx, server, api.Chat{Message: blendedMessage}))
	})
}

// timeConsole reads the console's list of conversations, of which there are at least count.
func timeConsole(ctx context.Context, server *rig.Process, out *results, count int) error {
	var list struct {
		Data    struct{ Total int }
		Partial bool
	}
	read := func(query string) func() error {
		return func() error {
			err := server.Client().Do(ctx, http.MethodGet, "/console/api/conversations"+query, nil, &list)
			if err == nil && !list.Partial && list.Data.Total < count {
				err = fmt.Errorf("the console lists %d conversations of %d", list.Data.Total, count)
			}
			return err
		}
	}
	start := time.Now()
	for list.Partial = true; list.Partial; { // each read waits for the digest for a while
		if err := read("")(); err != nil {
			return err
		}
	}
	out.alone("The console's first whole list", figure{time.Since(start).Seconds(), "s"}, target{})
	return errors.Join(out.timed("A page of it, p50", 20, target{}, read("")), out.timed("A search in it, p50", 20, target{}, read("?q=boots")))
}
