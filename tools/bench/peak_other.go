//go:build !linux

package main

import (
	"log"
	"os"
)

func peakOf(*os.ProcessState) float64 {
	log.Fatal("measuring memory needs Linux")
	return 0
}
