package journal

import (
	"context"
	"errors"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/troupe/troupe/pkg/protocol"
)

// markerTTL outlasts any supervisor that might still try to write to an erased conversation.
const markerTTL = "168h"

// Erase overwrites and removes a conversation's records and files. It first appends a marker with
// no content, which hides the conversation and refuses any further write. If it is interrupted,
// calling it again finishes the job.
func (j *Journal) Erase(ctx context.Context, conversation string) error {
	marker, err := j.markErased(ctx, conversation)
	if outOfSpace(err) { // the marker needs room that only erasing can make
		if err = j.eraseChains(ctx, conversation, 0); err == nil {
			marker, err = j.markErased(ctx, conversation)
		}
		if outOfSpace(err) {
			return nil // nothing is left, and nothing can be written
		}
	}
	if err != nil {
		return err
	}
	return j.eraseChains(ctx, conversation, marker.Seq)
}

func (j *Journal) eraseChains(ctx context.Context, conversation string, marker uint64) error {
	for _, chain := range []string{j.allInputs(conversation), j.bus.Subjects().Log(conversation)} {
		if err := j.eraseChain(ctx, chain, marker); err != nil {
			return protocol.Errorf(protocol.Unavailable, "erase the conversation: %w", err)
		}
	}
	return nil
}

func (j *Journal) markErased(ctx context.Context, conversation string) (Entry, error) {
	for {
		head, err := j.LastLog(ctx, conversation)
		if err != nil || head.Erased() {
			return head, err
		}
		msg := nats.NewMsg(j.bus.Subjects().Log(conversation))
		msg.Header.Set(jetstream.MsgTTLHeader, markerTTL)
		record := protocol.Record{Prev: head.Seq, Turn: head.Turn, Events: []protocol.Event{{Kind: protocol.Erased, At: time.Now()}}}
		marker, err := j.append(ctx, msg, msg.Subject, Entry{Conversation: conversation, Record: record})
		if !errors.Is(err, ErrConflict) {
			return marker, err
		}
	}
}

// eraseChain goes by subject rather than by link, since an earlier try may have broken the links.
func (j *Journal) eraseChain(ctx context.Context, chain string, marker uint64) error {
	for seq := uint64(0); ; {
		msg, err := j.stream.GetMsg(ctx, seq+1, jetstream.WithGetMsgSubject(chain))
		if errors.Is(err, jetstream.ErrMsgNotFound) {
			return nil
		} else if err != nil {
			return err
		}
		if seq = msg.Sequence; seq == marker {
			return nil
		}
		// A record that can no longer be read is removed all the same.
		entry, err := j.Decode(ctx, seq, msg.Data)
		if protocol.CodeOf(err) == protocol.Unavailable {
			return err
		}
		for _, file := range entry.files() {
			if err := j.bus.DeleteFile(ctx, file); err != nil {
				return err
			}
		}
		if err := j.stream.SecureDeleteMsg(ctx, seq); err != nil {
			if _, gone := j.stream.GetMsg(ctx, seq); !errors.Is(gone, jetstream.ErrMsgNotFound) {
				return err
			}
		}
	}
}

// DeleteUnnamed deletes those of the files that none of the conversation's inputs names.
func (j *Journal) DeleteUnnamed(ctx context.Context, conversation string, files []protocol.File) error {
	inputs, err := j.InputsSince(ctx, conversation, 1)
	if err != nil && !errors.Is(err, ErrNoConversation) {
		return err
	}
	named := map[string]bool{}
	for _, input := range inputs {
		for _, file := range input.files() {
			named[file.Name] = true
		}
	}
	for _, file := range files {
		if !named[file.Name] {
			if err := j.bus.DeleteFile(ctx, file); err != nil {
				return err
			}
		}
	}
	return nil
}

func (e Entry) files() (files []protocol.File) {
	if message := e.Last().Message; message != nil {
		files = append(files, message.Images...)
	}
	if e.contentRef != "" {
		files = append(files, protocol.File{Name: e.contentRef})
	}
	return files
}
