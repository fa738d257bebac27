package main

import (
	"os"
	"syscall"
)

// peakOf is the peak resident memory of a process that has ended, in MiB.
func peakOf(process *os.ProcessState) float64 {
	return float64(process.SysUsage().(*syscall.Rusage).Maxrss) / 1024
}
