package main

import (
	"fmt"
	"os"
	"runtime"
	"time"

	"github.com/prometheus/procfs"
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

// memory sums the descendants' proportional set sizes, so that a shared page counts once.
func memory() figure {
	var bytes uint64
	for _, stat := range descendants() {
		if p, err := procfs.NewProc(stat.PID); err == nil {
			rollup, _ := p.ProcSMapsRollup() // a process that has just ended holds nothing
			bytes += rollup.Pss
		}
	}
	return figure{float64(bytes) / (1 << 20), "MiB"}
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
