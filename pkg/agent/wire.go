package agent

import (
	"context"

	"github.com/nats-io/nuid"

	"github.com/troupe/troupe/internal/codec"
	"github.com/troupe/troupe/pkg/protocol"
)

const (
	// inlineLimit keeps a message well inside NATS's default payload limit of 1 MiB.
	inlineLimit = 512 << 10
	// MaxContent is the most bytes of JSON that one request, reply or record may hold.
	MaxContent = 64 << 20
)

// Encode returns a message's bytes for the bus, with its version, and its id and sender if they
// are empty. Content, which must be valid JSON, goes by reference if it is large: for good if the
// message is a journal record, and otherwise for ten minutes.
func (b *Bus) Encode(ctx context.Context, m protocol.AgentMessage) ([]byte, error) {
	m.Version = protocol.Version
	if m.ID == "" {
		m.ID = nuid.Next()
	}
	if m.From == "" {
		m.From = b.name
	}
	content := m.Content
	m.Content = nil
	if len(content) > MaxContent {
		return nil, protocol.Errorf(protocol.TooLarge, "%d bytes of content are past the limit of %d", len(content), MaxContent)
	}
	if len(content) > inlineLimit {
		// Transit files expire, so an older one with the same bytes must not stand in.
		owner := transitBucket + "/" + m.ID
		if m.Kind == protocol.KindRecord {
			owner = recordsBucket + "/" + m.Conversation
		}
		file, err := b.PutFile(ctx, owner, "application/json", content)
		if err != nil {
			return nil, err
		}
		m.ContentRef, content = file.Name, nil
	}
	envelope, err := codec.Marshal(&m)
	if err != nil || len(content) == 0 {
		return envelope, err
	}
	// Splicing spares the encoder a second pass over the content.
	const key = `,"content":`
	data := make([]byte, 0, len(envelope)+len(key)+len(content))
	data = append(append(data, envelope[:len(envelope)-1]...), key...)
	return append(append(data, content...), '}'), nil
}

// Decode reads a message, and fetches content that went by reference. With an error, the message
// holds whatever could be read.
func (b *Bus) Decode(ctx context.Context, data []byte) (protocol.AgentMessage, error) {
	var m protocol.AgentMessage
	if err := codec.Unmarshal(data, &m); err != nil {
		return m, protocol.Errorf(protocol.Invalid, "not an AgentMessage: %w", err)
	}
	if m.Version != protocol.Version {
		return m, protocol.Errorf(protocol.Invalid, `the message has format version ("v") %d, and this build reads %d`, m.Version, protocol.Version)
	}
	var err error
	if m.ContentRef != "" {
		m.Content, err = b.ReadFile(ctx, protocol.File{Name: m.ContentRef})
	}
	return m, err
}

// Publish encodes a message with the given content and sends it without waiting.
func (b *Bus) Publish(ctx context.Context, subject string, m protocol.AgentMessage, content any) error {
	var err error
	if content != nil {
		if m.Content, err = codec.Marshal(content); err != nil {
			return err
		}
	}
	data, err := b.Encode(ctx, m)
	if err != nil {
		return err
	}
	return b.conn.Publish(subject, data)
}
