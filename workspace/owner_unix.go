//go:build unix

package workspace

import (
	"io/fs"
	"os"
	"syscall"
)

// hasOtherNames reports whether a file has hard links.
func hasOtherNames(_ string, info fs.FileInfo) bool { return info.Sys().(*syscall.Stat_t).Nlink > 1 }

func copyOwner(to *os.File, from fs.FileInfo) error {
	owner := from.Sys().(*syscall.Stat_t)
	return to.Chown(int(owner.Uid), int(owner.Gid))
}
