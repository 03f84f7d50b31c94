//go:build unix

package rig

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"sync"
	"syscall"
	"time"
)

// Process is a service or a NATS server. It keeps its address, its data and its log through
// restarts, and is safe for concurrent use.
type Process struct {
	// Name is the role and the number of the copy, such as search-2 or nats-1.
	Name string
	// URL is where it serves HTTP.
	URL string
	// Links are its connections: a service's to each NATS server, and a server's to and from the
	// others. There are none unless Config.Links is set.
	Links []*Link

	args, env          []string
	logFile, readyPath string

	mu      sync.Mutex
	current *life
}

// life is one execution of a Process.
type life struct {
	process *os.Process
	ended   chan struct{}
	state   *os.ProcessState
}

// Start launches the process, which must not be running. It does not wait until it is ready.
func (p *Process) Start() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	log, err := os.OpenFile(p.logFile, os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	defer log.Close()
	cmd := exec.Command(p.args[0], p.args[1:]...)
	cmd.Env, cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = p.env, log, log, childAttributes()
	if err := cmd.Start(); err != nil {
		return fmt.Errorf("start %s: %w", p.Name, err)
	}
	l := &life{process: cmd.Process, ended: make(chan struct{})}
	p.current = l
	go func() {
		_ = cmd.Wait() // the state tells how it ended
		l.state = cmd.ProcessState
		close(l.ended)
	}()
	return nil
}

// life returns the latest execution. A process that was never started has one that has ended.
func (p *Process) life() *life {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.current == nil {
		p.current = &life{ended: make(chan struct{})}
		close(p.current.ended)
	}
	return p.current
}

func (l *life) signal(signal syscall.Signal) *life {
	if l.process != nil {
		_ = l.process.Signal(signal) // it fails only if the process has ended
	}
	return l
}

// Running reports whether the process is alive, even if frozen.
func (p *Process) Running() bool {
	select {
	case <-p.life().ended:
		return false
	default:
		return true
	}
}

// Ready waits until the process says that it can do its work.
func (p *Process) Ready(ctx context.Context) error {
	l := p.life()
	for {
		err := get(ctx, p.URL+p.readyPath)
		if err == nil {
			return nil
		}
		select {
		case <-time.After(20 * time.Millisecond):
		case <-l.ended:
			return fmt.Errorf("%s has ended (%s): see %s", p.Name, l.state, p.logFile)
		case <-ctx.Done():
			return fmt.Errorf("%s is not ready: %w", p.Name, err)
		}
	}
}

func get(ctx context.Context, url string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return err
	}
	request.Close = true
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s answers %s", url, response.Status)
	}
	return nil
}

// Kill sends SIGKILL and waits until the process is gone.
func (p *Process) Kill() { <-p.life().signal(syscall.SIGKILL).ended }

// Freeze sends SIGSTOP.
func (p *Process) Freeze() { p.life().signal(syscall.SIGSTOP) }

// Thaw sends SIGCONT.
func (p *Process) Thaw() { p.life().signal(syscall.SIGCONT) }

// Stop sends SIGTERM and waits. It is an error if the process does not end by itself with status 0.
func (p *Process) Stop(ctx context.Context) error {
	l := p.life().signal(syscall.SIGTERM)
	select {
	case <-l.ended:
		if l.state != nil && !l.state.Success() {
			return fmt.Errorf("%s: %s", p.Name, l.state)
		}
		return nil
	case <-ctx.Done():
		return fmt.Errorf("%s did not stop: %w", p.Name, ctx.Err())
	}
}

// Log returns all that the process has written.
func (p *Process) Log() string {
	data, _ := os.ReadFile(p.logFile) // a process that never ran has written nothing
	return string(data)
}

// Start launches processes and waits until all are ready.
func Start(ctx context.Context, processes ...*Process) error {
	for _, p := range processes {
		if err := p.Start(); err != nil {
			return err
		}
	}
	for _, p := range processes {
		if err := p.Ready(ctx); err != nil {
			return err
		}
	}
	return nil
}
