package api

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
)

// Client calls a gateway.
type Client struct {
	// Server is the gateway's address, such as http://127.0.0.1:8080.
	Server string
	// Token is the operator's token or a chat key. It may be empty.
	Token string
}

// ConversationPath is where a gateway serves a conversation.
func ConversationPath(id string) string { return "/v1/conversations/" + url.PathEscape(id) }

// Do sends in, unless it is nil, as JSON, and decodes the answer into out, unless that is nil.
// A refusal is a *Problem.
func (c Client) Do(ctx context.Context, method, path string, in, out any) error {
	var body io.Reader
	if in != nil {
		encoded, err := json.Marshal(in)
		if err != nil {
			return err
		}
		body = bytes.NewReader(encoded)
	}
	response, err := c.send(ctx, method, path, body, http.Header{"Content-Type": {"application/json"}})
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if out == nil {
		return nil
	}
	return json.NewDecoder(response.Body).Decode(out)
}

func (c Client) send(ctx context.Context, method, path string, body io.Reader, header http.Header) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, method, strings.TrimSuffix(c.Server, "/")+path, body)
	if err != nil {
		return nil, fmt.Errorf("the gateway's address %q: %w", c.Server, err)
	}
	request.Header = header
	if c.Token != "" {
		request.Header.Set("Authorization", "Bearer "+c.Token)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, fmt.Errorf("no gateway answers at %s (start one with `troupe serve`, or name another with --server): %w", c.Server, errors.Unwrap(err))
	}
	if response.StatusCode < http.StatusBadRequest {
		return response, nil
	}
	defer response.Body.Close()
	problem := &Problem{Status: response.StatusCode, Detail: c.Server + " answered " + response.Status}
	_ = json.NewDecoder(response.Body).Decode(problem) // a proxy's error page has no more to say
	return nil, problem
}
