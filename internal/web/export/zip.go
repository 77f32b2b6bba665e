package export

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"time"

	"github.com/playfield/playfield/internal/files"
)

// maxArchive limits a zip file that is read, packed and unpacked.
const maxArchive = 256 << 20

type archive string

// Archive fails unless the zip file is missing, or is an export and nothing more.
func Archive(path string) (Destination, error) {
	packed, err := files.Read(path, maxArchive)
	if errors.Is(err, fs.ErrNotExist) {
		return archive(path), nil
	} else if err != nil {
		return nil, err
	}
	old, _ := unzip(packed) // a damaged one has no checksum file
	checksums := old[checksumFile]
	delete(old, checksumFile)
	if checksums == nil || !bytes.Equal(checksums, formatChecksums(old.sums())) {
		return nil, fmt.Errorf("%s is not as export wrote it, and is left as it is; choose another name", path)
	}
	return archive(path), nil
}

func (a archive) Write(site Files) error {
	site = maps.Clone(site)
	site[checksumFile] = formatChecksums(site.sums())
	f := folder{dir: filepath.Dir(string(a))}
	return f.put(filepath.Base(string(a)), site.Zip())
}

// Zip returns a reproducible archive of the files.
func (f Files) Zip() []byte {
	var packed bytes.Buffer
	writer := zip.NewWriter(&packed)
	for _, name := range f.names() {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)}
		header.SetMode(0o644)
		entry, _ := writer.CreateHeader(header) // writing to memory cannot fail
		_, _ = entry.Write(f[name])
	}
	_ = writer.Close()
	return packed.Bytes()
}

func unzip(packed []byte) (Files, error) {
	reader, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		return nil, err
	}
	unpacked := Files{}
	remaining := uint64(maxArchive)
	for _, file := range reader.File {
		if file.UncompressedSize64 > remaining {
			return nil, errors.New("the archive is too large")
		}
		remaining -= file.UncompressedSize64
		if unpacked[file.Name], err = fs.ReadFile(reader, file.Name); err != nil {
			return nil, err
		}
	}
	return unpacked, nil
}
