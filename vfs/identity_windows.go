package vfs

import (
	"io/fs"
	"syscall"
)

// identityOf is when a file was made, since its id would cost opening it.
func identityOf(info fs.FileInfo) uint64 {
	if data, isWindows := info.Sys().(*syscall.Win32FileAttributeData); isWindows {
		return uint64(data.CreationTime.Nanoseconds())
	}
	return 0
}
