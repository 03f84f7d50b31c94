// Package turn is the benchmark turn, which every contender runs: plan, then three nodes in
// parallel, then a last one.
package turn

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"
	"time"
)

// The nodes that run alone.
const (
	Plan = "plan"
	Last = "last"
)

const messageBytes, resultBytes = 200, 1024

// Branches are the nodes that run in parallel. Each is given the plan, and Last their results, joined.
func Branches() []string { return []string{"one", "two", "three"} }

// Nodes are all five.
func Nodes() []string { return append(Branches(), Plan, Last) }

// Work is a node's whole job. Its 1 KiB result depends on all of its input, so the reply is right
// only if every node ran on this turn's data.
func Work(node, input string, wait time.Duration) string {
	time.Sleep(wait)
	sum := sha256.Sum256([]byte(node + input))
	return strings.Repeat(hex.EncodeToString(sum[:]), resultBytes/hex.EncodedLen(len(sum)))
}

// Ask runs one turn of a new conversation and returns its reply.
type Ask func(ctx context.Context, message string) (string, error)

// Checked asks a message that was never asked before, and checks the reply.
func (ask Ask) Checked(ctx context.Context) error {
	random := make([]byte, messageBytes/2)
	rand.Read(random)
	message := hex.EncodeToString(random)
	reply, err := ask(ctx, message)
	if err != nil {
		return err
	}
	plan, joined := Work(Plan, message, 0), ""
	for _, branch := range Branches() {
		joined += Work(branch, plan, 0)
	}
	if reply != Work(Last, joined, 0) {
		return fmt.Errorf("wrong reply: %.80q", reply)
	}
	return nil
}
