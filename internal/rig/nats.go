//go:build unix

package rig

import (
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
)

// Ports come from below the range that systems give to outgoing connections, so that none takes
// the port of a process while it is down.
const firstPort, portCount = 20_000, 12_000

var (
	portOffset = rand.Int32N(portCount)
	portsTaken atomic.Int32
)

func freeAddress() (address string, err error) {
	for range portCount {
		address = "127.0.0.1:" + strconv.Itoa(int(firstPort+(portOffset+portsTaken.Add(1))%portCount))
		var listener net.Listener
		if listener, err = net.Listen("tcp", address); err == nil {
			return address, listener.Close()
		}
	}
	return "", fmt.Errorf("find a free port: %w", err)
}

// node is where one NATS server listens.
type node struct{ client, route, monitor string }

// planNATS writes each server's configuration and makes its Process.
func (r *Rig) planNATS() (err error) {
	r.nodes = make([]node, r.cfg.Nodes)
	for i := range r.nodes {
		n := &r.nodes[i]
		for _, address := range []*string{&n.client, &n.route, &n.monitor} {
			if *address, err = freeAddress(); err != nil {
				return err
			}
		}
		p := r.add("nats", n.monitor, "/healthz")
		p.args = []string{r.cfg.Binaries.NATS, "-c", filepath.Join(r.cfg.Dir, p.Name+".conf")}
		r.NATS = append(r.NATS, p)
	}
	for i, p := range r.NATS {
		limit := ""
		if r.cfg.MaxFileStore > 0 {
			limit = fmt.Sprintf(", max_file_store: %d", r.cfg.MaxFileStore)
		}
		cluster, err := r.clusterBlock(i)
		if err != nil {
			return err
		}
		conf := fmt.Sprintf("server_name: %s\nlisten: %q\nhttp: %q\njetstream {store_dir: %q, sync_interval: always%s}\n%s",
			p.Name, r.nodes[i].client, r.nodes[i].monitor, filepath.Join(r.cfg.Dir, p.Name), limit, cluster)
		if err := os.WriteFile(p.args[2], []byte(conf), 0o600); err != nil {
			return err
		}
	}
	return nil
}

func (r *Rig) clusterBlock(i int) (string, error) {
	if len(r.nodes) == 1 {
		return "", nil
	}
	var routes []string
	for j, other := range r.nodes {
		if j == i {
			continue
		}
		address, err := r.pathTo(other.route, r.NATS[i], r.NATS[j])
		if err != nil {
			return "", err
		}
		routes = append(routes, strconv.Quote("nats://"+address))
	}
	hidden := ""
	if r.cfg.Links {
		// Servers tell clients and each other where to find them, which would lead around the links.
		deadEnd, err := r.pathTo("")
		if err != nil {
			return "", err
		}
		hidden = fmt.Sprintf(", no_advertise: true, advertise: %q", deadEnd)
	}
	return fmt.Sprintf("cluster {name: rig, listen: %q, routes: [%s]%s}\n", r.nodes[i].route, strings.Join(routes, ", "), hidden), nil
}

// pathTo returns the address by which to reach target: that of a new link, if the rig has links.
func (r *Rig) pathTo(target string, ends ...*Process) (string, error) {
	if !r.cfg.Links {
		return target, nil
	}
	link, err := newLink(target)
	if err != nil {
		return "", err
	}
	for _, p := range ends {
		p.Links = append(p.Links, link)
	}
	r.links = append(r.links, link)
	return link.addr(), nil
}
