//go:build unix

// Package rig runs Troupe as it is deployed: real NATS servers, and each service in a process of
// its own, which can be killed, frozen and cut off. Everything listens on loopback.
//
//	binaries, err := rig.Build(dir)
//	r, err := rig.New(rig.Config{Binaries: binaries, Dir: dir, Nodes: 3})
//	defer r.Close()
//	err = r.Up(ctx, 2, "--demo") // NATS, the shop, and two copies of each service
//	r.Copies("supervisor")[0].Kill()
//	turn, err := r.Copies("gateway")[1].Client().Stream(ctx, api.Chat{Message: "a tent"}, show)
package rig

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/troupe/troupe/internal/api"
	"github.com/troupe/troupe/internal/app"
	"github.com/troupe/troupe/pkg/agent"
)

// AdminToken is the operator's token in every rig.
const AdminToken = "operator-of-the-rig"

// Config describes a deployment.
type Config struct {
	Binaries Binaries
	// Dir is an existing folder for data and logs. It is left in place.
	Dir string
	// Nodes is the number of NATS servers, and of copies of each stream. Zero is for Serve alone.
	Nodes int
	// MaxFileStore, if set, is the size of each server's disk in bytes.
	MaxFileStore int64
	// Links sends every connection to a NATS server through a Link.
	Links bool
	// Env holds NAME=value pairs for every troupe process. None is inherited.
	Env []string
}

// Rig is a deployment. Adding processes to it is not safe for concurrent use.
type Rig struct {
	// NATS are the servers. Every write is synced to disk.
	NATS []*Process

	cfg       Config
	nodes     []node
	processes []*Process
	copies    map[string][]*Process
	links     []*Link
}

// New lays out a deployment, and starts nothing.
func New(cfg Config) (*Rig, error) {
	r := &Rig{cfg: cfg, copies: map[string][]*Process{}}
	if err := r.planNATS(); err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

// Close kills every process and closes every link.
func (r *Rig) Close() {
	for _, p := range slices.Backward(r.processes) {
		p.Kill()
	}
	for _, link := range r.links {
		link.close()
	}
}

// Roles are the services of a whole shop.
func Roles() []string { return append([]string{app.Gateway}, app.ShopRoles()...) }

// Up starts NATS, runs `troupe load` with the given arguments, and starts copies of all Roles.
func (r *Rig) Up(ctx context.Context, copies int, load ...string) error {
	if err := Start(ctx, r.NATS...); err != nil {
		return err
	}
	if err := r.Load(ctx, load...); err != nil {
		return err
	}
	var services []*Process
	for _, role := range slices.Repeat(Roles(), copies) {
		p, err := r.Add(role)
		if err != nil {
			return err
		}
		services = append(services, p)
	}
	return Start(ctx, services...)
}

// Add lays out one more copy of a role, with further NAME=value pairs, and does not start it.
func (r *Rig) Add(role string, env ...string) (*Process, error) {
	p, err := r.addTroupe(role, "run", role)
	if err != nil {
		return nil, err
	}
	var urls []string
	for _, n := range r.nodes {
		address, err := r.pathTo(n.client, p)
		if err != nil {
			return nil, err
		}
		urls = append(urls, "nats://"+address)
	}
	p.env = append(r.env(strings.Join(urls, ",")), env...)
	return p, nil
}

// Serve lays out a `troupe serve` with its embedded NATS server, and does not start it.
func (r *Rig) Serve(args ...string) (*Process, error) {
	return r.addTroupe("serve", append([]string{"serve", "--data", filepath.Join(r.cfg.Dir, "data")}, args...)...)
}

func (r *Rig) addTroupe(role string, args ...string) (*Process, error) {
	address, err := freeAddress()
	if err != nil {
		return nil, err
	}
	p := r.add(role, address, "/readyz")
	p.args, p.env = slices.Concat([]string{r.cfg.Binaries.Troupe}, args, []string{"--listen", address}), r.env("")
	return p, nil
}

func (r *Rig) add(role, address, readyPath string) *Process {
	name := role + "-" + strconv.Itoa(len(r.copies[role])+1)
	p := &Process{Name: name, URL: "http://" + address, readyPath: readyPath, logFile: filepath.Join(r.cfg.Dir, name+".log"), env: []string{}}
	r.processes, r.copies[role] = append(r.processes, p), append(r.copies[role], p)
	return p
}

func (r *Rig) env(natsURL string) []string {
	return append([]string{
		"NATS_URL=" + natsURL, "TROUPE_ADMIN_TOKEN=" + AdminToken, "TROUPE_REPLICAS=" + strconv.Itoa(max(1, r.cfg.Nodes)),
	}, r.cfg.Env...)
}

// Processes returns the NATS servers and then the services, running or not.
func (r *Rig) Processes() []*Process { return slices.Clone(r.processes) }

// Copies returns the processes of a role.
func (r *Rig) Copies(role string) []*Process { return slices.Clone(r.copies[role]) }

// NATSURL names the servers directly, past any link.
func (r *Rig) NATSURL() string {
	var urls []string
	for _, n := range r.nodes {
		urls = append(urls, "nats://"+n.client)
	}
	return strings.Join(urls, ",")
}

// Connect joins the bus, past any link. The caller closes it.
func (r *Rig) Connect() (*agent.Bus, error) {
	return agent.Connect(agent.Config{URL: r.NATSURL(), Name: "rig", Replicas: r.cfg.Nodes})
}

// Load runs `troupe load` with the given arguments, such as --demo.
func (r *Rig) Load(ctx context.Context, args ...string) error {
	cmd := exec.CommandContext(ctx, r.cfg.Binaries.Troupe, append([]string{"load"}, args...)...)
	cmd.Env, cmd.SysProcAttr = r.env(r.NATSURL()), childAttributes()
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("troupe load: %w\n%s", err, out)
	}
	return nil
}

// Client calls a gateway as the operator.
func (p *Process) Client() api.Client { return api.Client{Server: p.URL, Token: AdminToken} }
