package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"github.com/troupe/troupe/bench/internal/load"
)

// stopPatience is how long a process may take to end before it is killed.
const stopPatience = 10 * time.Second

// stage is a temporary folder and the processes that work in it.
type stage struct {
	dir      string
	cleanups []func()
	// afterWarmUp, if set, tunes the store.
	afterWarmUp func(context.Context) error
}

// onStage runs work on a new stage, and then ends all its processes. After an error, the logs stay.
func onStage(work func(*stage) error) error {
	dir, err := os.MkdirTemp("", "troupe-bench-")
	if err != nil {
		return err
	}
	s := &stage{dir: dir}
	err = work(s)
	for _, cleanup := range slices.Backward(s.cleanups) {
		cleanup()
	}
	switch {
	case err != nil:
		return fmt.Errorf("%w; the logs are in %s", err, dir)
	case *keep:
		log.Printf("kept %s", dir)
		return nil
	default:
		return os.RemoveAll(dir)
	}
}

func (s *stage) path(name string) string { return filepath.Join(s.dir, name) }

func (s *stage) atEnd(cleanup func()) { s.cleanups = append(s.cleanups, cleanup) }

// command inherits no variable, so that none changes a contender's settings unseen.
func command(env []string, args ...string) *exec.Cmd {
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Env = append([]string{"PATH=" + os.Getenv("PATH")}, env...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	return cmd
}

// start runs cmd, logging to NAME.log, until the stage ends and sends it the given signal.
func (s *stage) start(name string, cmd *exec.Cmd, stop os.Signal) error {
	logFile, err := os.Create(s.path(name + ".log"))
	if err != nil {
		return err
	}
	defer logFile.Close()
	cmd.Stderr = logFile
	if err := cmd.Start(); err != nil {
		return err
	}
	s.atEnd(func() {
		defer time.AfterFunc(stopPatience, func() { _ = cmd.Process.Kill() }).Stop()
		_ = cmd.Process.Signal(stop) // it may have ended already
		_ = cmd.Wait()               // its work has been checked
	})
	return nil
}

// driver is a process that runs turns on command, and checks their replies.
type driver struct {
	orders  io.WriteCloser
	reports io.ReadCloser
}

func (s *stage) startDriver(name string, cmd *exec.Cmd) (d driver, err error) {
	if d.orders, err = cmd.StdinPipe(); err != nil {
		return d, err
	}
	if d.reports, err = cmd.StdoutPipe(); err != nil {
		return d, err
	}
	err = s.start(name, cmd, syscall.SIGTERM)
	s.atEnd(func() { d.orders.Close() })
	return d, err
}

func (d driver) run(ctx context.Context, order load.Order) (report load.Report, err error) {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Minute+time.Duration(order.Seconds)*time.Second)
	defer cancel()
	defer context.AfterFunc(ctx, func() { d.reports.Close() })()
	if err = json.NewEncoder(d.orders).Encode(order); err == nil {
		err = json.NewDecoder(d.reports).Decode(&report)
	}
	if err != nil {
		return report, fmt.Errorf("a turn failed or gave a wrong reply (%w)", errors.Join(ctx.Err(), err))
	}
	return report, nil
}

// slowSyncs goes before a command to add 2 ms to each of its syncs. The tracer stops the command
// for no other call, and is no descendant, so its own CPU time is not counted.
func slowSyncs() []string {
	return []string{"strace", "-D", "-f", "--seccomp-bpf", "-qq", "-o", os.DevNull,
		"-e", "trace=fsync,fdatasync", "-e", "inject=fsync,fdatasync:delay_exit=2000"}
}
