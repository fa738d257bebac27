//go:build unix

package vfs

import (
	"io/fs"
	"syscall"
)

// identityOf is a file's inode.
func identityOf(info fs.FileInfo) uint64 {
	if stat, isUnix := info.Sys().(*syscall.Stat_t); isUnix {
		return stat.Ino
	}
	return 0
}
