package index

import (
	"fmt"
	"slices"

	"od-lsp/core/text"
)

// MaxFileSize is the most bytes of one file that are read.
const MaxFileSize = 4 << 20

// ErrTooLarge marks a file that is past MaxFileSize.
var ErrTooLarge = fmt.Errorf("it is larger than %d MiB", MaxFileSize>>20)

// Disk is the file system as one asset sees it, with the editor's buffers laid over it. The workspace records what
// is asked, and the asset is checked again when an answer changes. It is safe for concurrent use.
type Disk interface {
	// Read gives an open buffer, or else the file.
	Read(key string) (*text.File, error)
	// List gives the names in one folder, without what lies below them.
	List(folder string) Listing
	Stat(key string) FileInfo
	// IsIgnored reports whether Git ignores a path, which need not exist.
	IsIgnored(key string) bool
}

// FileInfo is what a path leads to, after any links.
type FileInfo struct {
	Exists, IsFolder, IsExecutable bool
	Size                           int64
	// LinkTarget is as written, if the path itself is a link.
	LinkTarget string
	RealPath   string
}

// Overlay lays some files over a disk.
func Overlay(disk Disk, files ...*text.File) Disk { return &overlay{disk, files} }

type overlay struct {
	Disk
	files []*text.File
}

func (o *overlay) Read(key string) (*text.File, error) {
	if i := slices.IndexFunc(o.files, func(file *text.File) bool { return file.Path == key }); i >= 0 {
		return o.files[i], nil
	}
	return o.Disk.Read(key)
}
