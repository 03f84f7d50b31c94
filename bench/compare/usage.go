package main

import (
	"fmt"
	"log"
	"maps"
	"os"
	"runtime"
	"slices"
	"time"

	"github.com/prometheus/procfs"

	"github.com/troupe/troupe/bench/internal/turn"
	"github.com/troupe/troupe/internal/rig"
)

// tick is the unit of CPU time in /proc.
const tick = 10 * time.Millisecond

// descendants are all that this process has started, and that those have. Only one contender is
// up at a time, so they are that contender and its store.
func descendants() (found []procfs.ProcStat) {
	all, _ := procfs.AllProcs() // without /proc, the figures come out as zero and their ratios miss
	children := map[int][]procfs.ProcStat{}
	for _, p := range all {
		if stat, err := p.Stat(); err == nil {
			children[stat.PPID] = append(children[stat.PPID], stat)
		}
	}
	found = children[os.Getpid()]
	for i := 0; i < len(found); i++ {
		found = append(found, children[found[i].PID]...)
	}
	return found
}

// cpuTime is what the descendants have used so far, with their children that have ended.
func cpuTime() (sum time.Duration) {
	for _, p := range descendants() {
		sum += time.Duration(int(p.UTime+p.STime)+p.CUTime+p.CSTime) * tick
	}
	return sum
}

// resident is a process's proportional set size in MiB, so that a shared page counts once.
func resident(pid int) float64 {
	p, err := procfs.NewProc(pid)
	if err != nil {
		return 0
	}
	rollup, _ := p.ProcSMapsRollup() // a process that has just ended holds nothing
	return float64(rollup.Pss) / (1 << 20)
}

// memory is what the descendants hold.
func memory() figure {
	sum := figure{0, "MiB"}
	for _, p := range descendants() {
		sum.value += resident(p.PID)
	}
	return sum
}

// logShares says what each role holds now, and the CPU time of its life.
func logShares() {
	mebibytes, cpu := map[string]float64{}, map[string]time.Duration{}
	for _, p := range descendants() {
		mebibytes[roleOf(p)] += resident(p.PID)
		cpu[roleOf(p)] += time.Duration(p.UTime+p.STime) * tick
	}
	for _, role := range slices.Sorted(maps.Keys(cpu)) {
		log.Printf("  %-12s %5.0f MiB, CPU %s", role, mebibytes[role], cpu[role])
	}
}

// roleOf finds the role among a Troupe process's arguments. Any other goes by its program's name.
func roleOf(stat procfs.ProcStat) string {
	if p, err := procfs.NewProc(stat.PID); err == nil {
		args, _ := p.CmdLine() // a process that has just ended has none
		for _, role := range slices.Concat(turn.Nodes(), rig.Roles(), []string{"client", "nats"}) {
			if slices.Contains(args, role) {
				return role
			}
		}
	}
	return stat.Comm
}

// peakMemory samples memory while work runs.
func peakMemory(work func() error) (figure, error) {
	peak, done := memory(), make(chan error)
	go func() { done <- work() }()
	for {
		select {
		case err := <-done:
			return figure{max(peak.value, memory().value), peak.unit}, err
		case <-time.After(500 * time.Millisecond):
			peak.value = max(peak.value, memory().value)
		}
	}
}

func hardware() string {
	model := runtime.GOARCH
	if fs, err := procfs.NewDefaultFS(); err == nil {
		if cpus, err := fs.CPUInfo(); err == nil && len(cpus) > 0 {
			model = cpus[0].ModelName
		}
	}
	return fmt.Sprintf("%d cores (%s), %s, %s.", runtime.NumCPU(), model, runtime.Version(), time.Now().Format(time.DateOnly))
}
