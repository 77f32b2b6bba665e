package export

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/playfield/playfield/internal/files"
)

// Open returns the files of an exported folder or zip. A link cannot lead out of the folder.
func Open(path string) (fs.FS, io.Closer, error) {
	site, closer, err := openFolderOrZip(path)
	if err != nil {
		return nil, nil, files.Explain(path, err)
	}
	if index, _ := fs.ReadFile(site, "index.html"); !bytes.Contains(index, []byte("data-site")) {
		_ = closer.Close()
		return nil, nil, fmt.Errorf(`%s: this is not an exported site; "playfield export -o site" writes one`, path)
	}
	return site, closer, nil
}

func openFolderOrZip(path string) (fs.FS, io.Closer, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, nil, err
	}
	if info.IsDir() {
		root, err := os.OpenRoot(path)
		if err != nil {
			return nil, nil, err
		}
		return root.FS(), root, nil
	}
	if err := files.RefuseSpecial(path); err != nil {
		return nil, nil, err
	}
	archive, err := zip.OpenReader(path)
	if err != nil {
		return nil, nil, fmt.Errorf("it is neither a folder nor a zip that export wrote: %w", err)
	}
	return archive, archive, nil
}
