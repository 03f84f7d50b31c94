// Package natsd runs a NATS server inside the process.
package natsd

import (
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"
	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
)

// Config describes an embedded server.
type Config struct {
	// Dir holds the server's streams. It is locked while the server runs.
	Dir string
	// Listen is a host and port for outside clients, who must present Token. Empty keeps them out.
	Listen string
	Token  string
	// SkipSync leaves writes to the operating system's cache. It is for tests.
	SkipSync bool
}

// Server is a running NATS server with JetStream.
type Server struct {
	nats  *server.Server
	lock  *flock.Flock
	token string
}

// Start starts a server and waits until it accepts clients.
func Start(cfg Config) (*Server, error) {
	opts, err := options(cfg)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(cfg.Dir, 0o700); err != nil {
		return nil, fmt.Errorf("data folder: %w", err)
	}
	lock := flock.New(filepath.Join(cfg.Dir, "lock"))
	if locked, err := lock.TryLock(); err != nil {
		return nil, fmt.Errorf("lock the data folder: %w", err)
	} else if !locked {
		return nil, fmt.Errorf("the data folder %s is in use by another troupe: stop it, or give another with --data", cfg.Dir)
	}
	ns, err := server.NewServer(opts)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("embedded NATS: %w", err), lock.Unlock())
	}
	log := &logger{}
	ns.SetLogger(log, false, false)
	s := &Server{nats: ns, lock: lock, token: cfg.Token}
	ns.Start()
	if fatal := log.fatal.Load(); fatal != nil {
		s.Stop()
		return nil, fmt.Errorf("embedded NATS: %s", *fatal)
	}
	if !ns.ReadyForConnections(time.Minute) {
		s.Stop()
		return nil, errors.New("embedded NATS did not start")
	}
	return s, nil
}

func options(cfg Config) (*server.Options, error) {
	opts := &server.Options{
		ServerName: "troupe", JetStream: true, StoreDir: cfg.Dir, SyncAlways: !cfg.SkipSync,
		NoSigs: true, DontListen: true, Authorization: cfg.Token,
	}
	if cfg.Listen == "" {
		return opts, nil
	}
	if cfg.Token == "" {
		return nil, errors.New("embedded NATS will not listen without a token")
	}
	host, port, err := net.SplitHostPort(cfg.Listen)
	if err == nil {
		opts.Port, err = strconv.Atoi(port)
	}
	if err != nil {
		return nil, fmt.Errorf("NATS address %q: give host:port, such as 127.0.0.1:4222", cfg.Listen)
	}
	if opts.Port == 0 {
		opts.Port = server.RANDOM_PORT
	}
	opts.Host, opts.DontListen = host, false
	return opts, nil
}

// InProcess returns the options that connect a client without a socket.
func (s *Server) InProcess() []nats.Option {
	return []nats.Option{nats.InProcessServer(s.nats), nats.Token(s.token)}
}

// Addr is where the server listens, or "".
func (s *Server) Addr() string {
	if addr := s.nats.Addr(); addr != nil {
		return addr.String()
	}
	return ""
}

// Stop shuts the server down and unlocks its folder.
func (s *Server) Stop() {
	s.nats.Shutdown()
	s.nats.WaitForShutdown()
	_ = s.lock.Unlock() // the lock also ends with the process
}

// logger passes on the server's warnings and keeps its last fatal error, which would otherwise
// either be lost or exit the process.
type logger struct{ fatal atomic.Pointer[string] }

func (*logger) Noticef(string, ...any)         {}
func (*logger) Debugf(string, ...any)          {}
func (*logger) Tracef(string, ...any)          {}
func (*logger) Warnf(format string, v ...any)  { slog.Warn("nats: " + fmt.Sprintf(format, v...)) }
func (*logger) Errorf(format string, v ...any) { slog.Error("nats: " + fmt.Sprintf(format, v...)) }
func (l *logger) Fatalf(format string, v ...any) {
	l.fatal.Store(new(fmt.Sprintf(format, v...)))
	l.Errorf(format, v...)
}
