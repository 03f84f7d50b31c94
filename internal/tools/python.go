package tools

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/troupe/troupe/pkg/team"
)

const (
	pythonName  = "run_python"
	sandboxMend = "On Linux, install bubblewrap 0.8 or later and python3, and let unprivileged users make user namespaces."

	pythonTime     = 30 * time.Second
	longestProgram = 256 << 10
	scratchBytes   = 64 << 20
	keptOutput     = 3 << 10 // of the start, and as much of the end
	mostOutput     = 8 << 20 // past this the program is stopped
)

//go:embed runner.py
var runner string

type program struct {
	Code  string `json:"code" jsonschema:"A whole Python program. Print what you want to see."`
	Tests string `json:"tests,omitempty" jsonschema:"test_ functions, unittest classes or plain asserts. They see the code's names, and may also import it as solution."`
}

// sandbox runs Python under bubblewrap. There is no other way to run it.
type sandbox struct {
	bwrap   string
	timeout time.Duration
	slots   chan struct{}
}

// openSandbox returns a sandbox only if a program has really run in it.
func openSandbox(ctx context.Context) (*sandbox, error) {
	bwrap, err := exec.LookPath("bwrap")
	if err != nil {
		return nil, errors.New("bubblewrap (bwrap) is not installed")
	}
	box := &sandbox{bwrap: bwrap, timeout: pythonTime, slots: make(chan struct{}, runtime.GOMAXPROCS(0))}
	ending, output, err := box.run(ctx, program{Code: "print(6 * 7)"})
	if err == nil && output != "42" {
		err = errors.New(strings.TrimSpace(ending + " " + output))
	}
	if err != nil {
		return nil, fmt.Errorf("the sandbox does not start: %w", err)
	}
	return box, nil
}

func pythonTool(box *sandbox) team.Tool {
	return team.NewTool(pythonName, "Run a Python program, or its tests, and see the output. There is no network and no input, "+
		"nothing can be installed, no file outlives the run, and the limit is "+box.timeout.String()+".",
		func(ctx context.Context, p program) (team.Result, error) {
			if strings.TrimSpace(p.Code) == "" || len(p.Code)+len(p.Tests) > longestProgram {
				return team.Result{}, invalid("give code, of at most %d KiB with its tests", longestProgram>>10)
			}
			ending, output, err := box.run(ctx, p)
			return team.Result{Text: strings.TrimSpace(ending + "\n" + output)}, err
		})
}

func sandboxArguments() []string {
	args := strings.Fields(`--unshare-all --unshare-user --disable-userns --cap-drop ALL --die-with-parent --new-session
		--uid 65534 --gid 65534 --hostname sandbox --proc /proc --dev /dev
		--setenv PATH /usr/local/bin:/usr/bin:/bin --setenv HOME /tmp --setenv LANG C.UTF-8
		--setenv MALLOC_ARENA_MAX 1 --setenv OMP_NUM_THREADS 1`)
	// Programs and libraries alone: the rest of /usr may hold an application and its data.
	for path := range strings.FieldsSeq(`/bin /lib /lib64 /usr/bin /usr/lib /usr/lib64 /usr/local/bin /usr/local/lib
		/usr/share/zoneinfo /etc/alternatives /etc/ld.so.cache`) {
		args = append(args, "--ro-bind-try", path, path)
	}
	for _, path := range []string{"/tmp", "/dev/shm"} {
		args = append(args, "--size", strconv.Itoa(scratchBytes), "--tmpfs", path)
	}
	return append(args, "--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/tmp", "--", "python3", "-I", "-u", "-B", "-c", runner)
}

// run says how the program ended, and what it wrote. A program's own failure is no error.
func (s *sandbox) run(ctx context.Context, p program) (ending, output string, err error) {
	select {
	case s.slots <- struct{}{}:
		defer func() { <-s.slots }()
	case <-ctx.Done():
		return "", "", ctx.Err()
	}
	limited, stop := context.WithTimeout(ctx, s.timeout)
	defer stop()
	input, _ := json.Marshal(p) // strings always encode
	out := &bothEnds{flooded: stop}
	cmd := exec.CommandContext(limited, s.bwrap, sandboxArguments()...)
	// The sandbox can read bwrap's own environment in /proc, so that must be empty too.
	cmd.Env, cmd.Dir, cmd.SysProcAttr = []string{}, "/", unprivileged()
	cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = bytes.NewReader(input), out, out, 2*time.Second
	err = cmd.Run()
	switch {
	case ctx.Err() != nil:
		return "", "", ctx.Err()
	case cmd.ProcessState == nil:
		return "", "", fmt.Errorf("start bubblewrap: %w", err)
	case out.total > mostOutput:
		ending = "FAILED: stopped for writing too much."
	case err == nil:
		ending = "Exit status 0."
	case limited.Err() != nil:
		ending = "FAILED: stopped at the time limit of " + s.timeout.String() + "."
	default:
		ending = fmt.Sprintf("FAILED: exit status %d.", cmd.ProcessState.ExitCode())
	}
	return ending, out.String(), nil
}

// bothEnds keeps the start of an output and its end, where a traceback or a verdict is.
type bothEnds struct {
	start, end []byte
	total      int
	flooded    func()
}

func (b *bothEnds) Write(p []byte) (int, error) {
	room := min(keptOutput-len(b.start), len(p))
	b.start, b.end = append(b.start, p[:room]...), append(b.end, p[room:]...)
	b.end = b.end[max(0, len(b.end)-keptOutput):]
	if b.total += len(p); b.total > mostOutput {
		b.flooded()
	}
	return len(p), nil
}

func (b *bothEnds) String() string {
	gap := ""
	if dropped := b.total - len(b.start) - len(b.end); dropped > 0 {
		gap = fmt.Sprintf("\n[%d bytes left out]\n", dropped)
	}
	return strings.TrimSpace(string(b.start) + gap + string(b.end))
}
