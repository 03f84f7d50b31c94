package main

import (
	"bytes"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"sync"

	"github.com/troupe/troupe/internal/rig"
)

// Each of these does its work once a run, and little of it if the last run's result still holds.
var (
	troupeProgram  = builder(".", "./contenders/troupe", "troupe-turn")
	dbosProgram    = builder(".", "./contenders/dbos", "dbos-turn")
	einoProgram    = builder(".", "./contenders/eino", "eino-turn")
	natsProgram    = builder("..", "github.com/nats-io/nats-server/v2", "nats-server")
	productProgram = builder("..", "./cmd/troupe", "troupe")
	pythonProgram  = sync.OnceValues(installPython)
	scriptProgram  = sync.OnceValues(installJavaScript)
)

const langGraphSources = "contenders/langgraph/"

// home is a path in the folder that keeps programs and packages between runs.
func home(parts ...string) string {
	return filepath.Join(os.Getenv("BENCH_HOME"), filepath.Join(parts...))
}

func setUpAll() error {
	err := errors.Join(install("postgresql-15", postgresBin+"postgres"), install("strace", "strace"))
	for _, program := range []func() (string, error){troupeProgram, dbosProgram, einoProgram, natsProgram, productProgram, pythonProgram, scriptProgram} {
		_, failure := program()
		err = errors.Join(err, failure)
	}
	return err
}

func builder(module, pkg, name string) func() (string, error) {
	return sync.OnceValues(func() (string, error) {
		return home("bin", name), tool(module, "go", "build", "-buildvcs=false", "-o", home("bin", name), pkg)
	})
}

func productBinaries() (b rig.Binaries, err error) {
	if b.Troupe, err = productProgram(); err == nil {
		b.NATS, err = natsProgram()
	}
	return b, err
}

func tool(dir string, args ...string) error {
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", cmd, err, out)
	}
	return nil
}

// install gets a Debian package unless its program is there.
func install(pkg, program string) error {
	if _, err := exec.LookPath(program); err == nil {
		return nil
	}
	if os.Geteuid() != 0 {
		return fmt.Errorf("%s is missing: run `sudo apt-get install %s`", program, pkg)
	}
	log.Printf("installing %s", pkg)
	return errors.Join(tool(".", "apt-get", "update"), tool(".", "apt-get", "install", "-y", pkg))
}

// whenChanged runs the installer unless it has already succeeded for this content of the lock file.
func whenChanged(lockFile string, installer func() error) error {
	wanted, err := os.ReadFile(langGraphSources + lockFile)
	if err != nil {
		return err
	}
	stamp := home("installed-" + lockFile)
	if have, _ := os.ReadFile(stamp); bytes.Equal(have, wanted) {
		return nil
	}
	log.Printf("installing from %s", lockFile)
	if err := installer(); err != nil {
		return err
	}
	return os.WriteFile(stamp, wanted, 0o600)
}

// installPython returns an interpreter that has LangGraph.
func installPython() (string, error) {
	python := home("python", "bin", "python")
	return python, whenChanged("requirements.txt", func() error {
		if err := tool(".", "python3", "-m", "venv", home("python")); err != nil {
			return err
		}
		return tool(langGraphSources, python, "-m", "pip", "install", "-r", "requirements.txt")
	})
}

// installJavaScript returns a script that has LangGraph beside it.
func installJavaScript() (string, error) {
	script := langGraphSources + "turn.js"
	if _, err := os.Stat(langGraphSources + "node_modules"); err != nil {
		return script, tool(langGraphSources, "npm", "ci")
	}
	return script, whenChanged("package-lock.json", func() error { return tool(langGraphSources, "npm", "ci") })
}
