package app

import (
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// DataFolder is where `troupe serve` keeps its streams and its tokens.
type DataFolder string

const (
	adminTokenFile = "admin-token"
	natsTokenFile  = "nats-token"
)

func (d DataFolder) path(name string) string { return filepath.Join(string(d), name) }

// AdminToken returns the operator's token that `troupe serve` made, or "".
func (d DataFolder) AdminToken() string { return d.read(adminTokenFile) }

func (d DataFolder) read(name string) string {
	data, _ := os.ReadFile(d.path(name)) // a file that cannot be read holds no token
	return strings.TrimSpace(string(data))
}

// secret returns a kept token, and makes it on first use.
func (d DataFolder) secret(name string) (string, error) {
	if token := d.read(name); token != "" {
		return token, nil
	}
	token := rand.Text()
	err := os.MkdirAll(string(d), 0o700)
	if err == nil {
		err = os.WriteFile(d.path(name), []byte(token+"\n"), 0o600)
	}
	if err != nil {
		return "", fmt.Errorf("keep a token in the data folder: %w", err)
	}
	return token, nil
}
