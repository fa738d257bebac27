package workspace

import (
	"io/fs"
	"os"
	"syscall"
)

// hasOtherNames reports whether a file has hard links, or may have.
func hasOtherNames(name string, _ fs.FileInfo) bool {
	file, err := os.Open(name)
	if err != nil {
		return true
	}
	defer func() { _ = file.Close() }() // nothing was written
	var details syscall.ByHandleFileInformation
	err = syscall.GetFileInformationByHandle(syscall.Handle(file.Fd()), &details)
	return err != nil || details.NumberOfLinks > 1
}

// copyOwner has nothing to do where a new file takes its permissions from its folder.
func copyOwner(*os.File, fs.FileInfo) error { return nil }
