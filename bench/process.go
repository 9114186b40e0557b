package main

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"time"
)

// peakMemory reads the field by name, so that this program also builds where it is not there.
func peakMemory(state *os.ProcessState) megabytes {
	return megabytes(reflect.ValueOf(state.SysUsage()).Elem().FieldByName("Maxrss").Int()) * 1024 / 1e6
}

// memory returns a running process's resident memory: VmRSS for now, or VmHWM for its peak.
func memory(pid int, field string) (megabytes, error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	if err != nil {
		return 0, err
	}
	_, rest, _ := strings.Cut(string(status), field+":")
	var kilobytes megabytes
	_, err = fmt.Sscan(rest, &kilobytes)
	return kilobytes * 1024 / 1e6, err
}

// cpuTime adds up the scheduler's count for each thread, which is finer than the clock's ticks.
func cpuTime(pid int) (total time.Duration, err error) {
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", pid))
	if len(threads) == 0 {
		return 0, fmt.Errorf("process %d has no scheduler statistics", pid)
	}
	for _, thread := range threads {
		stat, err := os.ReadFile(thread)
		if err != nil {
			return 0, err
		}
		var used time.Duration
		if _, err := fmt.Sscan(string(stat), &used); err != nil {
			return 0, err
		}
		total += used
	}
	return total, nil
}
