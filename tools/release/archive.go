package main

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"path"
	"time"
)

// archive is a folder of files, all of one date and with no owner.
type archive struct {
	root    string
	date    time.Time
	members []member
}

type member struct {
	name string // within the root, with slashes
	mode fs.FileMode
	data []byte
}

func (a archive) writeTarGz(to io.Writer) error {
	compressed := gzip.NewWriter(to)
	w := tar.NewWriter(compressed)
	for _, m := range a.members {
		if err := w.WriteHeader(&tar.Header{Name: path.Join(a.root, m.name), Mode: int64(m.mode), Size: int64(len(m.data)), ModTime: a.date}); err != nil {
			return err
		}
		if _, err := w.Write(m.data); err != nil {
			return err
		}
	}
	return errors.Join(w.Close(), compressed.Close())
}

func (a archive) writeZip(to io.Writer) error {
	w := zip.NewWriter(to)
	for _, m := range a.members {
		header := &zip.FileHeader{Name: path.Join(a.root, m.name), Method: zip.Deflate, Modified: a.date}
		header.SetMode(m.mode)
		file, err := w.CreateHeader(header)
		if err != nil {
			return err
		}
		if _, err := file.Write(m.data); err != nil {
			return err
		}
	}
	return w.Close()
}
